"""The routes of the review queue, of corrections, and of labels that were missed."""

from dataclasses import asdict
from datetime import datetime
from itertools import islice
from pathlib import Path
from threading import Lock
from typing import Annotated, Any, Literal
from weakref import WeakKeyDictionary

from fastapi import APIRouter, HTTPException, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, ConfigDict, Field

from getess.api import stored_names
from getess.review import choices, corrections, labels
from getess.review.doubts import Kind
from getess.review.importing import Imported
from getess.review.queue import Candidate, Queue
from getess.review.rereading import reread, reread_at
from getess.review.stored import StoredThings
from getess.review.vocabulary import Vocabulary, label_of
from getess.store import lookup
from getess.store.corrections.model import Action, Status
from getess.store.nodes import iri
from getess.web.service import Served, Service

MAX_PAGE, MAX_LISTED_SITES = 200, 200

router = APIRouter(prefix="/api", tags=["review"])
_Offset = Annotated[int, Query(ge=0)]
_Limit = Annotated[int, Query(ge=0, le=MAX_PAGE)]
_QUEUES: WeakKeyDictionary[Service, Queue] = WeakKeyDictionary()
_MAKING_A_QUEUE = Lock()


class _About(BaseModel):
    site: str
    name: str
    class_: str = Field(serialization_alias="class")
    property: str | None
    property_label: str | None


class QueueItem(_About):
    kind: Kind
    thing: str
    class_label: str
    reason: str
    value: Candidate | None
    rivals: list[Candidate]


class SiteCount(BaseModel):
    site: str
    count: int


class QueuePage(BaseModel):
    total: int
    counts: dict[Kind, int]
    sites: list[SiteCount]
    items: list[QueueItem]


class Correction(_About):
    id: str
    thing: str | None
    action: Action
    value: str | None
    new: str | None
    status: Status
    made_at: datetime


class Corrections(BaseModel):
    total: int
    items: list[Correction]


class Decision(BaseModel):
    model_config = ConfigDict(extra="forbid")

    thing: str
    action: Action
    property: str | None = None
    value: str | bool | int | float | None = None
    new: str | bool | int | float | None = None


class NewLabel(BaseModel):
    model_config = ConfigDict(extra="forbid")

    term: str
    word: str
    language: str | None = None
    file: str | None = None


class SiteName(BaseModel):
    site: str


class Difference(BaseModel):
    thing: str
    name: str | None
    property_label: str | None
    old: str | None
    new: str | None


class Reread(BaseModel):
    site: str
    pages: int
    changes: list[Difference]


@router.get("/review", summary="The facts that are worth a look, the most useful first")
def queue(
    service: Served, kind: Literal["", Kind] = "", site: str = "", offset: _Offset = 0, limit: _Limit = 20
) -> QueuePage:
    vocabulary, sites = _vocabulary(service), stored_names(service.store, [site] if site else [])
    page = _queue(service).page(vocabulary, kind=kind or None, sites=sites, offset=offset, limit=limit)
    items = [
        QueueItem(**asdict(one), property_label=_label(one.property), class_label=vocabulary.label(one.class_))
        for one in page.items
    ]
    largest = [SiteCount(site=name, count=count) for name, count in islice(page.sites.items(), MAX_LISTED_SITES)]
    return QueuePage(total=page.total, counts=page.counts, sites=largest, items=items)


@router.get("/review/properties", summary="The properties that a thing can take")
def properties(service: Served, thing: str) -> dict[Literal["properties"], list[choices.Field]]:
    """None for a site, a page or a topic, which cannot be corrected."""
    snapshot, node = service.snapshot(), iri(thing)
    if lookup.class_of(snapshot.database, node) and not corrections.is_a_thing(snapshot, thing):
        return {"properties": []}
    concept = StoredThings(snapshot.database, corrections.site_of(snapshot, thing))[thing].classes[0]
    return {"properties": choices.fields_of(concept, _vocabulary(service), service.store.policy().cover)}


@router.get("/review/terms", summary="Find the class or property that a missed label belongs to")
def terms(service: Served, q: str = "", limit: _Limit = 20) -> dict[Literal["terms"], list[choices.Term]]:
    return {"terms": choices.find_terms(q, _vocabulary(service), limit)}


