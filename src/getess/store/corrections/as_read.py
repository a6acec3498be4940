"""What was read, where corrections have changed it. The ledger has one entry for each such thing."""

from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import quote
from weakref import WeakKeyDictionary

from pyoxigraph import Store

from getess.abstracts.model import Site
from getess.knowledge.terms import DEFAULT_BASE_IRI
from getess.store import vocabulary as v
from getess.store.corrections.entries import decoded, encoded
from getess.store.corrections.locate import base_of
from getess.store.corrections.model import is_a_correction
from getess.store.from_rdf import read_site
from getess.store.ledger import Entry, entries_with, entry_node
from getess.store.nodes import site_node, string
from getess.store.snapshot import Snapshot

_LAST_READ: WeakKeyDictionary[Snapshot, Site] = WeakKeyDictionary()


def stored_site(snapshot: Snapshot, name: str) -> Site:
    """Making a correction needs its site, and then writing it does. Reading that is most of the work of each."""
    if not (site := _LAST_READ.get(snapshot)) or site.name != name:
        site = _LAST_READ[snapshot] = read_site(snapshot.database, name)
    return site


def site_as_read(database: Store, name: str) -> Site:
    return without_corrections(read_site(database, name), database)


def base_iri_of(snapshot: Snapshot, name: str) -> str:
    """The one that a site was written with. Only a crawl remembers it otherwise."""
    base = base_of(without_corrections(stored_site(snapshot, name), snapshot.database))
    return base.removesuffix(f"{quote(name, safe=':')}/") or DEFAULT_BASE_IRI


def without_corrections(site: Site, database: Store) -> Site:
    if not (entries := list(_stored(database, site.name))):
        return site
    things, heads = {thing.iri: thing for thing in site.things}, set(site.abstracts)
    for iri, thing, is_head in map(decoded, entries):
        things[iri] = thing
        heads |= {iri} if is_head else set()
    return replace(
        site,
        things=tuple(things[iri] for iri in sorted(things) if things[iri]),
        abstracts=tuple(sorted(heads)),
        dropped=tuple(evidence for evidence in site.dropped if not is_a_correction(evidence)),
    )


def entries_for(database: Store, read: Site, corrected: Site) -> Iterator[Entry]:
    """They take the place of those that the site has."""
    yield from (Entry(entry.node) for entry in _stored(database, read.name))
    before, after = ({thing.iri: thing for thing in site.things} for site in (read, corrected))
    for iri in before.keys() | after.keys():
        if before.get(iri) != after.get(iri):
            state = encoded((iri, before.get(iri), iri in read.abstracts))
            said = (v.TYPE, v.AS_READ), (v.SITE, string(read.name)), (v.READ_OF, site_node(read.name)), (v.STATE, state)
            yield Entry(entry_node("read", read.name, iri), said)


def _stored(database: Store, name: str) -> Iterator[Entry]:
    return entries_with(database, v.READ_OF, site_node(name))
