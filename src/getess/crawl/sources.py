"""URLs as sources: the pages that a walk finds, with no note of it kept."""

from collections.abc import Sequence

from getess.crawl.focus import Focus
from getess.crawl.journal import Journal
from getess.crawl.lists import row_of
from getess.crawl.options import Fetching
from getess.crawl.spider import Spider
from getess.crawl.walked import Start, Walk
from getess.gather.capture import Capture, HeldCapture, Problem
from getess.knowledge.load import load_knowledge


def fetch_sources(
    urls: Sequence[str], domains: Sequence[str], fetching: Fetching
) -> dict[str, list[Capture | Problem]]:
    rows = {url: row_of(url) for url in urls}
    starts = {url: Start(row.urls) for url, row in rows.items() if row.urls}
    journal, named = Journal(None, resume=False), {start.site for start in starts.values()}
    groups = [[start] for start in dict.fromkeys(starts.values())]
    with Spider(groups, Focus(load_knowledge(domains)), fetching, journal, named_sites=named) as spider:
        walks = {start: walk for walked in spider for start, walk in walked}
    journal.close()
    return {
        url: _found(url, walks[starts[url]]) if row.urls else [Problem(url, row.fault)] for url, row in rows.items()
    }


def _found(url: str, walk: Walk) -> list[Capture | Problem]:
    if walk.entrance.failure:
        return [Problem(url, f"{walk.entrance.failure}: {walk.entrance.detail}")]
    remarks = [Problem(url, walk.remarks)] if walk.remarks else []
    return [*(HeldCapture.of(found.page) for found in walk.pages), *remarks]
