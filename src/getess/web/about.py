"""The server and its store at a glance, and queries to begin with."""

from importlib.metadata import version
from pathlib import Path

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from getess.errors import GetessError
from getess.knowledge.domains import Domain
from getess.knowledge.load import Knowledge
from getess.store.catalogue import read_views
from getess.store.views import description_of, find_views
from getess.web.glossary import Glossary, Language, Term
from getess.web.guard import has_token
from getess.web.ontology import THINGS, counts
from getess.web.service import Served

router = APIRouter(prefix="/api", tags=["Store"])

_VERSION = version("getess")
_TOTALS = """SELECT * {
  { SELECT (COUNT(*) AS ?sites) { ?site a schema:WebSite FILTER NOT EXISTS { [] gx:abstract ?site } } }
  { SELECT (COUNT(*) AS ?pages) (MAX(?time) AS ?last_fetched) { [] gx:pageRole [] ; prov:generatedAtTime ?time } }
  { SELECT (COUNT(*) AS ?stated) { GRAPH ?graph { [] rdf:predicate [] } } }
  { SELECT (COUNT(*) AS ?rejected) { GRAPH ?graph { [] gx:rejected true } } }
}"""


class Limits(BaseModel):
    query_seconds: float
    rows: int
    upload_bytes: int
    extract_seconds: float


class Status(BaseModel):
    version: str
    store: str | None = Field(description="Its folder, as the command line named it.")
    may_write: bool = Field(description="Whether this request has the right token.")
    prefixes: dict[str, str]
    domains: list[str]
    codes: dict[str, str] = Field(description="The label for each short code of a class, which views show.")
    warnings: list[str]
    allow_networks: list[str]
    limits: Limits


class Counted(Term):
    count: int


class Summary(BaseModel):
    sites: int
    pages: int
    facts: int
    last_fetched: str | None
    classes: list[Counted] = Field(description="Those that head abstracts, and of which the store has things.")


class Example(BaseModel):
    title: str
    domain: str
    sparql: str
    view: str | None = Field(description="Its name, if it is a view.")


class Examples(BaseModel):
    examples: list[Example]


@router.get("/status", summary="The server's settings, and whether the token is right")
def get_status(request: Request, service: Served, lang: Language = "en") -> Status:
    options, warnings = service.options, service.warnings()
    try:
        knowledge = service.knowledge()
        domains, codes = [domain.name for domain in knowledge.domains], _codes(knowledge, service.glossary(lang))
    except GetessError as error:  # A domain's file was edited while the server runs.
        domains, codes, warnings = [], {}, [*warnings, str(error)]
    return Status(
        version=_VERSION,
        store=str(service.store.path) if service.store.path else None,
        may_write=has_token(request.headers, options),
        prefixes=service.snapshot().prefixes,
        domains=domains,
        codes=codes,
        warnings=warnings,
        allow_networks=list(options.allow_networks),
        limits=Limits.model_validate(options, from_attributes=True),
    )


@router.get("/summary", summary="How much the store holds")
def get_summary(service: Served, lang: Language = "en") -> Summary:
    snapshot, things, glossary = service.snapshot(), counts(service, THINGS), service.glossary(lang)
    (totals,) = service.cached(snapshot, _TOTALS, lambda: snapshot.rows(_TOTALS))
    subjects = [concept.iri for concept in service.knowledge().ontology.subjects if concept.iri in things]
    return Summary.model_validate(
        {
            **totals,
            "facts": int(str(totals["stated"])) - int(str(totals["rejected"])),
            "classes": [Counted(**dict(glossary.term(iri)), count=things[iri]) for iri in subjects],
        }
    )


@router.get("/examples", summary="Queries to begin with: those that the domains ship, and their views")
def get_examples(service: Served) -> Examples:
    domains = service.knowledge().domains
    shipped = [
        Example(title=description_of(sparql) or name, domain=domain.name, sparql=sparql, view=None)
        for domain in (*domains[1:], domains[0])  # The core's are about bookkeeping.
        for name, sparql in read_views(_query_files(domain)).items()
    ]
    snapshot = service.snapshot()
    views = [
        Example(title=name, domain=view.domain, sparql=view.standing_alone(snapshot.prefixes), view=name)
        for name, view in find_views(snapshot.domains).items()
    ]
    return Examples(examples=shipped + views)


def _query_files(domain: Domain) -> list[Path]:
    """A domain that is one file has no folder of its own."""
    if not domain.ontologies or (domain.named_as and domain.named_as.is_file()):
        return []
    return sorted(domain.ontologies[0].parent.glob("queries/[!.]*.rq"))


def _codes(knowledge: Knowledge, glossary: Glossary) -> dict[str, str]:
    """A class has the codes of its superclasses too, so the topmost one with a code is its owner."""
    concepts = sorted(knowledge.ontology.concepts.values(), key=lambda concept: -len(concept.ancestors))
    return {code: glossary.label(c.iri) for c in concepts if c.iri in glossary.entries.labels for code in c.codes[:1]}
