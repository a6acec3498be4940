"""Read a URL or an uploaded page, to look at the result or to store it."""

import re
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, ConfigDict, Field

from getess.errors import GetessError
from getess.gather.urls import typed_url
from getess.run.submitted import Address, Upload, read_submitted
from getess.web.glossary import Language
from getess.web.guard import UPLOAD
from getess.web.service import Served, Service
from getess.web.things import Describer, Entity, Page, page_of

router = APIRouter(tags=["Extraction"])

_MOST_ENTITIES = 200
_MAX_URL_LENGTH = 2000
_PATH = re.compile(r"[/\\.~]|[a-z]:[/\\]|file:", re.IGNORECASE)
_BYTES = {"required": True, "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}


class Order(BaseModel):
    model_config = ConfigDict(extra="forbid")  # A misspelt "save" must not pass for a preview.

    url: str = Field(max_length=_MAX_URL_LENGTH)
    save: bool = Field(default=False, description="Write to the store.")
    whole_site: bool = Field(default=False, description="Also follow the links that promise facts.")


class Extracted(BaseModel):
    saved: bool
    site: str
    total: int
    entities: list[Entity] = Field(description=f"The first {_MOST_ENTITIES} things that these pages speak of.")
    pages: list[Page]
    problems: list[str]


@router.post("/api/extract", summary="Read a URL")
async def extract_url(service: Served, order: Order, lang: Language = "en") -> Extracted:
    address = Address(_web_address(order.url), order.whole_site, service.options.allow_networks)
    return await run_in_threadpool(_extracted, service, address, order.save, lang)


@router.post(UPLOAD, summary="Read the page that is the request's body", openapi_extra={"requestBody": _BYTES})
async def extract_upload(
    service: Served,
    request: Request,
    name: Annotated[str, Query(max_length=255, description="Of the file. It names the site if no URL does.")] = "",
    url: Annotated[str, Query(max_length=_MAX_URL_LENGTH, description="Where the page came from.")] = "",
    save: Annotated[bool, Query(description="Write to the store.")] = False,
    lang: Language = "en",
) -> Extracted:
    if request.headers.get("content-type", "").lower().startswith("multipart/"):
        raise HTTPException(415, "Send the file itself as the body, and no form: curl --data-binary @FILE.")
    if not (body := await request.body()):
        raise GetessError("The file is empty.")
    upload = Upload(name or "upload", body, _web_address(url) if url.strip() else None)
    return await run_in_threadpool(_extracted, service, upload, save, lang)


def _web_address(text: str) -> str:
    if _PATH.match(text := text.strip()):  # Its first folder would be taken for a host.
        raise GetessError(f'"{text}" is not a web address. To read a file, upload it.')
    return typed_url(text)


def _extracted(service: Service, source: Address | Upload, save: bool, language: Language) -> Extracted:
    if not service.store.path:
        raise GetessError("This server's store is in memory, where no other process can reach it.")
    glossary = service.glossary(language)
    read = service.apart(read_submitted, source, service.store.path.absolute(), service.domains, save)
    site, things = read.site, {thing.iri: thing for thing in read.site.things}
    heads = set(site.abstracts)
    describer = Describer(glossary, site.name, things.get, lambda iri: iri not in heads)
    spoken_of = [
        thing
        for thing in map(things.__getitem__, site.abstracts)
        if any(evidence.url in read.urls for fact in thing.facts for evidence in fact.evidence)
    ]
    return Extracted(
        saved=save,
        site=site.name,
        total=len(spoken_of),
        entities=[describer.entity(thing) for thing in spoken_of[:_MOST_ENTITIES]],
        pages=[page_of(site.name, page) for page in site.pages if page.url in read.urls],
        problems=list(read.problems),
    )
