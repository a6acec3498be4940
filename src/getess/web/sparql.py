"""The query operation of the SPARQL 1.1 Protocol."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from email.message import Message
from functools import partial
from io import BytesIO
from threading import Event
from typing import Any, TypeAlias
from urllib.parse import parse_qs

from fastapi import HTTPException, Request, Response
from pyoxigraph import NamedNode

from getess.export.write import write_result
from getess.store.query import Query
from getess.web.description import describe_service
from getess.web.media import RDF, VARY, best_type, chosen_format
from getess.web.service import Service

_Parameters: TypeAlias = Mapping[str, Sequence[str]]

_FORM, _DIRECT, _UPDATE = "application/x-www-form-urlencoded", "application/sparql-query", "application/sparql-update"
_SOLUTIONS = {
    "json": "application/sparql-results+json",
    "xml": "application/sparql-results+xml",
    "csv": "text/csv",
    "tsv": "text/tab-separated-values",
}
_SPREADSHEET = "spreadsheet"
"""The standard's CSV is exact, so a spreadsheet would run a page's text as a formula."""
# Clients ask for these too, and each is written as the type beside it.
_SOLUTION_ALIASES = {"application/json": _SOLUTIONS["json"], "application/xml": _SOLUTIONS["xml"]}
_TRIPLE_ALIASES = {
    "application/json": RDF["jsonld"],
    "application/xml": RDF["rdfxml"],
    "application/x-turtle": RDF["turtle"],
    "text/n3": RDF["turtle"],
    "text/plain": RDF["ntriples"],
}
_DATASET = ("default-graph-uri", "named-graph-uri")
_RDFLIB_DEFAULT = "urn:x-rdflib:default"
"""What a Dataset of rdflib sends when it means the default graph."""
_READ_ONLY = "This endpoint is read-only: a store is only changed by extracting into it, and by corrections."


async def endpoint(request: Request) -> Response:
    """A plain route: FastAPI's handling of parameters would take longer than a look-up does."""
    return await (_post(request) if request.method == "POST" else _get(request))


def endpoint_description() -> dict[str, Any]:
    """Its entry among the paths of OpenAPI."""
    graphs = {"type": "array", "items": {"type": "string", "format": "iri"}}
    schemas = {
        "query": {"type": "string"},
        **dict.fromkeys(_DATASET, graphs),
        "format": {"enum": [*_SOLUTIONS, _SPREADSHEET, *RDF]},
    }
    answers: dict[str, object] = {media_type: {} for media_type in (*_SOLUTIONS.values(), *RDF.values())}
    error = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
    operation = {
        "tags": ["SPARQL"],
        "parameters": [{"name": name, "in": "query", "schema": schema} for name, schema in schemas.items()],
        "responses": {
            "200": {"description": "The answer, in the format that Accept asks for", "content": answers},
            "default": {"description": "What went wrong, and the remedy", "content": error},
        },
    }
    bodies = {
        _FORM: {"schema": {"type": "object", "properties": schemas, "required": ["query"]}},
        _DIRECT: {"schema": schemas["query"]},
    }
    return {
        "get": {**operation, "summary": "Answer a query, or describe the service"},
        "post": {**operation, "summary": "Answer a query", "requestBody": {"required": True, "content": bodies}},
    }


async def _get(request: Request) -> Response:
    parameters = _parsed(request.scope["query_string"])
    if parameters.keys() <= {"format"}:
        format = chosen_format(next(iter(parameters.get("format", ())), None), _accept(request), RDF)
        description = describe_service(str(request.url.replace(query="")), format)
        return Response(description, headers=VARY, media_type=RDF[format])
    return await _respond(request, parameters)


