"""The ontology, with how much the store has of each term."""

from collections import defaultdict
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query
from pydantic import BaseModel, Field
from pyoxigraph import NamedNode, Store

from getess.knowledge.ontology import Concept, Ontology, Use
from getess.knowledge.spelling import plain_words
from getess.store import lookup
from getess.store.nodes import iri
from getess.web.entity import Link, link_to
from getess.web.glossary import Glossary, Language, Term
from getess.web.service import Served

router = APIRouter(prefix="/api/ontology", tags=["Ontology"])

THINGS = "SELECT ?term (COUNT(*) AS ?count) { [] a ?term } GROUP BY ?term"
_MENTIONS = "SELECT ?term (COUNT(*) AS ?count) { [] schema:mentions ?term } GROUP BY ?term"
_FACTS = "SELECT ?term (COUNT(*) AS ?count) { [] ?term [] } GROUP BY ?term"
_NAMING = (Use.CONCEPT, Use.AMBIGUOUS, Use.INDICATOR)


class Described(Term):
    labels: dict[str, str] = Field(description='By language; "" for any.')
    comment: str | None
    words: dict[str, list[str]] = Field(description="What pages call it, by language.")
    count: int


class Class(Described):
    parents: list[str]
    mentions: int = Field(description="The pages that mention it.")
    subject: bool = Field(description="Whether its things head abstracts.")
    properties: list[str]


class Property(Described):
    domains: list[str]
    range: str | None


class Terms(BaseModel):
    classes: list[Class]
    properties: list[Property]


class Member(Link):
    owner: Link | None = Field(description="For a part: the thing whose abstract it is in.")


class Members(BaseModel):
    class_: Term = Field(serialization_alias="class")
    total: int
    offset: int
    limit: int
    things: list[Member]


def counts(service: Served, sparql: str) -> dict[str, int]:
    snapshot = service.snapshot()
    rows = service.cached(snapshot, sparql, lambda: snapshot.rows(sparql))
    return {str(row["term"]): int(str(row["count"])) for row in rows}


@router.get("", summary="All classes and properties, with counts")
def get_ontology(service: Served, lang: Language = "en") -> Terms:
    ontology, glossary = service.knowledge().ontology, service.glossary(lang)
    things, mentions, facts = (counts(service, sparql) for sparql in (THINGS, _MENTIONS, _FACTS))
    words: defaultdict[str, dict[str, list[str]]] = defaultdict(dict)
    for word in dict.fromkeys((one.term, one.language, one.text) for one in ontology.words if one.use in _NAMING):
        words[word[0]].setdefault(word[1] or "", []).append(word[2])

    def described(term: str, count: int) -> Described:
        labels, comment = dict(glossary.entries.labels.get(term, {})), glossary.comment(term)
        return Described(**dict(glossary.term(term)), labels=labels, comment=comment, words=words[term], count=count)

    def class_(term: str) -> Class:
        concept = ontology.concepts.get(term)  # The store has classes of its own, and those of domains not loaded.
        return Class(
            **dict(described(term, things.get(term, 0))),
            parents=_parents(concept, ontology) if concept else [],
            mentions=mentions.get(term, 0),
            subject=bool(concept and concept.occurs),
            properties=[prop.iri for prop in ontology.properties_of(term)] if concept else [],
        )

    properties = (
        Property(**dict(described(term, facts.get(term, 0))), domains=sorted(p.domains), range=p.range or p.datatype)
        for term, p in ontology.properties.items()
    )
    return Terms(
        classes=sorted(map(class_, {*ontology.concepts, *things}), key=_by_label),
        properties=sorted(properties, key=_by_label),
    )


@router.get("/things", summary="The things of a class, by name")
def get_things(
    service: Served,
    class_: Annotated[str, Query(alias="class", description="An IRI, or a name with its prefix.")],
    q: Annotated[str, Query(description="Words that the name or the site must contain.")] = "",
    offset: Annotated[int, Query(ge=0)] = 0,
    limit: Annotated[int, Query(ge=0, le=1000)] = 50,
    lang: Language = "en",
) -> Members:
    snapshot, glossary = service.snapshot(), service.glossary(lang)
    node = iri(glossary.expanded(class_.removeprefix("<").removesuffix(">")))

    def listed() -> list[tuple[str, str]]:
        sparql = f"SELECT * {{ ?id a {node} OPTIONAL {{ ?id schema:name ?name }} OPTIONAL {{ ?id gx:site ?site }} }}"
        rows = sorted(
            snapshot.rows(sparql), key=lambda row: (row["name"] is None, _folded(row["name"]), str(row["id"]))
        )
        return list({str(row["id"]): f"{_folded(row['name'])} {_folded(row['site'])}" for row in rows}.items())

    members, sought = service.cached(snapshot, ("things", node), listed), plain_words(q)
    if not members and node.value not in service.knowledge().ontology.concepts:
        raise HTTPException(404, f'There is no class "{class_}". /api/ontology lists them.')
    found = [id for id, text in members if all(word in text for word in sought)]
    things = [_member(snapshot.database, iri(id), glossary) for id in found[offset : offset + limit]]
    return Members(class_=glossary.term(node.value), total=len(found), offset=offset, limit=limit, things=things)


def _member(database: Store, node: NamedNode, glossary: Glossary) -> Member:
    way = [node]
    while lookup.is_part(database, way[-1]):
        if not (above := [other for other, _ in lookup.referrers(database, way[-1]) if other not in way]):
            break
        way.append(above[0])
    owner = link_to(database, way[-1], glossary) if way[1:] else None
    return Member(**dict(link_to(database, node, glossary)), owner=owner)


def _parents(concept: Concept, ontology: Ontology) -> list[str]:
    """Those that are not above another. A class in a cycle gets none of its cycle, so that the result is a tree."""

    def above(term: str) -> list[str]:
        return [other for other in ontology.concepts[term].ancestors[1:] if not ontology.is_a(other, term)]

    ancestors = above(concept.iri)
    return [term for term in ancestors if not any(term in above(other) for other in ancestors)]


def _folded(text: object) -> str:
    return " ".join(plain_words(str(text or "")))


def _by_label(term: Term) -> tuple[str, str]:
    return term.label.casefold(), term.iri
