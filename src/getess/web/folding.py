"""The slow parts of making a view's rows. Another process runs them, and need not import the web framework for it."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from getess.store.catalogue import DomainEntry
from getess.store.embedded import EmbeddedStore
from getess.store.query import Query, Table
from getess.store.views import View, folded, naming, view_rows


def answered_rows(view: View, query: Query, kind: str, content: bytes) -> Table:
    with naming(view):
        return folded(view, query.result(kind, content))


def confident_rows(path: Path, domains: Mapping[str, DomainEntry], view: View, minimum: float) -> Table:
    leased = EmbeddedStore(path).snapshot()
    return view_rows(replace(leased, domains=domains), view.name, min_confidence=minimum)
