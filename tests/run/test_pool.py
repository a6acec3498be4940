"""Who reads what, with workers that only pretend."""

import threading
from contextlib import closing
from datetime import UTC, datetime

import pytest

from getess.errors import GetessError
from getess.gather.capture import HeldCapture
from getess.gather.page import Page
from getess.run.crew import Crew
from getess.run.job import Job, skipped
from getess.run.settings import make_settings
from getess.run.workers import pool
from getess.run.workers.window import AHEAD_PAGES
from getess.run.workers.worker import Worker
from tests.run.trouble import until

SETTINGS = make_settings()
PAGES = (HeldCapture.of(Page("a.example", "https://a.example/", b"<p>", datetime.now(UTC))),) * 10


def jobs(count):
    return (Job(str(number), PAGES, (), SETTINGS) for number in range(count))


@pytest.fixture(autouse=True)
def _four_cores(monkeypatch):
    monkeypatch.setattr(pool, "usable_cores", lambda: 4)
    monkeypatch.setattr(pool, "run_job", lambda job, _: skipped(job, "here"))


@pytest.mark.parametrize(
    ("crew", "sites", "workers"),
    [
        (Crew(), 19, 0),
        (Crew(workers=1), 19, 0),
        (Crew(page_timeout=5), 19, 1),
        (Crew(apart=True), 19, 1),
        (Crew(), 20, 2),
        (Crew(), 500, 4),
        (Crew(workers=1), 500, 1),
        (Crew(workers=6), 3, 3),
    ],
)
def test_the_number_of_workers_follows_the_input(monkeypatch, crew, sites, workers):
    seen = set()

    def read(worker, job, *_):
        seen.add(worker)
        until(lambda: len(seen) >= workers)
        return skipped(job, "apart")

    monkeypatch.setattr(Worker, "read", read)
    with closing(pool.Pool(crew)) as readers:
        order = [(job.site, outcome.problems[0].subject) for job, outcome in readers.run(jobs(sites))]
    assert (len(seen), order) == (workers, [(job.site, job.site) for job in jobs(sites)])


@pytest.mark.parametrize("crew", [Crew(), Crew(workers=4), Crew(scheduler="127.0.0.1:1")])
def test_a_site_that_is_read_again_cannot_hang_or_end_the_writer(monkeypatch, crew):
    monkeypatch.setattr(Worker, "read", lambda _, job, *__: skipped(job, "apart"))
    assert pool.read_again(job := next(jobs(1)), crew) == skipped(job, "apart")


def test_workers_go_on_while_the_caller_writes_but_not_without_end(monkeypatch):
    done, waiting = [], jobs(1000)
    monkeypatch.setattr(Worker, "read", lambda _, job: done.append(job) or skipped(job, ""))
    with closing(pool.Pool(Crew(workers=2))) as readers:
        next(readers.run(waiting))
        until(lambda: len(done) * len(PAGES) == AHEAD_PAGES)
    assert next(waiting).site == str(len(done))


def test_an_error_in_a_worker_ends_the_run_and_its_threads(monkeypatch):
    def fail(*_):
        raise GetessError("broken")

    monkeypatch.setattr(Worker, "read", fail)
    before = set(threading.enumerate())
    with pytest.raises(GetessError, match="broken"), closing(pool.Pool(Crew(workers=2))) as readers:
        list(readers.run(jobs(5)))
    assert set(threading.enumerate()) <= before
