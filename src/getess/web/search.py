"""Full-text search, and the search forms of stored sites."""

import threading
from dataclasses import dataclass
from typing import Annotated
from weakref import WeakKeyDictionary

from fastapi import APIRouter, HTTPException, Query

from getess.crawl.options import Fetching
from getess.search.forms.hidden_web import FormAnswer, UnknownFormError
from getess.search.forms.sources import SearchForm
from getess.search.model import MAX_LIMIT, Hits, Order, Request
from getess.search.portal import Portal
from getess.web.service import Served, Service

router = APIRouter(prefix="/api", tags=["search"])

_portals: WeakKeyDictionary[Service, Portal] = WeakKeyDictionary()
_opening = threading.Lock()

_Tree = Annotated[str | None, Query(description="Only the topics of this tree")]
_Topic = Annotated[str | None, Query(description="Only the topic with this path, and those below it")]


@dataclass(frozen=True, slots=True)
class Forms:
    forms: list[SearchForm]


@dataclass(frozen=True, slots=True)
class FormQuery:
    words: str


@router.get("/search", summary="Find pages by their words, topics and links")
def search(
    service: Served,
    q: Annotated[str, Query(description='Words, "a phrase" and -exclusions')] = "",
    tree: _Tree = None,
    topic: _Topic = None,
    within: Annotated[list[str] | None, Query(description="Only what this search finds too")] = None,
    site: Annotated[str | None, Query(description="Only this site's pages")] = None,
    near: Annotated[str | None, Query(description="Only the pages that link to this URL, or that it links to")] = None,
    like: Annotated[str | None, Query(description="Only the pages that are similar to this URL")] = None,
    order: Order = "relevance",
    limit: Annotated[int, Query(ge=0, le=MAX_LIMIT)] = 10,
    offset: Annotated[int, Query(ge=0)] = 0,
) -> Hits:
    request = Request(q, tree, topic, tuple(within or ()), site, near, like, order, limit, offset)
    return _portal(service).pages.search(request)


@router.get("/forms", summary="The search forms of the stored sites, by topic")
def forms(service: Served, tree: _Tree = None, topic: _Topic = None) -> Forms:
    return Forms(_portal(service).hidden_web.forms(service.knowledge().grammars, tree, topic))


@router.post("/forms/{id}/query", summary="Send words to a site's search form, and read its results")
def send(service: Served, id: str, query: FormQuery) -> FormAnswer:
    fetching = Fetching(allow_networks=tuple(service.options.allow_networks))
    try:
        return _portal(service).hidden_web.send(id, query.words, service.knowledge().grammars, fetching)
    except UnknownFormError as error:
        raise HTTPException(404, str(error)) from None


def _portal(service: Service) -> Portal:
    with _opening:
        if service not in _portals:
            _portals[service] = Portal(service.store)
        return _portals[service]