@router.get("/review/labels", summary="The files that can take a label")
def label_files(service: Served) -> dict[Literal["files"], list[str]]:
    return {"files": list(_files(service))}


@router.post("/review/labels", summary="Add a missed label to a file of your own")
def add_label(service: Served, label: NewLabel) -> labels.Labelled:
    return labels.add_label(service.domains, _files(service), label.term, label.word, label.language, label.file)


@router.post("/review/reread", summary="Read a site's stored pages anew, and list what that changes")
def read_anew(service: Served, asked: SiteName) -> Reread:
    arguments = (stored_names(service.store, [asked.site])[0], service.domains, list(_files(service).values()))
    path = service.store.path
    done = service.apart(reread_at, path.absolute(), *arguments) if path else reread(service.store, *arguments)
    changes = [Difference(**asdict(change), property_label=_label(change.property)) for change in done.changes]
    return Reread(site=done.site, pages=done.pages, changes=changes)


@router.get("/corrections", summary="The corrections, the newest first")
def list_corrections(
    service: Served,
    site: str = "",
    thing: str = "",
    status: Literal["", Status] = "",
    offset: _Offset = 0,
    limit: _Limit = 50,
) -> Corrections:
    found = corrections.list_corrections(
        service.snapshot(), sites=[site] if site else [], thing=thing or None, status=status or None
    )
    return Corrections(total=len(found), items=[_correction(one) for one in found[offset:][:limit]])


@router.post("/corrections", summary="Confirm, correct, reject or add a fact")
def correct(service: Served, decision: Decision) -> Correction | None:
    """The answer is null where this only takes back an addition of your own."""
    vocabulary, site = _vocabulary(service), corrections.site_of(service.snapshot(), decision.thing)
    said = (decision.action, decision.property, _text(decision.value), _text(decision.new))
    with _queue(service).correcting(site):
        made = corrections.correct(service.store, vocabulary, decision.thing, *said)
    return _correction(made) if made else None


@router.get(
    "/corrections/export",
    summary="The corrections as a text file",
    response_class=Response,
    responses={200: {"content": {"text/plain": {}}}},
)
def export(service: Served, site: str = "") -> Response:
    text = corrections.export_corrections(service.snapshot(), sites=[site] if site else [])
    return Response(text, 200, {"Content-Disposition": 'attachment; filename="corrections.txt"'}, "text/plain")


@router.post(
    "/corrections/import",
    summary="Add the corrections of such a file: all, or after a mistake none",
    openapi_extra={"requestBody": {"required": True, "content": {"text/plain": {"schema": {"type": "string"}}}}},
)
async def import_(service: Served, request: Request, replace: bool = False) -> Imported:
    data = await request.body()
    return await run_in_threadpool(
        lambda: corrections.import_corrections(service.store, _vocabulary(service), data, None, replace=replace)
    )


@router.delete("/corrections/{id}", summary="Undo a correction")
def undo(service: Served, id: str) -> dict[Literal["undone"], list[str]]:
    if not (record := corrections.find_record(service.snapshot(), id)):
        raise HTTPException(404, "There is no such correction. It may have been undone or amended.")
    with _queue(service).correcting(record.site):
        return {"undone": corrections.undo(service.store, [id])}


def _vocabulary(service: Service) -> Vocabulary:
    return Vocabulary(service.knowledge())


def _queue(service: Service) -> Queue:
    with _MAKING_A_QUEUE:
        return _QUEUES.setdefault(service, Queue(service.store))


def _files(service: Service) -> dict[str, Path]:
    """Never those that only the store remembers: it may come from someone else."""
    return labels.label_files(service.given_domains, service.options.label_file)


def _correction(one: corrections.Correction) -> Correction:
    return Correction(**asdict(one), property_label=_label(one.property))


def _label(prop: str | None) -> str | None:
    return prop and label_of(prop)


def _text(value: Any) -> str | None:
    """A client may send back a number or a flag as it got it."""
    if isinstance(value, bool | float):
        return str(value).lower().removesuffix(".0")
    return None if value is None else str(value)