async def _post(request: Request) -> Response:
    header = Message()
    header["Content-Type"] = request.headers.get("content-type", "")
    media_type = header.get_content_type()
    if media_type not in (_FORM, _DIRECT):
        raise HTTPException(415, f"{_READ_ONLY} " * (media_type == _UPDATE) + f"Send a query as {_DIRECT} or {_FORM}.")
    if header.get_content_charset("utf-8") not in ("utf-8", "utf8", "us-ascii"):
        raise HTTPException(415, "A query must be sent in UTF-8.")
    body, in_url = await request.body(), request.scope["query_string"]
    if media_type == _FORM:
        return await _respond(request, _parsed(in_url + b"&" + body))
    parameters = _parsed(in_url)
    parameters.setdefault("query", []).append(_text(body))
    return await _respond(request, parameters)


async def _respond(request: Request, parameters: _Parameters) -> Response:
    async def client_has_gone() -> None:
        with suppress(HTTPException):  # A GET with an endless body.
            while (await request.receive())["type"] != "http.disconnect":
                pass

    service: Service = request.app.state.service
    return await service.lanes.run(partial(_answer, service, parameters, _accept(request)), client_has_gone)


def _answer(service: Service, parameters: _Parameters, accept: str, abandoned: Event) -> Response:
    sparql, dataset, names = _sparql(parameters), _dataset(parameters), parameters.get("format", ())
    types = {
        "solutions": _media_type(names, accept, _SOLUTIONS, _SOLUTION_ALIASES),
        "triples": _media_type(names, accept, RDF, _TRIPLE_ALIASES),
    }
    snapshot = service.snapshot()
    query = Query(sparql, snapshot.prefixes, dataset, rows=service.options.rows, gives_way=True)
    if _SPREADSHEET in names:
        write_result(query.result(*snapshot.answer(query, abandoned)), out := BytesIO(), "csv")
        return Response(out.getvalue(), media_type=_SOLUTIONS["csv"])
    solutions, triples = types.values()
    query = replace(
        query,
        solutions=solutions and _SOLUTION_ALIASES.get(solutions, solutions),
        triples=triples and _TRIPLE_ALIASES.get(triples, triples),
    )
    kind, content = snapshot.answer(query, abandoned)
    if kind not in types:
        offered = (RDF if content == b"triples" else _SOLUTIONS).values()
        raise HTTPException(406, f"Accept names none of the types for this answer: {', '.join(offered)}.", VARY)
    return Response(content, headers=VARY, media_type=types[kind])


def _media_type(
    names: Sequence[str], accept: str, formats: Mapping[str, str], aliases: Mapping[str, str]
) -> str | None:
    """Clients guess at several names for a format beside their Accept header, so an unknown one is no error."""
    named = next((formats[name] for name in names if name in formats), None)
    return named or best_type(accept, (*formats.values(), *aliases))


def _sparql(parameters: _Parameters) -> str:
    if "update" in parameters:
        raise HTTPException(400, _READ_ONLY)
    queries = parameters.get("query", ())
    if len(queries) > 1:
        raise HTTPException(400, f"A request takes one query, and this one has {len(queries)}.")
    if not queries or not (sparql := queries[0].removeprefix("\ufeff")).strip():
        raise HTTPException(
            400, 'The request has no query. Give it as the parameter "query", or as the body of a POST.'
        )
    return sparql


def _dataset(parameters: _Parameters) -> tuple[list[str], list[str]] | None:
    # A form sends the fields that were left empty too.
    default, named = (list(dict.fromkeys(filter(None, parameters.get(name, ())))) for name in _DATASET)
    if default == [_RDFLIB_DEFAULT] and not named:
        return None
    for iri in (*default, *named):
        try:
            NamedNode(iri)
        except ValueError:
            raise HTTPException(400, f'"{iri}" cannot name a graph: it is no absolute IRI.') from None
    return (default, named) if default or named else None


def _accept(request: Request) -> str:
    return ",".join(request.headers.getlist("accept"))


def _parsed(encoded: bytes) -> dict[str, list[str]]:
    fields = parse_qs(encoded.decode("latin-1"), keep_blank_values=True, encoding="latin-1")
    return {name: [_text(value.encode("latin-1")) for value in values] for name, values in fields.items()}


def _text(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        raise HTTPException(400, "The query is not in UTF-8. Save or send it in that encoding.") from None
