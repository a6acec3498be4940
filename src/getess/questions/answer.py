"""Answer a question from a snapshot of a store."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import combinations

from getess.errors import GetessError
from getess.export.tables import LIST_SEPARATOR
from getess.knowledge.load import Knowledge
from getess.knowledge.plural import counted
from getess.questions.columns import Column
from getess.questions.meanings import any_of, class_name, meaning_of, option_names
from getess.questions.model import Answer, Phrase, Relaxation, Unknown
from getess.questions.patterns import is_money
from getess.questions.plan import Condition, HasText, Plan
from getess.questions.question import Question
from getess.questions.reading import Reading, read_question
from getess.questions.repairs import droppable, near_value, near_word, without
from getess.questions.shapes import words_of
from getess.questions.sparql import Query
from getess.questions.values import StoredValues, values_of
from getess.questions.vocabulary import vocabulary_of
from getess.store.nodes import clean
from getess.store.period import make_period
from getess.store.query import Cell, Table
from getess.store.snapshot import Snapshot
from getess.store.views import confident_part

MAX_LENGTH = 300
MAX_TERMS = 20
"""So many conditions and asked properties. Each is a join."""
MAX_RELAXATIONS, MAX_CONDITIONS_FOR_PAIRS = 8, 4
"""Each try is a query."""
MAX_SUGGESTIONS = 5
YEARS = range(1900, 2200)


class Asker:
    def __init__(
        self, snapshot: Snapshot, knowledge: Knowledge, today: date, values: StoredValues | None = None
    ) -> None:
        """`values` are those of the snapshot, where the caller keeps them."""
        if today.year not in YEARS:
            raise GetessError(f"The day {today} is out of range. Give one from {YEARS[0]} to {YEARS[-1]}.")
        self.snapshot, self.today = confident_part(snapshot), today
        self.vocabulary, self.values = vocabulary_of(knowledge), values or values_of(self.snapshot)
        self._prefixes = {**snapshot.prefixes, **knowledge.prefixes}

    def ask(self, question: str, limit: int | None = None) -> Answer:
        reading = self.read(checked(question))
        answer = Answer(reading.question.text, reading.question.language, unknown=tuple(self._unknown(reading)))
        if not (plan := reading.plan):
            return answer
        if len(plan.tests) + len(plan.asked) > MAX_TERMS:
            raise GetessError(f"The question has more than {MAX_TERMS} conditions and properties. Ask for fewer.")
        query = Query(plan, self._prefixes)
        found, total = self._first_rows(query, limit) if limit and not plan.limit else self._all_rows(query)
        rows = [{column.name: _cell(row[column.name], column) for column in query.columns} for row in found[:limit]]
        columns = _filled(query.columns, rows)
        return replace(
            answer,
            phrases=tuple(_phrases(answer.question, plan)),
            notes=tuple(self._notes(reading, plan, query, rows)),
            sparql=query.sparql,
            columns=columns,
            rows=tuple({name: row[name] for name in columns} for row in rows),
            total=total,
            count=total if plan.counts else None,
            verdict=bool(total) if plan.is_yes_or_no and not answer.unknown else None,
            relaxations=() if total else self._relaxations(reading.question, plan),
        )

    def count(self, plan: Plan) -> int:
        """How many rows it gives."""
        rows = self._count(Query(plan, self._prefixes))
        return min(rows, plan.limit or rows)

    def read(self, question: str) -> Reading:
        return read_question(question, self.vocabulary, self.values, self.today)

    def _all_rows(self, query: Query) -> tuple[Sequence[dict[str, Cell]], int]:
        return (rows := self._rows(query.sparql)), len(rows)

    def _first_rows(self, query: Query, limit: int) -> tuple[Sequence[dict[str, Cell]], int]:
        if (total := self._count(query)) <= limit:
            return self._rows(query.sparql) if total else (), total
        return self._rows(query.of_ids([str(row["id"]) for row in self._rows(query.first_ids(limit))])), total

    def _rows(self, sparql: str) -> Sequence[dict[str, Cell]]:
        result = self.snapshot.query(sparql)
        assert isinstance(result, Table)
        return result.rows

    def _count(self, query: Query) -> int:
        return sum(int(str(row["rows"])) for row in self._rows(query.counting()))

    def _unknown(self, reading: Reading) -> Iterator[Unknown]:
        text, language, plan = reading.question.text, reading.question.language, reading.plan
        found: dict[tuple[int, int], str | None] = dict.fromkeys(reading.unknown)
        for start, end in [span for span in found if span not in reading.misplaced][:MAX_SUGGESTIONS]:
            found[start, end] = near_word(text[start:end], language, self.vocabulary, self.values)
        for condition, test in list(_lacking(plan))[:MAX_SUGGESTIONS]:
            start = text.find(test.text, condition.start)
            is_spelt_freely = plan and (test.is_a_name or test.matches[0].route in plan.shape.places)
            if plan and is_spelt_freely and (near := near_value(test, plan.shape.concept.iri, self.values)):
                found[start, start + len(test.text)] = near
        for (start, end), near in sorted(found.items()):
            yield Unknown(text[start:end], start, end, near, near and text[:start] + near + text[end:])

    def _notes(self, reading: Reading, plan: Plan, query: Query, rows: Sequence[dict[str, Cell]]) -> Iterator[str]:
        name = class_name(plan.shape.concept.iri, plan.shape)
        if not rows and not self.values.has(plan.shape.concept.iri):
            yield f"The store has no {name} at all."
        for _, test in _lacking(plan):
            yield f'No {name} in the store has the {any_of(one.route.label for one in test.matches)} "{test.text}".'
        if words := [f'"{reading.question.text[start:end]}"' for start, end in reading.misplaced]:
            yield f"Of no use for this class ({name}): {', '.join(words)}."
        yield from self._left_out(plan, query, rows)
        asked = [column.name for column in query.columns[1:] if column.is_asked]
        if rows and asked and all(row[one] in (None, []) for row in rows for one in asked):
            named = any_of(one for one in asked if not one.startswith("all_"))
            yield f"The store has no {named.replace('_', ' ')} for {'it' if len(rows) == 1 else 'them'}."
        if (
            plan.order
            and is_money(plan.order.routes)
            and (plan.limit or len({row["currency"] for row in rows} - {None}) > 1)
        ):
            yield "Amounts are ranked as plain numbers, whatever their currency."
        for shape, other in reading.rivals:
            yield f'The name also fits "{other}" ({class_name(shape.concept.iri, shape)}).'

    def _left_out(self, plan: Plan, query: Query, rows: Sequence[object]) -> Iterator[str]:
        if not query.left_out or (not rows and any(_lacking(plan))):
            return
        which = ", or ".join(f"whose {words_of(prop)} is {option_names(prop, one)}" for prop, one in query.left_out)
        hidden = 0 if rows else self._count(Query(replace(plan, shows_hidden=True), self._prefixes))
        yield f"Left out unless you name it: anything {which}" + (f" ({counted(hidden, 'row')})." if hidden else ".")

    def _relaxations(self, question: Question, plan: Plan) -> tuple[Relaxation, ...]:
        conditions = droppable(plan)[-MAX_RELAXATIONS:]
        for size in (1, 2) if len(conditions) <= MAX_CONDITIONS_FOR_PAIRS else (1,):
            found = (self._relaxed(question, plan, dropped) for dropped in combinations(conditions, size))
            if helping := [one for one in found if one.rows]:
                return tuple(sorted(helping, key=lambda one: one.rows))
        return ()

    def _relaxed(self, question: Question, plan: Plan, dropped: Sequence[Condition]) -> Relaxation:
        """It is counted by asking it, so that the number holds for the question as it then reads."""
        concept = plan.shape.concept.iri
        things = self.vocabulary.label(concept, question.language, plural=True) or words_of(concept)
        text = without(question, plan, dropped, things)
        if not (other := self.read(text).plan) or other.shape is not plan.shape:
            # What is gone was all that told the class.
            other = self.read(text := f"{things} {text}".strip()).plan
        phrases = ", ".join(question.text[one.start : one.end] for one in dropped)
        return Relaxation(phrases, self.count(other) if other else 0, text)


def day_of(as_of: date | str | None) -> date:
    period = make_period(as_of, None)
    return period.first if period and period.first else date.today()


def checked(question: str) -> str:
    if len(question) > MAX_LENGTH:
        raise GetessError(f"The question has {len(question):,} characters. Shorten it to {MAX_LENGTH}.")
    visible = (letter for letter in clean(question) if unicodedata.category(letter) != "Cf")
    if not (text := " ".join(unicodedata.normalize("NFC", "".join(visible)).split())):
        raise GetessError("The question is empty. Name a kind of thing, a place or a name.")
    return text


def _lacking(plan: Plan | None) -> Iterator[tuple[Condition, HasText]]:
    for condition in plan.conditions if plan else ():
        yield from ((condition, test) for test in condition.tests if isinstance(test, HasText) and not test.fit)


def _phrases(text: str, plan: Plan) -> Iterator[Phrase]:
    meanings: dict[tuple[int, int], list[str]] = {}
    for start, end, meaning in (*((c.start, c.end, meaning_of(c, plan.shape)) for c in plan.conditions), *plan.remarks):
        meanings.setdefault((start, end), []).append(meaning)
    return (Phrase(text[start:end], start, end, "; ".join(said)) for (start, end), said in sorted(meanings.items()))


def _cell(cell: Cell, column: Column) -> Cell:
    if not column.is_a_list:
        return None if cell == "" else cell
    return [*sorted(filter(None, set(str(cell or "").split(LIST_SEPARATOR))), key=_in_natural_order)]


def _in_natural_order(text: str) -> tuple[float, str]:
    number = re.match(r"\d{1,9}(\.\d+)?(?= |$)", text)
    return float(number[0]) if number else 0, text


def _filled(columns: Sequence[Column], rows: Sequence[dict[str, Cell]]) -> tuple[str, ...]:
    """Without those that no row fills, unless nothing else that was asked for is there."""
    filled = {one.name for one in columns if any(row[one.name] not in (None, []) for row in rows)}
    is_answered = any(one.is_asked and one.name in filled for one in columns[1:])
    kept = (
        one
        for n, one in enumerate(columns)
        if not rows or not n or one.name in filled or (one.is_asked and not is_answered)
    )
    return tuple(one.name for one in kept)
