"""With real processes. Each costs seconds, so the search for a culprit has its cases in test_blame.py."""

import os
import signal
import subprocess
import sys

import pytest

import getess
from getess.errors import KnowledgeError
from getess.gather.capture import LoadedOnDemand
from getess.run import job
from getess.run.workers.usage import WORKER_BYTES, usable_cores
from tests.run.trouble import books, caught, install, is_running, start, until, write

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")


@pytest.fixture
def folder(tmp_path):
    install(tmp_path)
    return tmp_path


def urls_with_books(folder):
    store = getess.Store(folder / "kb")
    things = (thing for name in store.site_names() for thing in store.site(name).things)
    return sorted({evidence.url for thing in things for fact in thing.facts for evidence in fact.evidence})


@on_linux
def test_a_page_that_hangs_crashes_or_hoards_memory_costs_only_itself(folder):
    for order in ("spin", "crash", "hoard"):
        write(folder / f"sites/{order}.example", {"bad.html": books(1, order), "good.html": books(2)})
    run = start(folder, "extract", "sites", "--store", "kb", "--workers", 1, "--page-timeout", 1, "--page-memory", 50)
    out, err = run.communicate()
    assert (run.returncode, out) == (0, "")
    assert [line for line in err.splitlines() if "noise" not in line] == [
        "sites/crash.example/bad.html: given up: it ended its worker (SIGSEGV)",
        "sites/hoard.example/bad.html: given up: it took more than 50 MB of memory (--page-memory)",
        "sites/spin.example/bad.html: given up: it took more than 1 s (--page-timeout)",
        "Read 3 pages of 3 sites, found 9 abstracts, refused 3 pages.",
    ]
    assert [url.split("/", 2)[2] for url in urls_with_books(folder)] == [
        f"{order}.example/good.html" for order in ("crash", "hoard", "spin")
    ]


def test_a_page_whose_plug_in_exits_is_tried_twice_and_the_status_is_named(folder):
    write(folder, {"site/bad.html": books(1, "exit")})
    _, err = start(folder, "extract", "site").communicate()
    assert "site/bad.html: given up: it ended its worker (exit status 3)" in err.splitlines()
    assert (folder / "notes/exits").read_text() == "xx"


def test_a_crawl_loses_only_the_page_that_hangs(folder, serve):
    site = serve({"/": books(1) + '<a href="/bad">Mehr</a>', "/bad": books(2, "wait")})
    run = start(folder, "crawl", site.url, "--store", "kb", "--delay", 0, "--all-links", "--page-timeout", 1)
    _, err = run.communicate()
    assert "/bad: given up: it took more than 1 s" in err
    assert (run.returncode, [url.rpartition("/")[2] for url in urls_with_books(folder)]) == (0, [""])


@on_linux
def test_a_worker_that_is_killed_is_replaced_and_none_outlives_a_parent_that_is(folder):
    write(folder, {"site/index.html": books(1, "spin")})
    with start(folder, "extract", "site", "--page-timeout", 0) as run:
        try:
            os.kill(caught(folder)[0], signal.SIGKILL)
            second, _ = caught(folder)  # It is at the same page, which is not yet to blame.
        finally:
            run.kill()
    until(lambda: not is_running(second))


def test_workers_do_not_run_the_users_script_again(tmp_path):
    write(tmp_path, {f"sites/{host}.example/index.html": "<p>Willkommen</p>" for host in "ab"})
    script = "print('begun'); import getess; print(*getess.extract('sites', workers=2).report.sites)"
    write(tmp_path, {"script.py": script})
    run = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True)
    assert (run.stdout, run.stderr) == ("begun\na.example b.example\n", "")


def test_a_broken_ontology_ends_the_run_with_its_own_message(tmp_path):
    write(tmp_path, {"broken.ttl": "this is not Turtle", "index.html": "<p>Willkommen</p>"})
    with pytest.raises(KnowledgeError, match=r"broken\.ttl:1"):
        getess.extract(tmp_path / "index.html", domains=[tmp_path / "broken.ttl"], page_timeout=30)


def test_a_site_too_large_to_hold_is_stored_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(job, "HELD_BYTES", 20)
    loads, load = [], LoadedOnDemand.__getitem__
    monkeypatch.setattr(LoadedOnDemand, "__getitem__", lambda *given: loads.append(given) or load(*given))
    write(tmp_path, {f"{part}/{part}{n}.html": f"<p>Seite {n}</p>" for part in "ab" for n in range(3)})
    store = getess.Store(tmp_path / "kb", create=True)
    for part in "ab":
        store.extract(tmp_path / part, base_url="https://a.example/")
    assert (len(store.site("a.example").pages), bool(loads)) == (6, True)


@pytest.mark.parametrize(
    ("groups", "files", "cores"),
    [
        ("0::/a/b", {"a/b/cpu.max": "max 100000", "a/b/memory.max": "max"}, 8),
        ("0::/a/b", {"a/b/cpu.max": "max 100000", "a/cpu.max": "250000 100000"}, 3),
        ("0::/", {"memory.max": str(3 * WORKER_BYTES)}, 2),
        ("0::/", {"memory.max": "1000"}, 1),
        ("1:cpu:/x", {"cpu/cpu.cfs_quota_us": "200000", "cpu/cpu.cfs_period_us": "100000"}, 2),
        ("1:cpu:/x", {"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 8),
    ],
)
def test_a_container_has_only_the_cores_that_its_limits_allow(tmp_path, monkeypatch, groups, files, cores):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(8), raising=False)
    monkeypatch.setattr(os, "sysconf", lambda _: 2**40)
    write(tmp_path, {"proc/self/cgroup": groups} | {f"sys/fs/cgroup/{name}": text for name, text in files.items()})
    assert usable_cores(tmp_path) == cores
