"""The exported ontology, and the shapes that are derived from it."""

from pathlib import Path

import pytest
from pyshacl import validate
from rdflib import OWL, RDFS, SH, Graph, Literal, Namespace, URIRef

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
SCHEMA = Namespace("https://schema.org/")


def graph_of(run, format="turtle"):
    assert run.status == 0, run.err
    return Graph().parse(data=run.out, format=format)


def violations(facts, shapes):
    _, report, _ = validate(facts, shacl_graph=shapes)
    return {
        (report.value(result, SH.resultPath), report.value(result, SH.sourceConstraintComponent))
        for result in report.objects(None, SH.result)
    }


def test_the_examples_satisfy_the_shapes_and_damaged_facts_do_not(command):
    shapes = graph_of(command("ontology", "shapes"))
    facts = graph_of(command("extract", EXAMPLES, "--as-of", "2024-05-01", "--format", "turtle"))
    assert violations(facts, shapes) == set()

    event, company = next(facts.subjects(SCHEMA.startDate)), next(facts.subjects(SCHEMA.legalName))
    facts.set((event, SCHEMA.startDate, Literal("5. Juli")))
    facts.remove((event, SCHEMA.name, None))
    facts.add((company, SCHEMA.legalName, Literal("Zweiter Name GmbH")))
    facts.add((company, SCHEMA.telephone, Literal("030 23125-400")))
    facts.set((company, SCHEMA.address, event))
    assert violations(facts, shapes) == {
        (SCHEMA.startDate, SH.DatatypeConstraintComponent),
        (SCHEMA.name, SH.MinCountConstraintComponent),
        (SCHEMA.legalName, SH.MaxCountConstraintComponent),
        (SCHEMA.telephone, SH.PatternConstraintComponent),
        (SCHEMA.address, SH.ClassConstraintComponent),
    }


def test_a_users_domain_has_shapes_too(command):
    command("ontology", "new", "kurse")
    shapes, level = graph_of(command("ontology", "shapes", "kurse")), URIRef("https://example.org/kurse#level")
    facts = graph_of(command("extract", "kurse/pages", "--domain", "kurse", "--format", "turtle"))
    assert violations(facts, shapes) == set()
    facts.set((next(facts.subjects(level)), level, Literal("expert")))
    assert violations(facts, shapes) == {(level, SH.InConstraintComponent)}


@pytest.mark.parametrize(("format", "syntax"), [("turtle", "turtle"), ("rdfxml", "xml"), ("ntriples", "nt")])
def test_the_exported_ontology_holds_the_domain_and_what_it_imports(command, domain, format, syntax):
    own = domain(
        '<> owl:imports <https://getess.example/lodging> . :Raft rdfs:subClassOf schema:Room ; rdfs:label "Floß" .'
    )
    ontology = graph_of(command("ontology", "export", own, "--format", format), syntax)
    assert Literal("Floß") in ontology.objects(None, RDFS.label)
    assert (SCHEMA.Hotel, RDFS.subClassOf, None) in ontology
    assert (SCHEMA.MusicEvent, None, None) not in ontology
    assert (None, OWL.imports, None) not in ontology


def test_an_exported_ontology_reads_as_the_domain_did(command, tmp_path):
    (tmp_path / "all.owl").write_text(command("ontology", "export", "lodging", "--format", "rdfxml").out, "utf-8")
    hotel = [
        EXAMPLES / "www.hotel-nebelkraehe.example",
        "--view",
        "lodgings",
        "--format",
        "jsonl",
        "--domain",
        "lodging",
    ]
    assert command("extract", *hotel, "--domain", "all.owl").rows() == command("extract", *hotel).rows() != []
