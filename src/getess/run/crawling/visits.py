"""What a store knows of each place that a crawl starts from."""

import json
from dataclasses import asdict, dataclass
from datetime import datetime

from pyoxigraph import Literal, NamedNode, Store

from getess.crawl.walked import Likeness, Start
from getess.gather.urls import page_key
from getess.gather.web.answer import Validators
from getess.run.crawling.recipe import Recipe
from getess.store import vocabulary as v
from getess.store.errors import StoreError
from getess.store.ledger import Entry, entries_with, entry_node
from getess.store.nodes import iri, moment, string

OK, PARKED, SCRIPT_SHELL, PENDING = "ok", "parked", "script shell", "pending"
"""The outcomes beside those of `Failure`."""
COLLAPSED, INCOMPLETE, REDIRECTED = "collapsed", "incomplete", "redirected"
"""The flags of a site that keeps facts which are no longer current."""

_STATE_VERSION = 1


@dataclass(frozen=True, slots=True)
class KnownPage:
    url: str
    checksum: str
    likeness: Likeness
    validators: Validators
    missing_since: str | None = None

    @property
    def key(self) -> str:
        return page_key(self.url)


@dataclass(frozen=True, slots=True)
class Visit:
    start: Start
    recipe: Recipe
    number: int
    """That of the first input which named it. Of two aliases, the earlier names the site."""
    site: str
    """That of its pages, after redirects."""
    due_since: str | None = None
    """The start of a run that took it on and has not finished it."""
    entered_by: str | None = None
    final_url: str | None = None
    attempted_at: str | None = None
    outcome: str = PENDING
    detail: str = ""
    was_reached: bool = False
    pages: tuple[KnownPage, ...] = ()
    """The first is the one that it began with."""
    points_to: str = ""
    edition: str = ""
    """Of the knowledge and the defaults with which they were read."""
    read_with: str = ""
    """A digest of the options alone."""
    verdict: str = PENDING
    """The outcome of that reading. It holds while they stay the same."""
    alias_of: str | None = None
    """The site that has the same pages. These are then not stored."""
    flag: str | None = None
    refused: str = ""
    """A digest of the pages whose yield collapsed, so that they are not read again."""
    redirected_at: str | None = None
    """When it was first seen to lead to another party's site."""

    def is_like(self, other: "Visit") -> bool:
        """Both walk the same pages."""
        mine, theirs = ([page.key for page in visit.pages[:1]] for visit in (self, other))
        return self.start.path == other.start.path and mine == theirs

    @property
    def shown_site(self) -> str:
        return self.alias_of or self.site

    def entry(self) -> Entry:
        state = json.dumps({"version": _STATE_VERSION, **asdict(self)}, separators=(",", ":"))
        aliases = {self.start.site, self.site} - {self.shown_site}
        statements: list[tuple[NamedNode, NamedNode | Literal | None]] = [
            (v.TYPE, v.VISIT),
            (v.SITE, string(self.shown_site)),
            (v.STATE, Literal(state)),
            (v.OUTCOME, string(self.outcome)),
            (v.NOTE, string(self.detail) if self.detail else None),
            (v.FLAG, string(self.flag) if self.flag else None),
            (v.FINAL_URL, iri(self.final_url) if self.final_url else None),
            (
                v.LAST_ATTEMPT,
                moment(datetime.fromisoformat(self.attempted_at).replace(microsecond=0)) if self.attempted_at else None,
            ),
            *((v.ALIAS, string(name)) for name in sorted(aliases)),
        ]
        return Entry(visit_node(self.start), tuple((key, value) for key, value in statements if value is not None))


def visit_node(start: Start) -> NamedNode:
    return entry_node("visit", start.key)


def read_visits(database: Store) -> dict[str, Visit]:
    """By the key of their start, in the order of the inputs."""
    visits = (_visit(entry.text(v.STATE) or "") for entry in entries_with(database, v.TYPE, v.VISIT))
    return {visit.start.key: visit for visit in sorted(visits, key=lambda visit: visit.number)}


def _visit(text: str) -> Visit:
    state = json.loads(text)
    if state.pop("version") > _STATE_VERSION:
        raise StoreError("A newer getess has crawled into this store. Upgrade getess.")
    pages = (
        KnownPage(**page | {"likeness": Likeness(**page["likeness"]), "validators": Validators(**page["validators"])})
        for page in state["pages"]
    )
    start = Start(tuple(state["start"]["urls"]), state["start"]["path"])
    return Visit(**state | {"start": start, "recipe": Recipe.of(state["recipe"]), "pages": tuple(pages)})
