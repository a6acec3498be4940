"""Holding a write to the store's policy and its list of what is forgotten."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from itertools import chain

from pyoxigraph import DefaultGraph, Literal, NamedNode, Store

from getess.abstracts.model import Site
from getess.store import vocabulary as v
from getess.store.batch import Batch, Revision, SiteUpdate
from getess.store.blocklist import BY_NAME
from getess.store.corrections.as_read import site_as_read
from getess.store.exclusions import Cover
from getess.store.forgetting import entries_of, names_of, without_trace
from getess.store.ledger import Entry, entries_with, is_a
from getess.store.masks import Mask
from getess.store.nodes import iri, string
from getess.store.policy import Policy, is_within
from getess.store.redaction import Redaction
from getess.store.search import Passage, archive_passages, entry_passage, search, site_passages
from getess.store.snapshot import Snapshot


def without_the_forgotten(batch: Batch, snapshot: Snapshot) -> tuple[Batch, list[str]]:
    """With the names of the sites that it refuses. One that names a forgotten person joins the list.

    A stored site that has come to name one stays as it was: only `forget`, which has a dry run, removes facts.
    """
    blocklist, database = batch.blocklist, snapshot.database
    causes: dict[str, set[str]] = defaultdict(set)

    def is_blocked(names: Collection[str], passages: Iterable[Passage]) -> bool:
        if any(map(blocklist.has_site, names)):
            found = {BY_NAME} if not all(map(blocklist.has_site, names)) else set()
        elif not (found := next((why for _, why in search(passages, blocklist)), set())):
            return False
        for name in names:
            causes[name] |= found
        return True

    for update in batch.updates:
        is_blocked([update.site.name], chain(site_passages(update.site), archive_passages(update.pages)))
    struck = {
        entry.node
        for entry in batch.entries
        if is_blocked(entry.texts(v.SITE) + entry.texts(v.ALIAS), map(entry_passage, [entry]))
    }
    sites = {name: names_of(database, name, batch.entries) for name, found in causes.items() if found}
    refused = set(causes).union(*sites.values())
    struck |= {entry.node for entry in batch.entries if refused.intersection(entry.texts(v.SITE))}
    visits = {node.value for node in struck}
    struck |= {entry.node for entry in batch.entries if visits.intersection(entry.texts(v.INPUT_VISIT))}

    stored = set(snapshot.site_names()) if sites else set()
    new = {name: names for name, names in sites.items() if stored.isdisjoint(names)}
    earlier = entries_of(database, set[str]().union(*new.values()))
    entries = [*map(without_trace, earlier), *(without_trace(e) if e.node in struck else e for e in batch.entries)]
    allowed = replace(
        batch,
        blocklist=blocklist.with_sites((names, causes[name]) for name, names in new.items()),
        updates=[update for update in batch.updates if update.site.name not in refused],
        entries=entries,
    )
    offered = {update.site.name for update in batch.updates}
    offered.update(name for entry in batch.entries if is_a(entry, v.VISIT) for name in entry.texts(v.SITE))
    return allowed, sorted(offered & refused)


def within_policy(batch: Batch, database: Store, has_pages: Callable[[str], bool]) -> Batch:
    policy = batch.policy
    changes = defaultdict(list)
    for entry in batch.entries:
        if is_a(entry, v.CHANGE):
            changes[entry.text(v.SITE) or ""].append(entry)
    sites = {update.site.name: update.site for update in batch.updates}
    redacted = [
        revised
        for name, history in (changes.items() if policy.excluded else ())
        for revised in _redacted(history, sites.get(name) or site_as_read(database, name), policy.cover)
    ]
    entries = [_in_time(entry, policy) for entry in (*batch.entries, *redacted)]
    return replace(
        batch,
        updates=[_update(update, policy) for update in batch.updates],
        entries=[*_old_changes(database, policy), *entries],
        expired=[name for name in _old_sites(database, policy) if name not in sites and has_pages(name)],
    )


def revisions(snapshot: Snapshot, cover: Cover) -> Iterator[Revision]:
    """What a new exclusion makes of the stored sites and their history."""
    database, stored = snapshot.database, set(snapshot.site_names())
    changes = database.quads_for_pattern(None, v.SITE, None, v.LEDGER)
    for name in sorted(stored | {quad.object.value for quad in changes if isinstance(quad.object, Literal)}):
        site = site_as_read(database, name)
        history = [entry for entry in entries_with(database, v.SITE, string(name)) if is_a(entry, v.CHANGE)]
        less = Redaction(site, cover).site()
        yield Revision(
            less if name in stored and less != site else None, list(_redacted(history, site, cover, is_old=True))
        )


def _update(update: SiteUpdate, policy: Policy) -> SiteUpdate:
    keeps = policy.keeps_pages_from(page.fetched_at for page in update.site.pages)
    return SiteUpdate(policy.apply(update.site), update.pages if keeps else ())


def _redacted(history: list[Entry], site: Site, cover: Cover, *, is_old: bool = False) -> Iterator[Entry]:
    """What takes the place of those changes that tell of an excluded value.

    Changes from before the exclusion may have one that the site has long since lost, amid the description of a thing.
    """
    if not history:
        return

    def values(entry: Entry) -> list[str]:
        return entry.texts(v.OLD_VALUE) + entry.texts(v.NEW_VALUE)

    def is_of_a_class(entry: Entry) -> bool:
        return not cover.classes.isdisjoint(entry.texts(v.CHANGED_CLASS))

    excluded = [e for e in history if is_of_a_class(e) or cover.properties.intersection(e.texts(v.CHANGED_PROPERTY))]
    former = {value for entry in excluded for value in values(entry)}
    former |= {name for entry in excluded if is_of_a_class(entry) for name in entry.texts(v.CHANGED_NAME)}
    redaction, nodes = Redaction(site, cover, former), {entry.node for entry in excluded}
    copies = Mask(former | redaction.values)
    for entry in history:
        mask = copies if cover.supers.intersection(entry.texts(v.CHANGED_PROPERTY)) else redaction.everywhere
        is_gone = redaction.gone.intersection(entry.texts(v.CHANGED_THING))
        describes = is_old and cover.wholes.intersection(
            entry.texts(v.CHANGED_PROPERTY) or entry.texts(v.CHANGED_CLASS)
        )
        if entry.node in nodes or is_gone or describes or any(map(mask.occurs_in, values(entry))):
            yield Entry(entry.node)
        elif (masked := _masked(entry, redaction, redaction.former_iri if is_old else redaction.iri)) != entry:
            yield masked


def _masked(entry: Entry, redaction: Redaction, rename: Callable[[str], str]) -> Entry:
    def value_of(key: NamedNode, value: NamedNode | Literal) -> NamedNode | Literal:
        if key == v.CHANGED_THING:
            return (iri if isinstance(value, NamedNode) else string)(rename(value.value))
        return string(redaction.everywhere.apply(value.value)) if key == v.CHANGED_NAME else value

    statements = [(key, value_of(key, value)) for key, value in entry.statements]
    return Entry(entry.node, tuple(said for said in statements if said[0] != v.CHANGED_NAME or redaction.keeps_names))


def _in_time(entry: Entry, policy: Policy) -> Entry:
    if not is_a(entry, v.CHANGE):
        return entry
    keeps = policy.keep_history and all(is_within(policy.keep_history, _time(t)) for t in entry.texts(v.CHANGED_AT))
    return entry if keeps else Entry(entry.node)


def _old_changes(database: Store, policy: Policy) -> Iterator[Entry]:
    for quad in database.quads_for_pattern(None, v.CHANGED_AT, None, v.LEDGER) if policy.limits_history else ():
        is_old = isinstance(quad.object, Literal) and not is_within(policy.keep_history, _time(quad.object.value))
        if is_old and isinstance(quad.subject, NamedNode):
            yield Entry(quad.subject)


def _old_sites(database: Store, policy: Policy) -> set[str]:
    pages = database.quads_for_pattern(None, v.FETCHED_AT, None, DefaultGraph()) if policy.limits_pages else ()
    # A page's node begins with its site's, so one page of each site is enough to look up.
    old = {
        str(page.subject).partition("#")[0]: page.subject
        for page in pages
        if isinstance(page.object, Literal) and not is_within(policy.keep_pages, _time(page.object.value))
    }
    names = (quad.object for node in old.values() for quad in database.quads_for_pattern(node, v.SITE, None))
    return {name.value for name in names if isinstance(name, Literal)}


def _time(text: str) -> datetime:
    time = datetime.fromisoformat(text)
    return time if time.tzinfo else time.replace(tzinfo=UTC)
