from datetime import UTC, datetime
from pathlib import Path

import pytest

from getess.abstracts import pipeline, survey
from getess.gather.page import Page
from getess.knowledge.load import load_knowledge

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"


@pytest.mark.parametrize("host", ["www.hotel-nebelkraehe.example", "kellerbuehne-irrlicht.example"])
def test_saving_memory_changes_no_fact(monkeypatch, host):
    files, fetched = sorted((EXAMPLES / host).glob("*.html")), datetime(2026, 1, 1, tzinfo=UTC)
    pages = [Page(host, f"https://{host}/{file.name}", file.read_bytes(), fetched, "text/html") for file in files]
    usual = pipeline.extract_site(host, pages, load_knowledge())
    for module in (pipeline, survey):
        monkeypatch.setattr(module, "MANY_PAGES", 0)
    assert usual.things and pipeline.extract_site(host, pages, load_knowledge()) == usual
