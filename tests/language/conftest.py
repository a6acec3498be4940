from datetime import UTC, datetime

import pytest

from getess.gather.page import Page
from getess.knowledge.load import load_knowledge
from getess.language.analysis import Analysis
from getess.structure.build import read_document


@pytest.fixture
def analyse():
    """A page, read with the words of the lodging domain."""

    def build(html, lang="de"):
        body = f'<html lang="{lang}">{html}</html>'.encode()
        page = Page("beispiel.example", "https://beispiel.example/", body, datetime(2024, 5, 1, tzinfo=UTC))
        return Analysis(read_document(page), load_knowledge(["lodging"]))

    return build
