"""Read what was handed to a server. Unlike a source on the command line, it cannot name a file or a private address."""

import asyncio
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path, PurePath, PureWindowsPath

from getess.abstracts.model import Site
from getess.crawl.options import Fetching
from getess.errors import GetessError, PageError
from getess.gather.capture import HeldCapture
from getess.gather.files import Root
from getess.gather.kinds import HEAD_BYTES, is_archive, is_content, is_mhtml, looks_like_html, type_by_name
from getess.gather.page import Page
from getess.gather.urls import file_url, local_mark, page_key, site_of
from getess.gather.web.answer import Answer
from getess.knowledge.domains import find_domains
from getess.knowledge.load import load_knowledge
from getess.knowledge.terms import DEFAULT_BASE_IRI
from getess.run.crawling.visits import read_visits
from getess.run.job import Job, run_job
from getess.run.settings import Settings, make_settings
from getess.run.sinks import Declined, StoreWriter
from getess.store.corrections.as_read import base_iri_of
from getess.store.embedded import EmbeddedStore, SiteUpdate

_FORGOTTEN = "This site was forgotten, or names someone who was. See getess forget --allow."


@dataclass(frozen=True, slots=True)
class Address:
    url: str
    whole_site: bool
    allow_networks: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Upload:
    name: str
    body: bytes
    url: str | None


@dataclass(frozen=True, slots=True)
class Read:
    site: Site
    """Under the store's policy. If it was saved, as the store has it, with its other pages."""
    urls: frozenset[str]
    problems: tuple[str, ...]


def read_submitted(source: Address | Upload, path: Path, domains: Sequence[str], save: bool) -> Read:
    store = EmbeddedStore(path)
    pages, remarks = ([_uploaded(source, store)], []) if isinstance(source, Upload) else _fetch(source, store, domains)
    name, writer = pages[0].site, StoreWriter(store)
    settings, captures = _settings(store, name, domains), tuple(map(HeldCapture.of, pages))
    job = Job(name, captures, writer.stored(name), settings, writer.defaults(name))
    outcome = run_job(job if save else Job(name, captures, (), settings))
    problems = (*remarks, *map(str, outcome.problems))
    if not (site := outcome.site):
        raise GetessError("\n".join(["No page could be read.", *problems]))
    if store.would_refuse(SiteUpdate(site, outcome.pages)):
        raise GetessError(_FORGOTTEN)
    if save:
        writer.add(job, outcome)
        writer.flush()
        if isinstance(result := writer.results.get(name), Declined):
            raise GetessError(f"{name}: {result.cause}.")
        site = store.site(name)
    else:
        site = store.policy().covering(find_domains(domains)).apply(site)
    others = {page_key(page.url) for page in job.stored} - outcome.read if save else set()
    return Read(site, frozenset(page.url for page in site.pages if page_key(page.url) not in others), problems)


def _settings(store: EmbeddedStore, site: str, domains: Sequence[str]) -> Settings:
    """A stored site is read as it was before. Otherwise its things could change their IRIs."""
    snapshot = store.snapshot()
    visits = read_visits(snapshot.database).values()
    recipe = next((visit.recipe for visit in visits if visit.site == site), None)
    if recipe:
        return replace(recipe.settings(), replace=False)
    base_iri = base_iri_of(snapshot, site) if snapshot.has(site) else DEFAULT_BASE_IRI
    return make_settings(domains=domains, base_iri=base_iri)


def _uploaded(upload: Upload, store: EmbeddedStore) -> Page:
    name, head = PurePath(PureWindowsPath(upload.name).name or "upload"), upload.body[:HEAD_BYTES]
    if is_archive(name, head):
        raise GetessError("This is an archive of many pages. Read it with: getess extract FILE --store FOLDER")
    if is_mhtml(head):
        raise GetessError('This is an MHTML archive. Save the page as "HTML only", and upload that.')
    now = datetime.now(UTC).replace(microsecond=0)
    if upload.url:
        return Page(site_of(upload.url), upload.url, upload.body, now, type_by_name(name))
    # Many files are called index.html, so it takes the same bytes to replace an earlier upload.
    root = Root.local(name.name, upload.body)
    marks = set(map(local_mark, store.page_urls(root.site)))
    site = f"{root.site}-{local_mark(root.url)}" if marks - {local_mark(root.url)} else root.site
    return Page(site, file_url(root.url, name), upload.body, now, type_by_name(name))


def _fetch(address: Address, store: EmbeddedStore, domains: Sequence[str]) -> tuple[list[Page], list[str]]:
    if store.is_forgotten(site_of(address.url)):
        raise GetessError(_FORGOTTEN)
    fetching = Fetching(allow_networks=address.allow_networks)
    if address.whole_site:
        return _walk(address.url, store, domains, fetching)
    return [_page(asyncio.run(_get(address.url, store, fetching)))], []


def _walk(url: str, store: EmbeddedStore, domains: Sequence[str], fetching: Fetching) -> tuple[list[Page], list[str]]:
    from getess.crawl.focus import Focus
    from getess.crawl.journal import Journal
    from getess.crawl.spider import Spider
    from getess.crawl.walked import Start

    starts, focus = [[Start((url,))]], Focus(load_knowledge(domains))
    with (
        closing(Journal(None, resume=False)) as journal,
        Spider(starts, focus, fetching, journal, named_sites=(), is_forgotten=store.is_forgotten) as spider,
    ):
        [[(_, walk)]] = spider
    _check(walk.entrance)
    if not walk.pages:
        raise GetessError(f"{url} led to no page that can be read: {walk.remarks or 'all are empty'}.")
    return [found.page for found in walk.pages], [walk.remarks] if walk.remarks else []


async def _get(url: str, store: EmbeddedStore, fetching: Fetching) -> Answer:
    from getess.crawl.bounds import Bounds
    from getess.gather.web.fetcher import Fetcher

    async with Fetcher(fetching.manners(named_sites=())) as fetcher:
        return await fetcher.fetch(url, may_visit=Bounds(None, store.is_forgotten).refusal_of_host)


def _page(answer: Answer) -> Page:
    from getess.crawl.glance import glance_at

    _check(answer)
    page = Page(site_of(answer.url), answer.url, answer.body, answer.fetched_at, answer.content_type)
    if not (looks_like_html(head := page.body[:HEAD_BYTES]) or is_content(head, page.content_type, page.url)):
        raise GetessError(f"{page.url} is no page: getess reads HTML, PDF and XML.")
    try:
        tags = glance_at(page).robots_tags | answer.robots_tags
    except PageError as error:
        raise GetessError(f"{page.url} cannot be read: {error}.") from None
    if tags & {"noindex", "none"}:
        raise GetessError(f"{page.url} asks robots not to index it. Save it in your browser, and upload the file.")
    return page


def _check(answer: Answer) -> None:
    if answer.failure:
        detail = answer.detail.replace("name that site or use", "to allow it, start the server with")
        # An address that is typed without a scheme gets https.
        advice = " If the site has no TLS, begin its address with http://." if "no TLS connection" in detail else ""
        raise GetessError(f"{answer.url} cannot be fetched: {detail}.{advice}")
