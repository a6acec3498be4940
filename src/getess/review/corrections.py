"""Make, list, undo, export and import the corrections of a store."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from threading import RLock
from typing import cast, get_args

from getess.abstracts.model import Ref, Site, Thing
from getess.errors import GetessError
from getess.gather.urls import site_spellings
from getess.knowledge import terms
from getess.review.deciding import decide
from getess.review.importing import Compiled, Imported, by_site, compile_lines
from getess.review.statements import Subject
from getess.review.text_file import read_text, where, write_text
from getess.review.vocabulary import Vocabulary
from getess.store import lookup
from getess.store import vocabulary as v
from getess.store.batch import SiteUpdate
from getess.store.corrections.apply import applied
from getess.store.corrections.as_read import stored_site, without_corrections
from getess.store.corrections.entries import corrected_sites, entry_of, record_of, records_of
from getess.store.corrections.model import Action, Record, Said, Status
from getess.store.corrections.privacy import is_excluded
from getess.store.embedded import EmbeddedStore
from getess.store.ledger import Entry, read_entry
from getess.store.nodes import iri
from getess.store.snapshot import Snapshot

_EXCLUDED = "The store excludes such values. To lift that, see getess hold --include."
_FORGOTTEN = "It names a site, a person or an address that was forgotten. See getess forget --allow."
_IN_MEMORY = RLock()
"""A store in memory has no lock of its own."""


@dataclass(frozen=True, slots=True)
class Correction:
    id: str
    site: str
    thing: str | None
    """Its IRI; None while it is not found."""
    name: str
    class_: str
    action: Action
    property: str | None
    """None where the whole thing was judged."""
    value: str | None
    new: str | None
    status: Status
    made_at: datetime


def correct(
    store: EmbeddedStore,
    vocabulary: Vocabulary,
    thing: str,
    action: str,
    prop: str | None = None,
    value: str | None = None,
    new: str | None = None,
) -> Correction | None:
    """None where it only takes back the user's own addition."""
    if action not in get_args(Action):
        raise GetessError(f'There is no action "{action}". Choose from: {", ".join(get_args(Action))}.')
    with _writing(store):
        snapshot = store.snapshot()
        subject = _subject(snapshot, site_of(snapshot, thing), vocabulary)
        decision = decide(subject, _thing(subject.state.site, thing), cast(Action, action), prop, value, new)
        for record in decision.made:
            if cause := _refusal(store, record):
                raise GetessError(cause)
        replaced = {record.node for record in (*decision.dropped, *decision.made)}
        kept = [record for record in subject.state.records if record.node not in replaced]
        after = applied(subject.read, [*kept, *decision.made])
        if _names_the_forgotten(store, after.site):
            raise GetessError(_FORGOTTEN)
        _write(store, decision.made, [*decision.dropped, *_uprooted(kept, after.records)])
        stored = {record.node: record for record in records_of(store.snapshot().database, subject.read.name)}
    made = stored.get(decision.made[0].node) if decision.made else None
    return _shown(made) if made else None


def undo(store: EmbeddedStore, ids: Sequence[str]) -> list[str]:
    """Gives them, with those of the corrections about parts that they had made."""
    with _writing(store):
        snapshot = store.snapshot()
        database, found = snapshot.database, {id: find_record(snapshot, id) for id in ids}
        if unknown := [id for id, record in found.items() if not record]:
            raise GetessError(f'There is no correction "{unknown[0]}". See getess corrections list.')
        gone = list(filter(None, found.values()))
        for site in {record.site for record in gone if record.thing}:
            rest = [record for record in records_of(database, site) if record.id not in ids]
            gone += _uprooted(rest, applied(_as_read(snapshot, site), rest).records)
        _write(store, (), gone)
    return [record.id for record in gone]


def find_record(snapshot: Snapshot, id: str) -> Record | None:
    entry = read_entry(snapshot.database, iri(f"{terms.DEFAULT_BASE_IRI}#correction-{id}"))
    return record_of(entry) if entry.statements else None


def list_corrections(
    snapshot: Snapshot, *, sites: Sequence[str] = (), thing: str | None = None, status: str | None = None
) -> list[Correction]:
    """The newest first."""
    if status not in (None, *get_args(Status)):
        raise GetessError(f'There is no status "{status}". Choose from: {", ".join(get_args(Status))}.')
    records = (r for r in _records(snapshot, sites) if thing in (None, r.thing) and status in (None, r.status))
    return sorted(map(_shown, records), key=lambda one: (-one.made_at.timestamp(), one.site, one.name, one.id))


def export_corrections(snapshot: Snapshot, *, sites: Sequence[str] = ()) -> bytes:
    return write_text(_records(snapshot, sites), snapshot.prefixes).encode()


