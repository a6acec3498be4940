"""The active ontology as one graph, for other tools."""

from collections.abc import Sequence

from rdflib import OWL, Graph

from getess.errors import GetessError
from getess.knowledge.compile import Compiled, compile_domains
from getess.knowledge.domains import find_domains
from getess.knowledge.findings import Mistakes
from getess.knowledge.ontology_files import has_invalid_iri

_SYNTAXES = {"turtle": "turtle", "rdfxml": "xml", "ntriples": "nt", "jsonld": "json-ld"}


def compile_for_others(names: Sequence[str]) -> Compiled:
    compiled = compile_domains(find_domains(names))
    if compiled.mistakes:
        raise Mistakes(*compiled.mistakes)
    for triple, position in compiled.written.own.items():
        if has_invalid_iri(triple):
            raise GetessError(f"{position}: an IRI holds a space or another character that IRIs cannot have.")
    return compiled


def whole_ontology(compiled: Compiled) -> Graph:
    """An import that was followed is part of it, and must not be fetched again."""
    graph = compiled.written.graph
    missing = {iri for domain in compiled.domains for _, iri in domain.missing_imports}
    for owner, iri in list(graph.subject_objects(OWL.imports)):
        if str(iri) not in missing:
            graph.remove((owner, OWL.imports, iri))
    return graph


def serialised(graph: Graph, format: str) -> bytes:
    try:
        return graph.serialize(format=_SYNTAXES[format], encoding="utf-8")
    except ValueError as error:
        raise GetessError(f"The ontology cannot be written as {format}: {error}. Choose turtle.") from error
