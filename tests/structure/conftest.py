from datetime import UTC, datetime

import pytest

from getess.gather.page import Page
from getess.structure.build import read_document


@pytest.fixture
def document():
    def build(html, path="", ignore=()):
        url = f"https://beispiel.example/{path}"
        body = f"{html}</html>".encode()
        return read_document(Page("beispiel.example", url, body, datetime(2024, 5, 1, tzinfo=UTC)), ignore)

    return build


@pytest.fixture
def lines(document):
    """The texts of a page's lines, without the title."""
    return lambda html, **options: [line.text for line in document(html, **options).lines[1:]]
