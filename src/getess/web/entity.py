"""One thing, and the text of the pages that its evidence points into."""

from functools import cache, partial
from io import BytesIO
from typing import Annotated

from fastapi import APIRouter, Header, HTTPException, Query, Response
from pydantic import BaseModel, Field
from pyoxigraph import NamedNode, Store

from getess.export.rdf import write_quads
from getess.store import lookup
from getess.store import vocabulary as v
from getess.store.nodes import iri
from getess.web.glossary import Glossary, Language, Term
from getess.web.media import JSON, RDF, VARY, chosen_format, offering
from getess.web.service import Served
from getess.web.things import Describer, Entity, Page, page_of

router = APIRouter(prefix="/api", tags=["Entities"])

_MOST_INCOMING = 200


class Link(BaseModel):
    id: str
    name: str | None
    class_: Term | None = Field(serialization_alias="class")
    site: str | None


class Incoming(Link):
    property: Term


class LinkedEntity(Entity):
    incoming: list[Incoming] = Field(description=f"The first {_MOST_INCOMING} things that point at it.")
    incoming_total: int


def link_to(database: Store, node: NamedNode, glossary: Glossary) -> Link:
    name, site = (lookup.text_of(database, node, key) for key in (v.TITLE, v.SITE))
    class_ = lookup.class_of(database, node)
    return Link(id=node.value, name=name, class_=glossary.term(class_) if class_ else None, site=site)


@router.get(
    "/entity", summary="A thing with its parts and evidence", response_model=LinkedEntity, responses=offering(RDF)
)
def get_entity(
    service: Served,
    response: Response,
    id: Annotated[str, Query(description="Its IRI.")],
    lang: Language = "en",
    format: Annotated[str | None, Query(description="Wins over Accept. nquads has the evidence too.")] = None,
    accept: Annotated[str, Header(include_in_schema=False)] = "",
) -> LinkedEntity | Response:
    snapshot, node = service.snapshot(), iri(id)
    database, format = snapshot.database, chosen_format(format, accept, JSON | RDF)
    find = cache(partial(lookup.find_thing, database))
    if not (thing := find(id)):
        raise HTTPException(404, f"The store has nothing with the IRI {id}. A newer extraction may have removed it.")
    if format in RDF:
        things = dict(lookup.with_parts(database, [node]))
        quads = [quad for facts in things.values() for quad in facts]
        if format == "nquads":
            quads += dict.fromkeys(quad for one in things for quad in lookup.evidence_of(database, one))
        write_quads(quads, out := BytesIO(), format, snapshot.prefixes)
        return Response(out.getvalue(), headers=VARY, media_type=RDF[format])

    glossary, referrers = service.glossary(lang), lookup.referrers(database, node)
    site = lookup.text_of(database, node, v.SITE)
    entity = Describer(glossary, site, find, lambda name: lookup.is_part(database, iri(name))).entity(thing)
    incoming = [
        Incoming(**dict(link_to(database, other, glossary)), property=glossary.term(property_.value))
        for other, property_ in referrers[:_MOST_INCOMING]
    ]
    response.headers.update(VARY)
    return LinkedEntity(**dict(entity), incoming=incoming, incoming_total=len(referrers))


@router.get("/page", summary="The text of a page, into which offsets point")
def get_page(service: Served, site: str, url: str) -> Page:
    snapshot = service.snapshot()
    if not (page := lookup.find_page(snapshot.database, site, url)):
        raise HTTPException(404, f'The store has no page {url} of the site "{site}".')
    return page_of(site, page)
