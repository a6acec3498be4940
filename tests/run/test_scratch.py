import subprocess
import sys
import tempfile

from getess.run.scratch import scratch_folder

WAITING = "from getess.run.scratch import *\nwith scratch_folder() as folder: print(folder.name, flush=True); input()"


def test_the_folder_of_a_killed_run_goes_with_the_next_and_that_of_a_living_one_stays(tmp_path, monkeypatch):
    def left_after_a_run():
        with scratch_folder() as folder:
            (folder / "copy").write_bytes(b"WARC")
        return {path.name for path in tmp_path.iterdir()}

    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    (tmp_path / "getess-run-notes").mkdir()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", WAITING], text=True, **pipes) as other:
        theirs = other.stdout.readline().strip()
        assert left_after_a_run() == {"getess-run-notes", theirs}
        other.kill()
    assert left_after_a_run() == {"getess-run-notes"}
