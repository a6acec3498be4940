"""What a store holds of some sites, people and addresses, and the write that removes it."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from pyoxigraph import Literal, NamedNode, Store

from getess.errors import GetessError
from getess.gather.page import Page
from getess.gather.urls import site_spellings
from getess.store import vocabulary as v
from getess.store.batch import Batch
from getess.store.blocklist import BY_NAME, Blocklist
from getess.store.from_rdf import read_site
from getess.store.ledger import Entry, entries_with, is_a, read_entry
from getess.store.nodes import string
from getess.store.phrases import Key
from getess.store.search import Find, archive_passages, entry_passage, search, site_passages
from getess.store.snapshot import Snapshot
from getess.store.sought import address_keys, person_keys

FORGOTTEN = "forgotten"
"""The outcome of a row of the user's list."""
_KEPT_OF_A_ROW = (v.TYPE, v.INPUT_NUMBER, v.INPUT_LIST, v.INPUT_LINE)


@dataclass(frozen=True, slots=True)
class Request:
    sites: Sequence[str]
    phrases: dict[str, set[Key]]
    """The spellings of each person and address, by what the user wrote."""

    @classmethod
    def of(cls, sites: Iterable[str], people: Iterable[str], addresses: Iterable[str]) -> "Request":
        """Raises GetessError for one that is empty, or would match too much."""
        sites, people, addresses = ([x] if isinstance(x, str) else list(x) for x in (sites, people, addresses))
        if not (sites or people or addresses):
            raise GetessError("Name a site, a person or an address.")
        if not all(site.strip() for site in sites):
            raise GetessError("The name of a site is empty.")
        phrases = {name: person_keys(name) for name in people} | {text: address_keys(text) for text in addresses}
        return cls(sites, phrases)


@dataclass(frozen=True, slots=True)
class Held:
    """What a store has of one site."""

    site: str | None
    """None for the rows of a list that name no site."""
    aliases: tuple[str, ...]
    facts: int
    pages: int
    archived_pages: int
    changes: int
    inputs: int
    corrections: int
    finds: tuple[Find, ...]
    """Where it names the people and addresses."""


@dataclass(frozen=True, slots=True)
class Forgetting:
    held: tuple[Held, ...]
    unknown_sites: tuple[str, ...]
    """Those that were named, and of which the store has nothing."""
    still_read: bool = False
    """A reader has an older snapshot open, whose files stay until the first write after it is done."""


def forget(
    request: Request, batch: Batch, snapshot: Snapshot, pages: Callable[[str], Sequence[Page]]
) -> tuple[Batch, Forgetting]:
    """Fills an empty batch."""
    database, stored = snapshot.database, set(snapshot.site_names())
    blocklist = batch.blocklist.salted()
    sought = Blocklist(blocklist.salt).with_phrases(request.phrases.values())
    causes: dict[str, set[str]] = defaultdict(set)
    finds: dict[str | None, list[Find]] = defaultdict(list)
    unknown, loose = [], []

    for typed in request.sites:
        spellings = {typed} if typed in stored else site_spellings(typed)
        known = {name for name in spellings if name in stored or any(entries_of(database, [name]))}
        unknown += [] if known else [typed]
        for name in known:
            causes[name].add(BY_NAME)
    for name in sorted(stored) if request.phrases else ():
        passages = chain(site_passages(read_site(database, name)), archive_passages(pages(name)))
        for find, found in search(passages, sought):
            finds[name].append(find)
            causes[name] |= found
    for entry in _all_entries(database) if request.phrases else ():
        for find, found in search([entry_passage(entry)], sought):
            finds[site := entry.text(v.SITE)].append(find)
            if site is None:
                loose.append(entry)
            else:
                causes[site] |= found

    groups = _grouped(database, causes)
    held = [_held(snapshot, names, stored, pages, finds) for names in groups]
    if loose := list({entry.node: entry for entry in loose}.values()):
        held.append(Held(None, (), 0, 0, 0, *_counts(loose), tuple(finds[None])))
    blocked = [(names, set[str]().union(*(causes[name] for name in names))) for names in groups]
    blocked += [(site_spellings(typed), {BY_NAME}) for typed in unknown]
    every_name = set[str]().union(*groups)
    batch = replace(
        batch,
        blocklist=blocklist.with_phrases(request.phrases.values()).with_sites(blocked),
        entries=[without_trace(entry) for entry in (*entries_of(database, every_name), *loose)],
        removed=sorted(every_name & stored),
        thorough=True,
    )
    return batch, Forgetting(tuple(sorted(held, key=lambda one: one.site or "")), tuple(unknown))


