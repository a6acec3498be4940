"""Real processes that are killed or interrupted, that find the disk full, or another writer at work."""

import os
import random
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

pytest.importorskip("resource", reason="needs the signals and limits of POSIX")

import getess
from getess.store.embedded import EmbeddedStore
from tests.store import mishaps
from tests.store.samples import hotel, stored, update

ROOT = Path(__file__).parents[2]
MISHAPS = [sys.executable, "-m", "tests.store.mishaps"]
KILLS = int(os.environ.get("GETESS_KILLS", 6))


def writer(path, edition):
    process = subprocess.Popen([*MISHAPS, "write", path, str(edition)], cwd=ROOT, stdout=subprocess.PIPE)
    assert process.stdout.readline() == b"ready\n"
    return process


@pytest.mark.parametrize("edition", [1, 2], ids=["a new store", "stored sites"])
def test_after_a_kill_at_any_moment_each_site_is_whole_and_running_again_completes_the_store(edition, tmp_path):
    path, chance = tmp_path / "kb", random.Random(edition)
    before, after = mishaps.whole(1) if edition == 2 else {}, mishaps.whole(edition)
    if before:
        mishaps.write(tmp_path / "first", 1)
    seconds = 0.0  # The first kill comes before anything is made.
    for _ in range(KILLS):
        if before:
            shutil.copytree(tmp_path / "first", path)
        with writer(path, edition) as process:
            time.sleep(chance.random() * seconds)
            process.kill()
        mishaps.check_stopped(path, before, after)
        start = time.monotonic()
        mishaps.write(path, edition)
        seconds = time.monotonic() - start
        mishaps.check_complete(path, after)
        shutil.rmtree(path)


def refusals(*arguments):
    run = subprocess.run(list(map(str, arguments)), cwd=ROOT, capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "")
    return [line for line in run.stdout.splitlines() if line != "written"]


def test_a_file_that_cannot_grow_fails_the_write_and_harms_nothing(tmp_path):
    said = refusals(*MISHAPS, "small_files", tmp_path, 0, 50_000, 100_000)
    assert len(said) >= 5 and all("File too large" in line for line in said)


def test_a_full_disk_fails_the_write_and_harms_nothing(tmp_path):
    on_small_disk = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o size=16m tmpfs "$0" && exec "$@"', tmp_path]
    if not shutil.which("unshare") or subprocess.run([*on_small_disk, "true"], capture_output=True).returncode:
        pytest.skip("this system lets no process mount a disk of its own")
    said = refusals(*on_small_disk, *MISHAPS, "full_disk", tmp_path, 0, 200_000, 500_000, 800_000)
    assert len(said) >= 6 and all("No space left on device" in line for line in said)


@pytest.fixture
def sources(tmp_path):
    for name in "abc":
        (folder := tmp_path / "sites" / f"{name}.example").mkdir(parents=True)
        (folder / "index.html").write_text(f"<title>Hotel {name}</title><h1>Hotel {name}</h1><p>Zimmer mit WLAN")
    return tmp_path / "sites"


def extracting(sources, store, prelude=""):
    code = f"{prelude}\nfrom getess.cli import main; main()"
    arguments = [sys.executable, "-c", code, "extract", sources, "--store", store]
    return subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True, start_new_session=True)


PAUSE_AT_THE_THIRD_SITE = """
import signal, sys, time
from getess.run.sinks import StoreWriter
signal.signal(signal.SIGINT, signal.default_int_handler)
def add(self, job, outcome, add=StoreWriter.add):
    if job.site == "c.example":
        print("pausing", file=sys.stderr, flush=True)
        time.sleep(120)
    add(self, job, outcome)
StoreWriter.add = add
"""


def test_ctrl_c_keeps_the_finished_sites_and_running_again_adds_the_rest(sources, tmp_path):
    with extracting(sources, tmp_path / "kb", PAUSE_AT_THE_THIRD_SITE) as process:
        assert process.stderr.readline() == "pausing\n"
        os.killpg(process.pid, signal.SIGINT)
        assert process.stderr.read() == "Storing 2 finished sites. Ctrl-C again stops at once.\nInterrupted.\n"
    assert process.returncode == 130
    store, undisturbed = getess.Store(tmp_path / "kb"), getess.Store()
    assert store.site_names() == ["a.example", "b.example"]
    for one in (store, undisturbed):
        one.extract(sources)
    assert list(map(store.site, store.site_names())) == list(map(undisturbed.site, undisturbed.site_names()))


def test_ctrl_c_in_the_middle_of_a_write_loses_no_site(sources, tmp_path, monkeypatch):
    def interrupt(*_):
        monkeypatch.undo()
        raise KeyboardInterrupt

    monkeypatch.setattr("getess.store.places.load", interrupt)
    with pytest.raises(KeyboardInterrupt):
        getess.Store(tmp_path / "kb", create=True).extract(sources)
    assert getess.Store(tmp_path / "kb").site_names() == ["a.example", "b.example", "c.example"]


def test_a_second_writer_says_that_it_waits_and_both_runs_are_stored(sources, tmp_path):
    store = EmbeddedStore(tmp_path / "kb", create=True)
    with store.locked():
        second = extracting(sources, tmp_path / "kb")
        said = second.stderr.readline()
        store.write([update(hotel())], ())
    second.communicate()
    assert (said, second.returncode) == (f"Waiting for another writer of the store {tmp_path / 'kb'}.\n", 0)
    assert store.site_names() == ["a.example", "b.example", "c.example", "moewe.example"]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_output_to_a_full_disk_fails_with_the_remedy(tmp_path):
    stored(hotel(), path=tmp_path)
    with Path("/dev/full").open("wb") as full:
        command = [sys.executable, "-m", "getess", "export", "--store", tmp_path]
        run = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    cause, remedy = run.stderr.splitlines()
    assert run.returncode == 1 and "No space left on device" in cause and "Make room" in remedy
