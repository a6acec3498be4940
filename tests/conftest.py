import json
import os
import sys
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import pytest

import getess
from getess.cli import main
from tests.web import Server

# The dictionaries are unpacked once, and not into the user's home.
os.environ["XDG_CACHE_HOME"] = str(Path(__file__).resolve().parents[1] / "build" / "cache")

SHARED = Path(__file__).resolve().parents[2] / "shared"
PREFIXES = """\
@prefix : <https://beispiel.example/ns#> . @prefix gx: <https://getess.example/core#> . \
@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . \
@prefix schema: <https://schema.org/> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> . \
"""


class Read:
    """What getess made of one site."""

    def __init__(self, store):
        self.store, self.query, self.view = store, store.query, store.view
        self.site = store.site(store.site_names()[0])

    def rows(self, view, *columns):
        """With the given columns only; without any, with all that are filled but the bookkeeping."""
        hidden = ("site", "id", "lodging", "source_url", "fetched_at")
        return [
            {key: row[key] for key in columns}
            or {key: cell for key, cell in row.items() if cell not in (None, []) and key not in hidden}
            for row in self.view(view)
        ]

    def one(self, view, *columns):
        (row,) = self.rows(view, *columns)
        return row

    def column(self, sparql):
        return sorted(cell for row in self.query(sparql) for cell in row.values())


@pytest.fixture(autouse=True)
def _no_inherited_width(monkeypatch):
    """Rows are laid out to fit COLUMNS, which a shell may export and pytest's parallel workers inherit."""
    monkeypatch.delenv("COLUMNS", raising=False)


@pytest.fixture
def read(tmp_path):
    """Extracts one site, given as a home page or as {path: page}. Write 'ß' as it is: pages are saved as UTF-8."""
    folders = (tmp_path / f"site-{number}" for number in count())

    def extract(pages, host="beispiel.example", **options):
        folder = next(folders)
        for path, html in ({"index.html": pages} if isinstance(pages, str) else pages).items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(f'<!doctype html><meta charset="utf-8">{html}', "utf-8")
        store = getess.Store()
        store.extract(folder, base_url=f"https://{host}/", as_of="2024-05-01", workers=1, **options)
        return Read(store)

    return extract


@pytest.fixture
def shared():
    """The papers and the corpus, which are no part of the project."""
    if not SHARED.is_dir():
        pytest.skip("there is no folder 'shared' beside the checkout")
    return SHARED


@pytest.fixture
def domain(tmp_path):
    """Writes a domain and gives its path. The prefixes stand in line 1, so line numbers are those of `turtle`."""
    folders = (tmp_path / f"domain-{number}" for number in count())

    def write(turtle="", toml=None, *, encoding="utf-8", newline="\n"):
        folder = next(folders)
        (folder / "grammars").mkdir(parents=True)
        (folder / "own.ttl").write_text(PREFIXES + turtle, encoding, newline=newline)
        if toml is not None:
            (folder / "grammars" / "own.toml").write_text(toml, encoding, newline=newline)
        return str(folder)

    return write


@dataclass
class Run:
    status: int
    out: str
    err: list[str]

    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Runs getess in this process, in the test's folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["getess", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        return Run(stop.value.code, out, err.splitlines())

    return run


@pytest.fixture
def serve(monkeypatch):
    """Starts a Server of tests/web.py for the length of the test."""
    for name in ("http_proxy", "https_proxy", "all_proxy", "HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY"):
        monkeypatch.delenv(name, raising=False)
    servers = []

    def start(pages, **options):
        servers.append(Server(pages, **options))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()
