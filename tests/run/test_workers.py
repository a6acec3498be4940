import multiprocessing
from dataclasses import replace

import pytest

from getess.errors import KnowledgeError
from getess.gather.sources import index_sources
from getess.run.job import Job
from getess.run.settings import make_settings
from getess.run.workers import run_in_workers


@pytest.fixture
def jobs(tmp_path):
    for host in ["a.example", "b.example", "c.example"]:
        (tmp_path / host).mkdir()
        (tmp_path / host / "index.html").write_text("<p>Willkommen</p>")
    return [Job(site, pages, (), make_settings()) for site, pages in index_sources([tmp_path], tmp_path).sites.items()]


def test_a_worker_that_dies_costs_one_site_and_names_it(jobs):
    def killing_the_worker_first():
        [worker] = multiprocessing.active_children()
        worker.kill()
        yield from jobs

    outcomes = [outcome for _, outcome in run_in_workers(killing_the_worker_first(), 1)]
    assert [outcome.site and outcome.site.name for outcome in outcomes] == [None, "b.example", "c.example"]
    assert str(outcomes[0].problems[0]).startswith("a.example: the site was skipped: its worker process ended")
    assert multiprocessing.active_children() == []


def test_a_broken_ontology_ends_the_run_with_its_own_message(jobs, tmp_path):
    (tmp_path / "broken.ttl").write_text("this is not Turtle")
    job = replace(jobs[0], settings=make_settings(domains=[tmp_path / "broken.ttl"]))
    with pytest.raises(KnowledgeError, match="broken"):
        list(run_in_workers([job], 1))
