import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]


@pytest.mark.parametrize("page", ["README.md", "docs/companies.md", "docs/events.md", "docs/lodgings.md"])
def test_the_commands_run_as_written_and_find_something(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    manual, printed = (ROOT / page).read_text("utf-8"), []
    script = "".join(re.findall(r"```sh\n(.*?)```", manual, re.DOTALL))
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for command in re.split(r"\n(?=getess )", script):
        run = subprocess.run(
            command, shell=True, cwd=tmp_path, env=os.environ | {"PATH": path}, capture_output=True, text=True
        )
        assert run.returncode == 0, run.stderr
        printed.append(run.stdout)
        if command.startswith("getess query"):
            assert len(run.stdout.splitlines()) > 2, command
        if written := re.search(r"> (\S+)$", command.strip()):
            name = "SUMMARY:Tatzelwurm Trio" if written[1].endswith(".ics") else "Rohrspatz Haustechnik GmbH"
            assert name in (tmp_path / written[1]).read_text("utf-8")
    for shown in re.findall(r"```text\n(.*?)```", manual, re.DOTALL):
        assert shown in printed


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name)
def test_links_lead_to_pages_that_exist(page):
    targets = re.findall(r"\]\(([\w/.-]+\.md)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_reference_has_every_annotation():
    declared = re.findall(
        r"^(gx:\w+) a owl:AnnotationProperty", (ROOT / "ontology/core/annotations.ttl").read_text("utf-8"), re.M
    )
    reference = "".join((ROOT / "docs" / page).read_text("utf-8") for page in ("ontology.md", "records.md"))
    assert len(declared) > 50
    assert [name for name in declared if not re.search(rf"{name}\b", reference)] == []
