"""The rows that users gave, each as an entry of the store's ledger."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath
from urllib.parse import quote

from pyoxigraph import Literal, NamedNode, Store

from getess.crawl.rows import Row
from getess.crawl.walked import Start
from getess.gather.web.answer import Failure
from getess.run.crawling.visits import visit_node
from getess.store import vocabulary as v
from getess.store.ledger import Entry, entries_with, entry_node, read_entry
from getess.store.nodes import clean, string


@dataclass(frozen=True, slots=True)
class Input:
    node: NamedNode
    number: int
    """Its place among all that the store has."""
    row: Row

    @property
    def start(self) -> Start | None:
        return Start(self.row.urls, self.row.path) if self.row.urls else None

    def entry(self) -> Entry:
        row = self.row
        statements: list[tuple[NamedNode, NamedNode | Literal]] = [
            (v.TYPE, v.INPUT),
            (v.INPUT_NUMBER, Literal(self.number)),
            (v.INPUT_TEXT, string(row.text)),
            *((NamedNode(v.COLUMN + quote(clean(name), safe="")), string(cell)) for name, cell in row.columns),
        ]
        statements += [(v.INPUT_LIST, string(row.list_name))] if row.list_name else []
        statements += [(v.INPUT_LINE, Literal(row.line))] if row.line else []
        statements += [(v.INPUT_PATH, string(row.path))] if row.path else []
        if start := self.start:
            statements += [(v.SITE, string(start.site)), (v.INPUT_VISIT, visit_node(start))]
        else:
            statements += [(v.OUTCOME, string(Failure.INVALID)), (v.NOTE, string(row.fault))]
        return Entry(self.node, tuple(statements))


def enrol(rows: Sequence[Row], database: Store) -> list[Input]:
    """A row that the store has from a list of the same name keeps its place, wherever it stands in the list now."""
    numbers = (quad.object for quad in database.quads_for_pattern(None, v.INPUT_NUMBER, None, v.LEDGER))
    last = max((int(number.value) for number in numbers if isinstance(number, Literal)), default=0)
    inputs, repeats = [], Counter[tuple[str, str]]()
    for row in (replace(row, list_name=PurePath(row.list_name).name) for row in rows):
        repeats[row.list_name, row.text] += 1
        node = entry_node("input", row.list_name, row.text, repeats[row.list_name, row.text])
        number = int(read_entry(database, node).text(v.INPUT_NUMBER) or last + 1)
        last = max(last, number)
        inputs.append(Input(node, number, row))
    return inputs


def stored_inputs(database: Store) -> list[Entry]:
    return sorted(entries_with(database, v.TYPE, v.INPUT), key=lambda entry: int(entry.text(v.INPUT_NUMBER) or 0))
