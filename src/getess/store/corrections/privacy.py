"""Corrections without what a store's policy excludes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from getess.abstracts.model import Site, Value
from getess.store.corrections.locate import base_of
from getess.store.corrections.model import Part, Record, Target, properties_in
from getess.store.corrections.wording import text_of
from getess.store.exclusions import Cover
from getess.store.masks import unspelled
from getess.store.redaction import Redaction


def is_excluded(record: Record, cover: Cover) -> bool:
    """Where it is about an excluded property or class, or its words may hold the value of one."""
    effect = record.effect
    named = {record.property_, *effect.writes[:1], *properties_in(effect.new), *(t.concept for t in record.target.line)}
    return not named.isdisjoint(cover.properties | cover.classes) or record.property_ in cover.wholes


def redacted(records: Sequence[Record], read: Site, cover: Cover) -> tuple[Site, list[Record]]:
    """The site and the corrections that stay. `read` still has the values, and so tells what must be masked."""
    gone = [record for record in records if is_excluded(record, cover)]
    redaction, base = Redaction(read, cover, _texts(gone)), base_of(read)
    things, telling = {thing.iri for thing in read.things}, cover.supers | cover.wholes

    def masked(target: Target) -> Target | None:
        iri = base + target.whole_path
        if iri in redaction.gone:
            return None
        owner = masked(target.owner) if target.owner else None
        path = "/".join(redaction.iri(iri).split("/")[-target.path.count("/") - 1 :])
        marks = tuple(
            replace(mark, text=redaction.everywhere.apply(mark.text))
            for mark in target.marks
            if mark.property not in cover.properties and (mark.role != "sign" or mark.property not in telling)
        )
        if iri not in things and len(marks) < len(target.marks):  # Its path was made from what is excluded.
            path = "/".join((*path.split("/")[:-1], unspelled(path)))
        return None if target.owner and not owner else Target(path, target.concept, marks, owner)

    def nameless(value: Value | Part | None) -> Value | Part | None:
        return redaction.people.apply(value) if isinstance(value, str) else value

    kept = []
    for record in records:
        words = [text_of(one, {}) for one in (record.value, record.effect.new) if one is not None]
        if record in gone or not (target := masked(record.target)):
            continue
        if isinstance(record.effect.new, Part) and any(map(redaction.people.occurs_in, words)):
            continue
        further = tuple(pair for pair in record.effect.further if pair[0] not in cover.properties)
        writes = tuple(prop for prop in record.effect.writes if prop not in cover.properties)
        effect = replace(record.effect, new=nameless(record.effect.new), further=further, writes=writes)
        value = redaction.everywhere.apply(record.value) if isinstance(record.value, str) else record.value
        new = redaction.people.apply(record.new) if isinstance(record.new, str) else record.new
        kept.append(replace(record, target=target, value=value, new=new, effect=effect))
    return redaction.site(), kept


def _texts(records: Sequence[Record]) -> Iterator[str]:
    """A value that only the user gave may stand in a page's text as well."""
    for record in records:
        if isinstance(record.effect.new, str | Part):
            yield text_of(record.effect.new, {})
