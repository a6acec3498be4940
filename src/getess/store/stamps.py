"""Tell which sites' facts may differ between two snapshots, without reading the sites."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from contextlib import suppress
from typing import TypeAlias

from pyoxigraph import Literal

from getess.store import vocabulary as v
from getess.store.nodes import site_node
from getess.store.snapshot import Snapshot

Stamps: TypeAlias = Mapping[str, Hashable]
"""By site. None where nothing tells that it is the same: in memory, and where its pages are not kept."""


def site_stamps(snapshot: Snapshot) -> Stamps:
    """Facts change by a write that makes a new archive, by a correction, or by an exclusion, which rebuilds."""
    database, archives, states = snapshot.database, dict[object, Hashable](), defaultdict[object, set[object]](set)
    folder = snapshot.path and snapshot.path.parent.parent
    for note in database.quads_for_pattern(None, v.ARCHIVE, None, v.ARCHIVES):
        with suppress(OSError):
            if folder and isinstance(name := note.object, Literal):
                # Its name comes again when a store is deleted and made anew.
                archives[note.subject] = name.value, (folder / name.value).stat().st_mtime_ns
    for link in database.quads_for_pattern(None, v.CORRECTS, None, v.LEDGER):
        states[link.object].update(q.object for q in database.quads_for_pattern(link.subject, v.STATE, None, v.LEDGER))
    return {
        name: (snapshot.rebuilt, archives[node], hash(frozenset(states.get(node, ())))) if node in archives else None
        for name in snapshot.site_names()
        for node in [site_node(name)]
    }


def unchanged(before: Stamps, after: Stamps) -> set[str]:
    return {name for name, stamp in after.items() if stamp is not None and before.get(name) == stamp}
