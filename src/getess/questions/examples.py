"""Questions that a store can answer, worded from its ontology and its values."""

from collections.abc import Iterator
from itertools import chain, zip_longest

from getess.questions.answer import Asker
from getess.questions.shapes import CURRENCY, Holds, Route, Shape
from getess.questions.words import Role
from getess.store.query import Table

MAX_EXAMPLES = 6
MAX_NAME_LENGTH = 30
SAMPLE_SIZE = 2000


def example_questions(asker: Asker, language: str) -> list[str]:
    """Each is understood in full, and gives rows."""
    shapes = (shape for shape in asker.vocabulary.shapes if asker.values.has(shape.concept.iri))
    found = []
    for question in filter(None, chain(*zip_longest(*(_about(shape, asker, language) for shape in shapes)))):
        reading = asker.read(question)
        if reading.plan and not reading.unknown and asker.count(reading.plan):
            found.append(question[0].upper() + question[1:])
        if len(found) == MAX_EXAMPLES:
            break
    return found


def _about(shape: Shape, asker: Asker, language: str) -> Iterator[str]:
    vocabulary = asker.vocabulary

    def word(role: Role) -> str:
        return vocabulary.wording.word_for(role, language)

    def commonest(route: Route, more: str = "") -> Iterator[str]:
        path = "/".join(f"<{step.iri}>" for step in route.steps) + more
        sample = f"SELECT ?value {{ ?id a <{shape.concept.iri}> ; {path} ?value }} LIMIT {SAMPLE_SIZE}"
        table = asker.snapshot.query(
            f"SELECT ?value {{ {sample} }} GROUP BY ?value ORDER BY DESC(COUNT(*)) ?value LIMIT 20"
        )
        assert isinstance(table, Table)
        return (str(row["value"]) for row in table.rows)

    if not (things := vocabulary.label(shape.concept.iri, language, plural=True)):
        return
    for route in shape.towns[:1]:
        yield from [f"{things} {word(Role.IN)} {town}" for town in commonest(route)][:1]
    for route in [route for route in shape.holding(Holds.NODE) if route.last.rolls_up][:1]:
        labels = (vocabulary.label(iri, language) for iri in commonest(route, "/a"))
        yield from [f"{things} {word(Role.WITH)} {label}" for label in labels if label][:1]
    for route in shape.money[:1]:
        # Without a part of its own, an amount is text that ends in its currency.
        unit = next((one for one in shape.below(route) if one.last.field == CURRENCY), route)
        yield from [f"{things} {word(Role.BELOW)} 100 {text.rpartition(' ')[2]}" for text in commonest(unit)][:1]
    for route in shape.holding(Holds.NODE):
        if len(route.steps) == 1 and (label := vocabulary.label(route.last.iri, language)):
            names = (name for one in shape.texts if one.is_own_name for name in commonest(one))
            yield from [f"{label} {word(Role.OF)} {name}" for name in names if len(name) <= MAX_NAME_LENGTH][:1]
            break
