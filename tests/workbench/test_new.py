import shlex

import pytest


def test_a_new_domain_works_by_the_commands_that_it_proposes(command):
    proposed = [line for line in command("ontology", "new", "meine-kurse").err if line.startswith("  getess")]
    extract, explain, check, evaluate = (command(*shlex.split(line)[1:]) for line in proposed)
    assert [run.status for run in (extract, explain, check, evaluate)] == [0, 0, 0, 0]
    assert "Töpfern an der Scheibe" in extract.out
    assert "Töpfern an der Scheibe" in explain.out
    assert "warning" not in check.out
    assert command("evaluate", "meine-kurse", "--require", "1").status == 0


def test_an_existing_folder_is_left_alone(command, tmp_path):
    (tmp_path / "kurse").mkdir()
    (tmp_path / "kurse" / "kurse.ttl").write_text("mine")
    run = command("ontology", "new", "kurse")
    assert (run.status, (tmp_path / "kurse" / "kurse.ttl").read_text()) == (1, "mine")
    assert "exists already" in run.err[0]


@pytest.mark.parametrize(
    ("name", "cause"), [("2 Kurse", "Begin with a letter"), ("lodging", "built-in"), ("schema", "built-in")]
)
def test_a_name_that_cannot_work_is_refused(command, tmp_path, name, cause):
    run = command("ontology", "new", name)
    assert (run.status, cause in run.err[0], list(tmp_path.iterdir())) == (1, True, [])
