"""Corrections as entries of the ledger, so that they are written with the facts, and forgotten with their site."""

import json
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from typing import Any

from pyoxigraph import Literal, NamedNode, Store

from getess.abstracts.model import Evidence, Fact, Ref, Thing
from getess.store import vocabulary as v
from getess.store.corrections.model import Calendar, Effect, Mark, Part, Record, Target
from getess.store.ledger import Entry, entries_with, read_entry
from getess.store.nodes import site_node, string, term, value_of

_KIND = "@"
_CLASSES = {one.__name__: one for one in (Calendar, Effect, Evidence, Fact, Mark, Part, Record, Ref, Target, Thing)}
"""Stores hold their names and those of their fields. A new field needs a default."""


def entry_of(record: Record) -> Entry:
    said = (v.TYPE, v.CORRECTION), (v.SITE, string(record.site)), (v.CORRECTS, site_node(record.site))
    return Entry(record.node, (*said, (v.STATE, encoded(record))))


def record_of(entry: Entry) -> Record:
    record: Record = decoded(entry)
    return record


def records_of(database: Store, site: str | None = None) -> list[Record]:
    """Of one site, or of all."""
    key, value = (v.TYPE, v.CORRECTION) if site is None else (v.CORRECTS, site_node(site))
    return list(map(record_of, entries_with(database, key, value)))


def corrected_sites(database: Store) -> set[str]:
    """With those that the store does not have now."""
    one_of_each = {quad.object: quad.subject for quad in database.quads_for_pattern(None, v.CORRECTS, None, v.LEDGER)}
    nodes = (node for node in one_of_each.values() if isinstance(node, NamedNode))
    return {name for node in nodes for name in read_entry(database, node).texts(v.SITE)}


def has_corrections(database: Store) -> bool:
    return next(database.quads_for_pattern(None, v.TYPE, v.CORRECTION, v.LEDGER), None) is not None


def encoded(content: object) -> Literal:
    return string(json.dumps(content, default=_plain, ensure_ascii=False, separators=(",", ":")))


def decoded(entry: Entry) -> Any:
    return _frozen(json.loads(entry.text(v.STATE) or "null", object_hook=_typed))


def _plain(content: Any) -> dict[str, Any]:
    if is_dataclass(content):
        return {_KIND: type(content).__name__, **dict(_given(content))}
    literal = term(content)
    assert isinstance(literal, Literal)
    return {_KIND: literal.datatype.value, "value": literal.value}


def _given(content: Any) -> Iterator[tuple[str, Any]]:
    for field in fields(content):
        if (value := getattr(content, field.name)) != field.default:
            yield field.name, value


def _typed(content: dict[str, Any]) -> object:
    if (kind := content.pop(_KIND)) in _CLASSES:
        return _CLASSES[kind](**{name: _frozen(value) for name, value in content.items()})
    return value_of(Literal(content["value"], datatype=NamedNode(kind)))


def _frozen(content: Any) -> Any:
    return tuple(map(_frozen, content)) if isinstance(content, list) else content
