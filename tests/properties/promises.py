"""What holds for any site. The fuzzer checks it too."""

from io import BytesIO

import pyoxigraph
import rdflib
from lxml import etree

from getess.export import rdf
from getess.export.tuples import DTD_FILE
from getess.export.write import export
from getess.export.xml import SCHEMA_FILE
from getess.store.embedded import EmbeddedStore, SiteUpdate

RDFLIB_NAMES = {"turtle": "turtle", "ntriples": "nt", "nquads": "nquads", "jsonld": "json-ld", "rdfxml": "xml"}
VALIDATORS = {"xml": etree.XMLSchema(file=str(SCHEMA_FILE)), "tuples": etree.DTD(str(DTD_FILE))}


def stored(site, knowledge):
    store = EmbeddedStore(None)
    store.write([SiteUpdate(site, ())], knowledge.domains)
    return store


def exported(store, format, view=None):
    out = BytesIO()
    export(store, out, format=format, view=view)
    return out.getvalue()


def check_quotes(site):
    """Gives the number of quotes that have offsets."""
    texts = {page.url: page.text for page in site.pages}
    evidence = (one for thing in site.things for fact in (*thing.facts, *thing.rejected) for one in fact.evidence)
    placed = [one for one in (*evidence, *site.dropped) if one.start is not None or one.origin == "text"]
    for one in placed:
        assert one.start is not None and 0 <= one.start <= one.end <= len(texts[one.url]), one
        assert texts[one.url][one.start : one.end] == one.quote, one
    return len(placed)


def check_rdf(store):
    graphs = []
    for format, syntax in rdf.FORMATS.items():
        data = exported(store, format)
        quads = set(pyoxigraph.parse(data, syntax))
        # Oxigraph has read it, so it names no remote context that rdflib would fetch.
        dataset = rdflib.Dataset()
        dataset.parse(data=data, format=RDFLIB_NAMES[format])
        assert len(set(dataset.quads())) == len(quads), format
        graphs.append({quad for quad in quads if quad.graph_name == pyoxigraph.DefaultGraph()})
    assert all(graph == graphs[0] for graph in graphs)


def check_xml(store):
    for format, validator in VALIDATORS.items():
        validator.assertValid(etree.fromstring(exported(store, format)))