def import_corrections(
    store: EmbeddedStore, vocabulary: Vocabulary, data: bytes, name: str | None, *, replace: bool = False
) -> Imported:
    """All or nothing. `replace` removes the stored corrections that the file lacks."""
    lines = read_text(data, name, vocabulary.prefixes)
    with _writing(store):
        snapshot = store.snapshot()
        sites = by_site(lines, set(snapshot.site_names()))
        compiled = compile_lines(sites, name, lambda site: _subject(snapshot, site, vocabulary))
        causes = {one.line: cause for one in compiled if not one.is_stored and (cause := _refusal(store, one.record))}
        new = [one for one in compiled if not one.is_stored and one.line not in causes]
        causes |= dict.fromkeys(_completing_the_forgotten(store, new), _FORGOTTEN)
        new = [one for one in new if one.line not in causes]
        wanted = {one.record.node for one in compiled}
        rivals = records_of(snapshot.database) if replace else (rival for one in new for rival in one.rivals)
        gone = {record.node: record for record in rivals if record.node not in wanted}
        _write(store, [one.record for one in new], gone.values())
    left_out = tuple(f"{where(name, line)}: {cause}" for line, cause in sorted(causes.items()))
    return Imported(len(new), sum(one.is_stored for one in compiled), len(gone), left_out)


def is_a_thing(snapshot: Snapshot, name: str) -> bool:
    return any(snapshot.database.quads_for_pattern(iri(name), v.MOST_SPECIFIC_CLASS, None))


def site_of(snapshot: Snapshot, thing: str) -> str:
    if is_a_thing(snapshot, thing) and (site := lookup.text_of(snapshot.database, iri(thing), v.SITE)):
        return site
    raise GetessError(f'The store has no thing "{thing}". Give its IRI, as in the column id of a view.')


def _thing(site: Site, name: str) -> Thing:
    return next(thing for thing in site.things if thing.iri == iri(name).value)


def _subject(snapshot: Snapshot, site: str, vocabulary: Vocabulary) -> Subject:
    return Subject(_as_read(snapshot, site), records_of(snapshot.database, site), vocabulary)


def _uprooted(before: Sequence[Record], after: Sequence[Record]) -> list[Record]:
    """Those about a part that the user has just replaced. They must not pass to the one in its place."""
    places = {record.node: record.thing for record in after}
    return [record for record in before if record.thing and places[record.node] != record.thing]


def _as_read(snapshot: Snapshot, site: str) -> Site:
    return without_corrections(stored_site(snapshot, site), snapshot.database)


def _records(snapshot: Snapshot, sites: Sequence[str]) -> list[Record]:
    if not sites:
        return records_of(snapshot.database)
    known = corrected_sites(snapshot.database)
    names = {name for site in sites for name in {site, *site_spellings(site)} & known or snapshot.select([site])}
    return [record for name in sorted(names) for record in records_of(snapshot.database, name)]


def _refusal(store: EmbeddedStore, record: Record) -> str | None:
    if is_excluded(record, store.policy().cover):
        return _EXCLUDED
    return _FORGOTTEN if store.would_strike(entry_of(record)) else None


def _names_the_forgotten(store: EmbeddedStore, corrected: Site) -> bool:
    """An address may be put together from the user's street and the page's town."""
    return store.would_refuse(SiteUpdate(corrected, ()))


def _completing_the_forgotten(store: EmbeddedStore, new: Sequence[Compiled]) -> Iterator[int]:
    """The lines that name nothing forgotten by themselves, but do with the rest of their site."""
    snapshot = store.snapshot()
    for site, group in groupby(new if store.blocklist() else (), key=lambda one: one.record.site):
        lines, read = list(group), _as_read(snapshot, site)
        replaced = {rival.node for one in lines for rival in one.rivals}
        kept = [record for record in records_of(snapshot.database, site) if record.node not in replaced]
        if _names_the_forgotten(store, applied(read, [*kept, *(one.record for one in lines)]).site):
            for one in lines:
                if _names_the_forgotten(store, applied(read, [*kept, one.record]).site):
                    yield one.line
                else:
                    kept.append(one.record)


def _write(store: EmbeddedStore, made: Iterable[Record], dropped: Iterable[Record]) -> None:
    if entries := [*(Entry(record.node) for record in dropped), *map(entry_of, made)]:
        store.write((), (), entries=entries)


@contextmanager
def _writing(store: EmbeddedStore) -> Iterator[None]:
    with store.locked() if store.path else _IN_MEMORY:
        yield


def _shown(record: Record) -> Correction:
    def text(words: Said | None) -> str | None:
        return terms.local_name(words.iri) if isinstance(words, Ref) else words

    target = record.target
    named = next((mark.text for mark in target.marks if mark.property == terms.NAME), target.whole_path)
    return Correction(
        id=record.id,
        site=record.site,
        thing=record.thing,
        name=record.name or named,
        class_=target.concept,
        action=record.action,
        property=record.property_,
        value=text(record.value),
        new=text(record.new),
        status=record.status,
        made_at=record.made_at,
    )
