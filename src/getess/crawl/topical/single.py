"""Single pages that the user named, such as bookmarks. No link is followed."""

import asyncio
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress

from getess.crawl.bounds import Bounds
from getess.crawl.options import Fetching
from getess.crawl.topical.loop import run_apart
from getess.crawl.walked import page_of
from getess.gather.page import Page
from getess.gather.urls import site_of, web_url
from getess.gather.web.fetcher import Fetcher


def fetch_pages(
    urls: Collection[str], fetching: Fetching, is_forgotten: Callable[[str], bool]
) -> dict[str, Page | str]:
    """The page for each URL, or why there is none."""
    named = sites_named(urls)
    bounds = Bounds(named if fetching.same_host else None, is_forgotten)

    async def fetch_all() -> dict[str, Page | str]:
        async with Fetcher(fetching.manners(named)) as fetcher:
            answers = await asyncio.gather(*(fetcher.fetch(url, may_visit=bounds.refusal_of_host) for url in urls))
        return {
            url: f"{answer.failure}: {answer.detail}" if answer.failure else page_of(answer)
            for url, answer in zip(urls, answers, strict=True)
        }

    return run_apart(fetch_all) if urls else {}


def sites_named(urls: Iterable[str]) -> set[str]:
    sites = set()
    for url in urls:
        with suppress(ValueError):
            sites.add(site_of(web_url(url)))
    return sites