def allow(request: Request, blocklist: Blocklist) -> tuple[Blocklist, list[str]]:
    """With what was asked for and is not on the list."""
    unknown = [name for name in request.sites if not any(map(blocklist.has_site, site_spellings(name)))]
    unknown += [text for text, keys in request.phrases.items() if blocklist.without_phrase(keys) == blocklist]
    for name in request.sites:
        blocklist = blocklist.without_site(site_spellings(name))
    for keys in request.phrases.values():
        blocklist = blocklist.without_phrase(keys)
    return blocklist, unknown


def names_of(database: Store, name: str, new_entries: Iterable[Entry] = ()) -> set[str]:
    """All names of a site: its own, its aliases, and those of the rows that led to it."""
    new_visits = [{*e.texts(v.SITE), *e.texts(v.ALIAS)} for e in new_entries if is_a(e, v.VISIT)]
    names, pending = set[str](), {name}
    while pending:
        names |= pending
        entries = list(entries_of(database, pending))
        visits = [read_entry(database, NamedNode(node)) for entry in entries for node in entry.texts(v.INPUT_VISIT)]
        found = {text for entry in entries + visits for key in (v.SITE, v.ALIAS) for text in entry.texts(key)}
        pending = found.union(*(others for others in new_visits if others & names)) - names
    return names


def entries_of(database: Store, names: Collection[str]) -> Iterator[Entry]:
    found = {e.node: e for n in names for key in (v.SITE, v.ALIAS) for e in entries_with(database, key, string(n))}
    rows = (entries_with(database, v.INPUT_VISIT, node) for node, entry in found.items() if is_a(entry, v.VISIT))
    yield from (found | {row.node: row for row in chain.from_iterable(rows)}).values()


def without_trace(entry: Entry) -> Entry:
    """No row of the user's list vanishes, but only its place in the list is left."""
    if not is_a(entry, v.INPUT):
        return Entry(entry.node)
    kept = ((key, value) for key, value in entry.statements if key in _KEPT_OF_A_ROW)
    return Entry(entry.node, (*kept, (v.OUTCOME, Literal(FORGOTTEN))))


def _all_entries(database: Store) -> Iterator[Entry]:
    nodes = dict.fromkeys(quad.subject for quad in database.quads_for_pattern(None, None, None, v.LEDGER))
    return (read_entry(database, node) for node in nodes if isinstance(node, NamedNode))


def _grouped(database: Store, names: Iterable[str]) -> list[set[str]]:
    groups, seen = [], set[str]()
    for name in sorted(names):
        if name not in seen:
            groups.append(names_of(database, name))
            seen |= groups[-1]
    return groups


def _held(
    snapshot: Snapshot,
    names: set[str],
    stored: set[str],
    pages: Callable[[str], Sequence[Page]],
    finds: dict[str | None, list[Find]],
) -> Held:
    sites = [read_site(snapshot.database, name) for name in names & stored]
    entries = list(entries_of(snapshot.database, names))
    visited = {name for entry in entries if is_a(entry, v.VISIT) for name in entry.texts(v.SITE)}
    own = min(names & stored or visited or names)
    return Held(
        own,
        tuple(sorted(names - {own})),
        sum(len(thing.facts) for site in sites for thing in site.things),
        sum(len(site.pages) for site in sites),
        sum(len(pages(site.name)) for site in sites),
        *_counts(entries),
        tuple(dict.fromkeys(find for name in sorted(names) for find in finds.get(name, ()))),
    )


def _counts(entries: Sequence[Entry]) -> tuple[int, int, int]:
    changes, rows, corrections = (sum(is_a(e, kind) for e in entries) for kind in (v.CHANGE, v.INPUT, v.CORRECTION))
    return changes, rows, corrections
