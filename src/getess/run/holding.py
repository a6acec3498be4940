"""Setting a store's policy before a run."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import TypedDict, Unpack

from getess.knowledge.domains import find_domains
from getess.knowledge.plural import counted
from getess.store.embedded import EmbeddedStore

STILL_READ = (
    "Another process still reads an older snapshot, so its files stay for now. "
    "getess serve removes them within moments; after any other process, the next write does."
)


class Holding(TypedDict, total=False):
    exclude: Iterable[str]
    include: Iterable[str]
    keep_pages: timedelta | str | None
    keep_history: timedelta | str | None


def hold(store: EmbeddedStore, domains: Sequence[str], **holding: Unpack[Holding]) -> list[str]:
    """Gives what the user must be warned of."""
    old = store.policy()
    new = store.hold(domains=find_domains(domains), **holding)
    warnings = [new.warning] if new.warning and store.path and (holding.get("exclude") or new != old) else []
    if new.is_stricter_than(old) and (others := store.written_elsewhere()):
        warnings.append(
            f"Other machines wrote {counted(len(others), 'site')} to the service. "
            "Each applies the new policy to its own at its next write, such as getess hold."
        )
    if restored := store.restore_published():
        warnings.append(f"The target graph lacked {counted(restored, 'site')}, now restored from the service's copies.")
    return warnings + [STILL_READ] * (new.is_stricter_than(old) and store.is_still_read())
