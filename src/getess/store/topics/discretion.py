"""Hold the examples of a tree to what the store has forgotten, excludes, and may keep of pages."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from html import escape
from urllib.parse import unquote

from pyoxigraph import Store

from getess.gather.page import Page
from getess.gather.urls import site_of
from getess.knowledge.domains import Domain, find_domains
from getess.store.blocklist import Blocklist
from getess.store.exclusions import Cover
from getess.store.from_rdf import read_page
from getess.store.masks import unspelled
from getess.store.policy import Policy
from getess.store.redaction import Redaction
from getess.store.search import Find, Passage, search
from getess.store.topics.course import Course, Sample
from getess.store.topics.links import pages_at
from getess.topics.bags import Bag, feature_of
from getess.topics.tree import is_url
from getess.topics.words import LANGUAGES, stem

PLACE = "examples"
_MIN_NAME_LETTERS = 3
"""A shorter word of a name is a title or an initial, which an example may well lack."""


def finds_in(sample: Sample, blocklist: Blocklist) -> Iterator[Find]:
    """Where it names a forgotten person or address."""
    passage = Passage(PLACE, sample.source, f"{unquote(sample.source)}\n{sample.text}")
    return (find for find, _ in search([passage], blocklist))


def sites_of(sample: Sample) -> set[str]:
    """A bookmark may redirect to another site."""
    return {site for site in (sample.site, is_url(sample.source) and site_of(sample.source)) if site}


def without_the_forgotten(course: Course, blocklist: Blocklist, phrases: Sequence[str] = ()) -> Course:
    """`phrases` are people and addresses as the user wrote them. A sealed text goes if it has all their words."""

    def is_forgotten(sample: Sample) -> bool:
        content = course.content(sample)
        has_the_words = isinstance(content, Bag) and any(_has_all_words(content, phrase) for phrase in phrases)
        return has_the_words or any(map(blocklist.has_site, sites_of(sample))) or any(finds_in(sample, blocklist))

    return replace(course, samples=tuple(sample for sample in course.samples if not is_forgotten(sample)))


def within_policy(course: Course, policy: Policy, database: Store, domains: Sequence[Domain]) -> Course:
    """A model outlasts the pages that it was learned from, so under a time limit its examples are sealed at once."""
    if policy.excluded:
        course = replace(course, samples=tuple(_renamed(sample, course, database) for sample in course.samples))
    if course.is_sealed:
        return course
    if policy.excluded:
        course = replace(course, samples=_masked(course.samples, policy.cover, database, domains))
    return course.sealed() if policy.limits_pages else course


def _renamed(sample: Sample, course: Course, database: Store) -> Sample:
    """A file's name or a stored page's URL may spell what is excluded. A bookmark is the user's input, and stays."""
    if not is_url(sample.source):
        return replace(sample, source=unspelled(sample.source))
    pages = pages_at(database, sample.source) if sample.topic in course.accepted else []
    return replace(sample, source=read_page(database, pages[0]).url) if pages else sample


def _masked(samples: Iterable[Sample], cover: Cover, database: Store, domains: Sequence[Domain]) -> tuple[Sample, ...]:
    """A stored page was read with all of its site, so its text is masked best. Any other example is read alone."""
    from getess.abstracts.pipeline import extract_site
    from getess.knowledge.load import knowledge_of

    def mask(sample: Sample) -> Sample:
        for page in (read_page(database, node) for node in pages_at(database, sample.source)):
            if page.text:
                return replace(sample, text=page.content)
        title, *lines = map(escape, sample.text.split("\n"))
        html = f"<title>{title}</title><p>{title}<br>{'<br>'.join(lines)}</p>".encode(errors="replace")
        url = sample.source if is_url(sample.source) else "file://example/"
        page_ = Page(PLACE, url, html, datetime.now(UTC), "text/html; charset=utf-8")
        site = extract_site(PLACE, [page_], knowledge_of(domains or find_domains()))
        return replace(sample, text="".join(one.text for one in Redaction(site, cover).site().pages).partition("\n")[2])

    return tuple(map(mask, samples))


def _has_all_words(bag: Bag, phrase: str) -> bool:
    words = [word for word in re.findall(r"\w+", phrase) if len(word) >= _MIN_NAME_LETTERS]
    stems = ([stem(word, language) for word in words] for language in LANGUAGES)
    return bool(words) and any(all(feature_of(one) in bag.features for one in some) for some in stems)
