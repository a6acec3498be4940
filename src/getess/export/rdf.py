"""The RDF syntaxes."""

from collections.abc import Iterable, Iterator, Mapping
from typing import BinaryIO

from pyoxigraph import Quad, RdfFormat, Triple, serialize

from getess.abstracts.model import Site
from getess.export.jsonld import write_jsonld
from getess.store.query import Triples
from getess.store.to_rdf import evidence_quads, fact_quads

FORMATS = {
    "turtle": RdfFormat.TURTLE,
    "ntriples": RdfFormat.N_TRIPLES,
    "nquads": RdfFormat.N_QUADS,
    "jsonld": RdfFormat.JSON_LD,
    "rdfxml": RdfFormat.RDF_XML,
}


def write_sites(
    sites: Iterable[Site], out: BinaryIO, format: str, prefixes: Mapping[str, str], trees: Iterable[Quad] = ()
) -> None:
    def quads() -> Iterator[Quad]:
        yield from trees
        for site in sites:
            yield from fact_quads(site)
            if format == "nquads":
                yield from evidence_quads(site)

    write_quads(quads(), out, format, prefixes)


def write_triples(result: Triples, out: BinaryIO, format: str) -> None:
    write_quads(result.triples, out, format, result.prefixes)


def write_quads(
    data: Iterable[Quad] | Iterable[Triple], out: BinaryIO, format: str, prefixes: Mapping[str, str]
) -> None:
    if format == "jsonld":
        write_jsonld(data, out)
    else:
        serialize(data, out, FORMATS[format], prefixes=dict(prefixes))
    if format == "rdfxml":
        out.write(b"\n")
