"""What changed between two readings of a site, in words that outlast the things they speak of."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import astuple, dataclass
from datetime import date, datetime, time

from getess.abstracts.model import Ref, Site, Thing, Value
from getess.knowledge import terms
from getess.knowledge.ontology import Ontology
from getess.store import vocabulary as v
from getess.store.ledger import Entry, entry_node
from getess.store.nodes import iri, iso, moment, string, term

_UNTOLD = (terms.TYPE, terms.SOURCE)


@dataclass(frozen=True, slots=True)
class Change:
    thing: str
    concept: str
    name: str | None
    property: str | None = None
    """None where the whole thing came or went."""
    old: str | None = None
    new: str | None = None

    def entry(self, site: str, at: datetime) -> Entry:
        kind = "added" if self.old is None else "removed" if self.new is None else "changed"
        texts = ((v.CHANGED_NAME, self.name), (v.OLD_VALUE, self.old), (v.NEW_VALUE, self.new))
        iris = ((v.CHANGED_THING, self.thing), (v.CHANGED_CLASS, self.concept), (v.CHANGED_PROPERTY, self.property))
        return Entry(
            entry_node("change", site, at.isoformat(), *astuple(self)),
            (
                (v.TYPE, v.CHANGE),
                (v.SITE, string(site)),
                (v.CHANGED_AT, moment(at.replace(microsecond=0))),
                (v.CHANGE_KIND, string(kind)),
                *((key, string(text)) for key, text in texts if text),
                *((key, iri(text)) for key, text in iris if text),
            ),
        )


def changes_between(old: Site, new: Site, ontology: Ontology) -> Iterator[Change]:
    """A part that came or went shows as a value of its whole."""
    before, after = _Things(old, ontology), _Things(new, ontology)
    for head in sorted(before.heads - after.by_iri.keys()):
        yield Change(head, before.by_iri[head].classes[0], before.name(head), old=before.summary(head))
    for head in sorted(after.heads - before.by_iri.keys()):
        yield Change(head, after.by_iri[head].classes[0], after.name(head), new=after.summary(head))
    guesses = {prop.doubtful or "" for prop in ontology.properties.values()}
    for thing in sorted(before.by_iri.keys() & after.by_iri.keys()):
        was, now = before.values(thing), after.values(thing)
        differences = {prop: (was[prop] - now[prop], now[prop] - was[prop]) for prop in sorted({*was, *now} - guesses)}
        for prop, (lost, won) in differences.items():
            # A new managing director is a new representative too.
            for lower in (one for one in differences if one in ontology.properties):
                if prop in (*ontology.properties[lower].supers, *ontology.aliases.get(lower, ())):
                    lost, won = lost - differences[lower][0], won - differences[lower][1]
            olds, news = {before.text(value) for value in lost}, {after.text(value) for value in won}
            # A name that is only more or less sure than before has not changed on the page.
            doubtful = (ontology.properties[prop].doubtful if prop in ontology.properties else None) or ""
            olds, news = (
                olds - news - set(map(after.text, now[doubtful])),
                news - olds - set(map(before.text, was[doubtful])),
            )
            pairs: list[tuple[str | None, str | None]] = [(one, None) for one in olds] + [(None, one) for one in news]
            for pair in [(*olds, *news)] if len(olds) == len(news) == 1 else pairs:
                yield Change(thing, after.by_iri[thing].classes[0], after.name(thing), prop, *pair)


class _Things:
    def __init__(self, site: Site, ontology: Ontology) -> None:
        self.by_iri: Mapping[str, Thing] = {thing.iri: thing for thing in site.things}
        self.heads, self._ontology = set(site.abstracts) & self.by_iri.keys(), ontology

    def values(self, thing: str) -> defaultdict[str, set[Value]]:
        found = defaultdict[str, set[Value]](set)
        for fact in (fact for fact in self.by_iri[thing].facts if fact.property not in _UNTOLD):
            found[fact.property].add(fact.value)
        return found

    def name(self, thing: str) -> str | None:
        return min(map(str, self.values(thing)[terms.NAME]), default=None)

    def summary(self, thing: str) -> str:
        """A record's name and its anchor, such as its date."""
        concept, values = self._ontology.concepts.get(self.by_iri[thing].classes[0]), self.values(thing)
        anchor = values[concept.anchor] if concept and concept.anchor else set()
        return ", ".join(dict.fromkeys(filter(None, (self.name(thing), *sorted(map(self.text, anchor))))))

    def text(self, value: Value) -> str:
        if not isinstance(value, Ref):
            return iso(value) if isinstance(value, date | time) else term(value).value
        if value.iri not in self.by_iri:
            return terms.local_name(value.iri) if value.iri.startswith((terms.SCHEMA, terms.PROJECT)) else value.iri
        values = self.values(value.iri)
        plain = (one for prop in sorted(values) for one in sorted(values[prop], key=str) if not isinstance(one, Ref))
        return self.name(value.iri) or " ".join(map(self.text, plain)) or terms.local_name(value.iri)
