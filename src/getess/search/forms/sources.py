"""The search forms of a store's sites. They are read from the archived pages, once for each state of a site."""

import json
import threading
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from weakref import WeakKeyDictionary

from getess.abstracts.model import Filing
from getess.gather.page import Page
from getess.knowledge.grammar import Grammars
from getess.search.editions import archives, content, digest
from getess.search.forms.recognise import Form, search_forms
from getess.search.index import Follower
from getess.store.embedded import EmbeddedStore
from getess.store.from_rdf import read_pages
from getess.store.snapshot import Snapshot
from getess.topics.tree import OTHERS

MAX_FORMS_OF_A_SITE = 10
VERSION = 2
"""Of the recogniser. What another version has found is not used."""

_WORD_LISTS = "search_word no_search_word query_field transaction_word transaction_verb personal_field".split()

Placed = tuple[str, Form]
"""With the URL of its page."""


@dataclass(frozen=True, slots=True)
class SearchForm:
    id: str
    site: str
    url: str
    """Of the page on which it stands."""
    title: str
    hint: str
    action: str
    """Where a query is sent."""
    field: str
    topics: tuple[Filing, ...]
    """For each tree that of its page, or else the commonest of its site."""


Source = tuple[SearchForm, Form]


class Sources:
    def __init__(self, store: EmbeddedStore, follower: Follower) -> None:
        self._store, self._follower = store, follower
        self._known: dict[str, list[Placed]] = {}
        self._listed: WeakKeyDictionary[Snapshot, dict[str, list[Source]]] = WeakKeyDictionary()
        self._turn = threading.Lock()

    def all(self, grammars: Grammars) -> list[Source]:
        """By site; the forms of one site with that of its foremost page first."""
        words = digest(str(VERSION), *(word for name in _WORD_LISTS for word in sorted(grammars.words(name))))
        with self._turn:
            if listed := self._listed.get(self._store.snapshot(), {}).get(words):
                return listed
            with self._follower.derived("forms") as (folder, snapshot):
                found = self._found(snapshot, folder, grammars, words)
            listed = [source for site, placed in found.items() for source in _described(snapshot, site, placed)]
            self._listed[snapshot] = {words: listed}
            return listed

    def of_site(self, site: str, grammars: Grammars) -> list[Source]:
        return list(_described(self._store.snapshot(), site, _of_site(self._store.pages(site), grammars)))

    def _found(
        self, snapshot: Snapshot, folder: Path | None, grammars: Grammars, words: str
    ) -> dict[str, list[Placed]]:
        # Archives are not masked, so what is read from them stays out of the files of a store with exclusions.
        file = folder / "forms.json" if folder and not self._store.policy().excluded else None
        stored = _load(file)
        known = stored | self._known
        editions = {
            site: digest(words, site, archive or content(snapshot, site))
            for site, archive in archives(snapshot).items()
        }
        self._known = {
            edition: known[edition] if edition in known else _of_site(self._store.pages(site), grammars)
            for site, edition in editions.items()
        }
        if file and self._known.keys() != stored.keys():
            _save(file, self._known)
        return {site: self._known[edition] for site, edition in editions.items() if self._known[edition]}


def _of_site(pages: Sequence[Page], grammars: Grammars) -> list[Placed]:
    """The form in a site's header stands on every page, often with a hidden field that names the page."""
    found: dict[object, Placed] = {}
    for page in sorted(pages, key=lambda page: (len(page.url), page.url)):
        for form in search_forms(page, grammars):
            found.setdefault((None if form.leads_back else form.action, _names(form)), (page.url, form))
    distinct: dict[str, Placed] = {}
    for url, form in found.values():
        distinct.setdefault(_id("", form), (url, form))
    return list(distinct.values())[:MAX_FORMS_OF_A_SITE]


def _names(form: Form) -> tuple[str, ...]:
    return tuple(sorted(name for name, _ in form.fields))


def _id(site: str, form: Form) -> str:
    return digest(site, form.action, *_names(form))[:10]


def _described(snapshot: Snapshot, site: str, placed: Sequence[Placed]) -> Iterator[Source]:
    pages = read_pages(snapshot.database, site)
    by_url = {page.url: page for page in pages}
    filings = [filing for page in pages for filing in page.topics if filing.topic != OTHERS]
    for url, form in placed:
        if page := by_url.get(url):  # It is missing if an exclusion has masked its URL.
            topics = tuple(own if own.topic != OTHERS else _commonest(own, filings) for own in page.topics)
            yield SearchForm(_id(site, form), site, url, page.title, form.hint, form.action, form.field, topics), form


def _commonest(own: Filing, filings: Sequence[Filing]) -> Filing:
    alike = [filing for filing in filings if filing.tree == own.tree]
    counts = Counter(filing.topic for filing in alike)
    return max(alike, key=lambda filing: (counts[filing.topic], filing.confidence), default=own)


def _load(file: Path | None) -> dict[str, list[Placed]]:
    with suppress(OSError, ValueError, TypeError, KeyError, AttributeError):
        return {
            edition: [(url, Form(**form | {"fields": tuple(map(tuple, form["fields"]))})) for url, form in placed]
            for edition, placed in (json.loads(file.read_bytes()) if file else {}).items()
        }
    return {}


def _save(file: Path, known: Mapping[str, Sequence[Placed]]) -> None:
    """One that is cut short is no JSON, and so is made anew."""
    with suppress(OSError):
        file.write_text(json.dumps({key: [(url, asdict(form)) for url, form in of] for key, of in known.items()}))
