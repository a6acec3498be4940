"""Choose the format of an answer."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import mimeparse
from fastapi import HTTPException

RDF = {
    "turtle": "text/turtle",
    "ntriples": "application/n-triples",
    "nquads": "application/n-quads",
    "jsonld": "application/ld+json",
    "rdfxml": "application/rdf+xml",
}
JSON = {"json": "application/json"}
VARY = {"Vary": "Accept"}


def offering(formats: Mapping[str, str]) -> dict[int | str, dict[str, Any]]:
    """For the OpenAPI description of a route that has these beside JSON."""
    return {200: {"content": {media_type: {} for media_type in formats.values()}}}


@lru_cache(maxsize=128)
def best_type(accept: str, offered: tuple[str, ...]) -> str | None:
    """Of equally welcome ones, the first that is offered."""
    if not accept.strip():
        return offered[0]
    try:
        return mimeparse.best_match(offered[::-1], accept.lower()) or None
    except ValueError:
        raise HTTPException(400, 'The Accept header cannot be read. Write it like "text/csv, */*;q=0.5".') from None


def chosen_format(name: str | None, accept: str, formats: Mapping[str, str]) -> str:
    """The one that is named, or else the best for the Accept header."""
    if name and name not in formats:
        raise HTTPException(400, f'There is no format "{name}" here. Choose from: {", ".join(formats)}.')
    if name:
        return name
    offered = tuple(dict.fromkeys(formats.values()))
    if not (media_type := best_type(accept, offered)):
        raise HTTPException(406, f"Accept names none of: {', '.join(offered)}.")
    return next(name for name, its_type in formats.items() if its_type == media_type)
