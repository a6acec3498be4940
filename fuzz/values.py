"""Any text, to one shipped grammar and the reader of its type. Two bytes before it choose grammar and region."""

from collections.abc import Iterator
from datetime import date

from getess.knowledge.load import load_knowledge
from getess.language.values.scan import find_values
from getess.language.values.value import Scope
from getess.structure.text import one_line
from tests.properties.invented import ODD_CHARACTERS, ODD_NUMBERS

MAX_BYTES = 200
REGIONS = ("DE", "US", "GB", "CH", "AT", "IN", None)

GRAMMARS = load_knowledge().grammars
ALL = list(GRAMMARS.by_name.values())
# The examples of a part, such as a street, are seeds for the types that put parts together as well.
COMPOSED = [number for number, grammar in enumerate(ALL) if grammar.type in ("address", "date", "opening_hours")]


def attempt(data: bytes) -> None:
    if len(data) < 2:
        return
    lines = data[2:].decode(errors="ignore").split("\n")
    text = "\n".join(filter(None, map(one_line, lines)))
    scope = Scope(GRAMMARS, REGIONS[data[1] % len(REGIONS)], today=date(2024, 5, 1))
    for number in (data[0] % len(ALL), COMPOSED[data[0] % len(COMPOSED)]):
        for value in find_values(ALL[number], text, scope):
            assert 0 <= value.start <= value.end <= len(text) and 0 <= value.weight <= 1


def seeds() -> Iterator[bytes]:
    for number, grammar in enumerate(ALL):
        yield from (bytes((number, 0)) + text.encode() for text in (*grammar.matches, *grammar.rejects))


def words() -> set[str]:
    examples = (text for grammar in ALL if grammar.type != "text" for text in grammar.matches)
    return {*ODD_CHARACTERS, *ODD_NUMBERS, *(word for text in examples for word in text.split())}
