"""The one place where corrections meet what was read: every write passes here, under the lock."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from pyoxigraph import Store

from getess.abstracts.model import Site
from getess.store import vocabulary as v
from getess.store.batch import Batch, Revision, SiteUpdate
from getess.store.corrections.apply import applied
from getess.store.corrections.as_read import entries_for, stored_site, without_corrections
from getess.store.corrections.entries import corrected_sites, entry_of, has_corrections, record_of, records_of
from getess.store.corrections.model import Record
from getess.store.corrections.privacy import redacted
from getess.store.ledger import Entry, is_a, read_entry
from getess.store.snapshot import Snapshot


def with_corrections(batch: Batch, offered: Sequence[SiteUpdate], snapshot: Snapshot, *, excludes_more: bool) -> Batch:
    """The batch has passed the policy. `offered` are its sites as they were before that."""
    database, policy = snapshot.database, batch.policy
    if not (has_corrections(database) or any(is_a(entry, v.CORRECTION) for entry in batch.entries)):
        return batch
    edits, updates = _edits(batch, database), {update.site.name: update for update in batch.updates}
    whole = {update.site.name: update.site for update in offered}
    entries, revisions = list(batch.entries), []
    for name in sorted({*edits, *updates, *batch.removed, *(corrected_sites(database) if excludes_more else ())}):
        stored = {record.node: record for record in records_of(database, name)}
        if not (stored or name in edits):
            continue
        edited = {entry.node: record_of(entry) if entry.statements else None for entry in edits.get(name, ())}
        records: list[Record] = list(filter(None, (stored | edited).values()))
        stays = name not in updates and name not in batch.removed and snapshot.has(name)
        before = stored_site(snapshot, name) if stays else None
        read = without_corrections(before, database) if before else Site(name, (), (), ())
        if policy.excluded:
            read, records = redacted(records, whole.get(name, read), policy.cover)
        read = updates[name].site if name in updates else read
        result = applied(read, records)
        entries += [*map(Entry, stored | edited), *map(entry_of, result.records)]
        entries += entries_for(database, read, result.site)
        if name in updates:
            updates[name] = replace(updates[name], site=result.site)
        elif stays:
            revisions.append(Revision(result.site, (), None if excludes_more else before))
    return replace(batch, updates=list(updates.values()), entries=entries, revisions=chain(batch.revisions, revisions))


def _edits(batch: Batch, database: Store) -> dict[str, list[Entry]]:
    """The entries that add, replace or remove a correction, by site."""
    found = defaultdict(list)
    for entry in batch.entries:
        if is_a(telling := entry if entry.statements else read_entry(database, entry.node), v.CORRECTION):
            found[telling.text(v.SITE) or ""].append(entry)
    return dict(found)
