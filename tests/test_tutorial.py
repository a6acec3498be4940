"""docs/tutorial.md, followed to the letter. In what it shows as output, `[…]` stands for lines that are left out."""

import os
import re
import subprocess
import sys
from pathlib import Path

TUTORIAL = Path(__file__).resolve().parents[1] / "docs" / "tutorial.md"
STEP = re.compile(
    r"(?P<verb>Save this as|Add this to) `(?P<file>[^`]+)`:\n\n```\w+\n(?P<content>.*?)```"
    r"|Change `(?P<old>[^`]+)` to `(?P<new>[^`]+)` in `(?P<changed>[^`]+)`"
    r"|```sh\n(?P<script>.*?)```\n\n```text\n(?P<shown>.*?)```",
    re.DOTALL,
)


def test_the_tutorial_builds_a_domain_from_nothing(tmp_path):
    manual = TUTORIAL.read_text("utf-8")
    steps = list(STEP.finditer(manual))
    assert sum(step[0].count("```") for step in steps) == manual.count("```")
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for step in steps:
        if step["file"]:
            (path := tmp_path / step["file"]).parent.mkdir(parents=True, exist_ok=True)
            with path.open("w" if step["verb"].startswith("Save") else "a", encoding="utf-8") as file:
                file.write(step["content"])
        elif step["changed"]:
            path = tmp_path / step["changed"]
            path.write_text(path.read_text("utf-8").replace(step["old"], step["new"]), "utf-8")
        else:
            run = subprocess.run(
                ["sh", "-ec", step["script"]], cwd=tmp_path, env=environment, capture_output=True, text=True
            )
            assert run.returncode == ("error:" in step["shown"]), run.stderr
            assert re.fullmatch(".*".join(map(re.escape, step["shown"].split("[…]\n"))), run.stdout, re.DOTALL), (
                run.stdout
            )
