"""The SPARQL 1.1 Service Description of the endpoint."""

from pyoxigraph import RdfFormat, parse, serialize

from getess.export.rdf import FORMATS
from getess.store.nodes import iri

_PREFIXES = {"sd": "http://www.w3.org/ns/sparql-service-description#", "formats": "http://www.w3.org/ns/formats/"}
_TURTLE = """
[] a sd:Service ;
    sd:endpoint {endpoint} ;
    sd:supportedLanguage sd:SPARQL11Query ;
    sd:defaultEntailmentRegime <http://www.w3.org/ns/entailment/Simple> ;
    sd:resultFormat formats:SPARQL_Results_JSON, formats:SPARQL_Results_XML, formats:SPARQL_Results_CSV,
        formats:SPARQL_Results_TSV, formats:Turtle, formats:N-Triples, formats:N-Quads, formats:JSON-LD,
        formats:RDF_XML ;
    sd:defaultDataset [ a sd:Dataset ; sd:defaultGraph [ a sd:Graph ] ] .
"""


def describe_service(endpoint: str, format: str) -> bytes:
    declared = "".join(f"@prefix {name}: <{namespace}> ." for name, namespace in _PREFIXES.items())
    triples = parse(declared + _TURTLE.format(endpoint=iri(endpoint)), RdfFormat.TURTLE)
    return serialize(triples, format=FORMATS[format], prefixes=_PREFIXES) or b""
