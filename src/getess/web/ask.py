"""Plain questions, for the search box."""

from dataclasses import asdict
from datetime import date
from typing import TYPE_CHECKING, Annotated, Any, Literal
from weakref import WeakKeyDictionary

from fastapi import APIRouter, Query
from pydantic import BaseModel

from getess.questions.model import Phrase, Relaxation, Unknown
from getess.web.service import Served, Service
from getess.web.things import plain

if TYPE_CHECKING:
    from getess.questions.answer import Asker
    from getess.questions.values import KeptValues

DEFAULT_ROWS, MOST_ROWS = 100, 1000

router = APIRouter(prefix="/api/ask", tags=["questions"])
_KEPT: "WeakKeyDictionary[Service, KeptValues]" = WeakKeyDictionary()


class Answer(BaseModel):
    question: str
    language: str
    phrases: list[Phrase]
    unknown: list[Unknown]
    notes: list[str]
    sparql: str | None
    columns: list[str]
    rows: list[dict[str, bool | int | float | str | list[str] | None]]
    total: int
    count: int | None
    verdict: bool | None
    relaxations: list[Relaxation]


class ExampleQuestions(BaseModel):
    questions: list[str]


@router.get("", summary="Answer a question in German or English")
def ask(
    service: Served,
    q: str,
    as_of: Annotated[date | None, Query(description="The day that counts as today.")] = None,
    limit: Annotated[int, Query(ge=1, le=MOST_ROWS)] = DEFAULT_ROWS,
) -> Answer:
    fields: dict[str, Any] = asdict(_asker(service, as_of).ask(q, limit))
    fields["rows"] = [{column: plain(cell) for column, cell in row.items()} for row in fields["rows"]]
    return Answer(**fields)


@router.get("/examples", summary="Questions that give rows in this store")
def examples(service: Served, lang: Literal["de", "en"] = "en") -> ExampleQuestions:
    from getess.questions.examples import example_questions

    asker = _asker(service, None)
    key = (__name__, lang, asker.vocabulary)
    return ExampleQuestions(questions=service.cached(asker.snapshot, key, lambda: example_questions(asker, lang)))


def _asker(service: Service, today: date | None) -> "Asker":
    # These bring the grammars' libraries, for which the server's start need not wait.
    from getess.questions.answer import Asker
    from getess.questions.values import KeptValues

    snapshot = service.snapshot()
    values = _KEPT.setdefault(service, KeptValues()).of(snapshot.leased)
    return Asker(snapshot, service.knowledge(), today or date.today(), values)
