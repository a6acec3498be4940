from datetime import UTC, datetime

import pytest

from getess.gather.page import Page
from getess.structure.build import read_document

FETCHED = datetime(2024, 5, 1, 12, tzinfo=UTC)


@pytest.mark.parametrize(
    ("declared", "header", "day"),
    [
        ("2024-03-02T10:00:00+01:00", "Mon, 01 Apr 2024 10:00:00 GMT", "2024-03-02"),
        ("neulich", "Mon, 01 Apr 2024 10:00:00 GMT", "2024-04-01"),
        ("2031-01-01", "Thu, 01 Jan 1970 00:00:00 GMT", None),
        ("0001-01-01T00:00:00+14:00", "Wed, 01 May 2024 12:00:00 GMT", None),
    ],
)
def test_a_pages_own_date_wins_over_the_servers_and_an_unbelievable_one_is_none(declared, header, day):
    html = f'<meta property="article:modified_time" content="{declared}"><p>Text</p>'.encode()
    modified = read_document(Page("a.example", "https://a.example/", html, FETCHED, None, header)).modified_at
    assert (modified and modified.date().isoformat()) == day
