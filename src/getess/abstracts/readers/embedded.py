"""JSON-LD and microdata: a key is the property of that name, and its text passes through the property's grammar."""

from collections.abc import Iterator

from getess.abstracts.claims import Claim, value_claims, words_of
from getess.abstracts.parts import label_of
from getess.abstracts.readers.relations import relate
from getess.abstracts.reading import Reading
from getess.abstracts.subject import Subject
from getess.knowledge import terms
from getess.knowledge.ontology import Property, Use
from getess.language.mentions import find_mentions
from getess.structure.document import Item

WEIGHT = 0.85


def read_embedded(subject: Subject) -> Iterator[Claim]:
    weight = WEIGHT * subject.concept.trust.get(terms.MARKUP, 1)
    for reading, item in subject.items:
        for prop in subject.properties:
            given = [value for key in prop.markup_keys for value in item.at(key)]
            if given and prop.grammars and not prop.naming:
                yield from _values(prop, given, weight, reading, subject)
            elif prop.range:
                for value in given:
                    yield from _concepts(prop, value, weight, reading, subject)


def _values(
    prop: Property, given: list[str | Item], weight: float, reading: Reading, subject: Subject
) -> Iterator[Claim]:
    texts = [_flat(value) for value in given]
    for grammar in prop.grammars:
        kind = subject.knowledge.grammars[grammar].type
        for text in ["\n".join(texts)] if kind == "opening_hours" else texts if kind != "address" else ():
            for value in reading.scanner.in_text(grammar, text):
                evidence = reading.hidden_evidence(text, "markup", "markup", weight * value.weight)
                yield from value_claims(subject.node, prop, value, evidence, subject.ontology)


def _flat(value: str | Item) -> str:
    """An object as the line a person would write: its name, or its days and times."""
    if isinstance(value, str):
        return value
    days = [day.rpartition("/")[2] for day in value.texts("dayOfWeek")]
    times = "-".join(time[:5] for time in value.texts("opens") + value.texts("closes"))
    return f"{', '.join(days)} {times}" if days else " ".join(value.texts("name"))


def _concepts(prop: Property, given: str | Item, weight: float, reading: Reading, subject: Subject) -> Iterator[Claim]:
    text, ontology = _flat(given), subject.ontology
    denied = isinstance(given, Item) and any(said.lower().endswith("false") for said in given.texts("value"))
    found = [m for m in find_mentions(text, None, subject.knowledge) if m.use in (Use.CONCEPT, Use.AMBIGUOUS)]
    for mention in found:
        if ontology.is_a(mention.term, prop.range):
            concept = ontology.concepts[mention.term]
            named = terms.NAME in concept.key
            key = text.replace(mention.label, words_of(concept.iri)) if named else words_of(concept.iri)
            node = subject.node.part(concept.iri, words_of(prop.range or ""), key)
            evidence = reading.hidden_evidence(text, "markup", "markup", -weight if denied else weight)
            yield from relate(
                subject.node, node, text if named else label_of(concept, reading), evidence, reading, subject
            )
