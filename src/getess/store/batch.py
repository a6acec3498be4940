"""One write to a store."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from pyoxigraph import Store

from getess.abstracts.model import Site
from getess.gather.page import Page
from getess.store.blocklist import Blocklist
from getess.store.ledger import Entry
from getess.store.policy import Policy

Files: TypeAlias = Mapping[str, bytes | None]
"""What a store keeps beside its database, by name. None removes one."""
Part: TypeAlias = Literal["only", "early", "last"]
"""Of a run's writes. An early one leaves to the last what takes longer the larger the store is."""


@dataclass(frozen=True, slots=True)
class SiteUpdate:
    site: Site
    pages: Sequence[Page]
    """All the pages that the site was merged from."""


@dataclass(frozen=True, slots=True)
class Revision:
    """A stored site with less in it, or with other corrections. Its archive stays."""

    site: Site | None
    entries: Sequence[Entry]
    before: Site | None = None
    """The site as it is stored, where little of it changes."""


@dataclass(frozen=True, slots=True)
class Batch:
    policy: Policy
    blocklist: Blocklist
    """These two are the store's from this write on."""
    updates: Sequence[SiteUpdate] = ()
    entries: Sequence[Entry] = ()
    removed: Sequence[str] = ()
    revisions: Iterable[Revision] = ()
    """They come first, and one at a time, since they may be of all sites."""
    expired: Sequence[str] = ()
    """The sites that lose their pages."""
    thorough: bool = False
    """Whether no trace of what goes may stay in the files."""
    amend: Callable[[Store], Files] | None = None
    """It comes last, changes the database as it then is, and gives the files that are published with it."""
    part: Part = "only"
