"""The domains in examples/, which have no Python."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
DOMAINS = ("jobs", "menus")
BUILT_IN = ("companies", "events", "lodging")
MAX_LINES = 150


def evaluate(domain, source, *options):
    command = [sys.executable, "-m", "getess", "evaluate", ROOT / "examples" / domain, ROOT / "examples", *options]
    environment = os.environ | {"PYTHONPATH": str(source)}
    run = subprocess.run([*command, "--format", "json", "--workers", "1"], env=environment, capture_output=True)
    assert run.returncode == 0, run.stderr.decode()
    (view,) = json.loads(run.stdout)["views"].values()
    return len(view["sites"]), view["errors"]


@pytest.fixture(scope="module")
def bare_engine(tmp_path_factory):
    """The sources of a copy that lacks the built-in domains."""
    root = tmp_path_factory.mktemp("engine")
    shutil.copytree(ROOT / "src", root / "src")
    for folder in ("ontology", "grammars"):
        shutil.copytree(ROOT / folder, root / folder, ignore=shutil.ignore_patterns(*BUILT_IN))
    listing = "from getess.knowledge.domains import built_in_domains; print(built_in_domains())"
    environment = os.environ | {"PYTHONPATH": str(root / "src")}
    assert subprocess.check_output([sys.executable, "-c", listing], env=environment, text=True).strip() == "[]"
    return root / "src"


@pytest.mark.parametrize("domain", DOMAINS)
def test_it_is_short_and_has_no_python(domain):
    files = [path for path in (ROOT / "examples" / domain).rglob("*.*") if path.parent.name != "labels"]
    assert {path.suffix for path in files} == {".ttl", ".toml", ".rq"}
    assert sum(len(path.read_text("utf-8").splitlines()) for path in files) < MAX_LINES


@pytest.mark.parametrize("domain", DOMAINS)
def test_it_gives_its_labels_beside_the_built_in_domains(domain):
    options = [word for name in (*BUILT_IN, ROOT / "examples" / domain) for word in ("--domain", name)]
    assert evaluate(domain, ROOT / "src", *options) == (3, [])


@pytest.mark.parametrize("domain", DOMAINS)
def test_it_gives_its_labels_without_the_built_in_domains(domain, bare_engine):
    assert evaluate(domain, bare_engine) == (3, [])
