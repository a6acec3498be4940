"""List a store's search forms, and send a query to one. No other form can be named, and so none can be sent."""

import threading
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches

from getess.crawl.options import Fetching
from getess.errors import GetessError, PageError
from getess.gather.page import Page
from getess.gather.urls import site_of, site_spellings
from getess.knowledge.grammar import Grammars
from getess.search.forms.recognise import Form
from getess.search.forms.results import FormResult, read_results
from getess.search.forms.send import Sender
from getess.search.forms.sources import SearchForm, Sources
from getess.search.index import Follower
from getess.search.scopes import chosen_topics, needs_all
from getess.store.embedded import EmbeddedStore
from getess.store.search import Passage, search
from getess.structure.build import read_document
from getess.structure.document import Document
from getess.structure.text import one_line
from getess.topics.tree import OTHERS, is_within

MAX_WORDS_LENGTH = 300


@dataclass(frozen=True, slots=True)
class FormAnswer:
    form: SearchForm
    url: str
    """Of the page of results."""
    results: tuple[FormResult, ...]


class UnknownFormError(GetessError):
    pass


class HiddenWeb:
    def __init__(self, store: EmbeddedStore, follower: Follower) -> None:
        self._store, self._sources = store, Sources(store, follower)
        self._sender: Sender | None = None
        self._starting = threading.Lock()

    def forms(self, grammars: Grammars, tree: str | None = None, topic: str | None = None) -> list[SearchForm]:
        """By topic, and then by site."""
        chosen = chosen_topics(self._store.snapshot(), tree, topic)

        def is_chosen(form: SearchForm) -> bool:
            return (all if needs_all(chosen) else any)(
                any(
                    filing.tree == name and (is_within(filing.topic, path) if path else filing.topic != OTHERS)
                    for filing in form.topics
                )
                for name, path in chosen
            )

        forms = [form for form, _ in self._sources.all(grammars) if not chosen or is_chosen(form)]
        return sorted(forms, key=lambda form: [(f.tree, f.topic == OTHERS, f.topic) for f in form.topics])

    def send(
        self, name: str, words: str, grammars: Grammars, fetching: Fetching, *, trust_name: bool = False
    ) -> FormAnswer:
        """`name` is a form's id, or a site for its first form. With `trust_name`, such a site may be a private one."""
        if not (words := one_line(words)) or len(words) > MAX_WORDS_LENGTH:
            raise GetessError(f"A query to a form needs from 1 to {MAX_WORDS_LENGTH} characters.")
        source, form = self._find(name, grammars)
        manners = fetching.manners([source.site] if trust_name and name != source.id else [])
        with self._starting:
            self._sender = self._sender or Sender()
        only = source.site if fetching.same_host else None
        answer = self._sender.fetch(form.url(words), manners, lambda url: self._out_of_bounds(url, only))
        if answer.failure:
            raise GetessError(f"{site_of(answer.url)} gave no results: {answer.detail}.")
        try:
            page = Page(source.site, answer.url, answer.body, answer.fetched_at, answer.content_type)
            results = read_results(read_document(page), words, grammars, usual=self._usual(source))
        except PageError as error:
            raise GetessError(f"The answer of {site_of(answer.url)} cannot be read: {error}.") from None
        return FormAnswer(source, answer.url, tuple(filter(self._is_allowed, results)))

    def _find(self, name: str, grammars: Grammars) -> tuple[SearchForm, Form]:
        site = min(filter(self._store.snapshot().has, site_spellings(name)), default=None)
        sources = self._sources.of_site(site, grammars) if site else self._sources.all(grammars)
        if found := next((pair for pair in sources if site or pair[0].id == name), None):
            return found
        if site:
            raise UnknownFormError(f"The stored pages of {site} have no search form that can be sent.")
        close = get_close_matches(name, [each for source, _ in sources for each in (source.id, source.site)], n=1)
        advice = f'Did you mean "{close[0]}"?' if close else "getess forms list shows those that it has."
        raise UnknownFormError(f'The store has no search form "{name}". {advice}')

    def _usual(self, source: SearchForm) -> Document | None:
        with suppress(PageError):
            return next((read_document(p) for p in self._store.pages(source.site) if p.url == source.url), None)
        return None

    def _out_of_bounds(self, url: str, only: str | None = None) -> str | None:
        if only not in (None, site_of(url)):
            return "it is another host, which --same-host rules out"
        return "the store was told to forget that site" if self._store.is_forgotten(site_of(url)) else None

    def _is_allowed(self, result: FormResult) -> bool:
        passage = Passage("", None, f"{result.title} {result.snippet}")
        return not (self._out_of_bounds(result.url) or any(search([passage], self._store.blocklist())))
