"""The engine knows structure and language. What only a built-in domain knows must not be spelled in it."""

import ast
from functools import cache
from pathlib import Path

import pytest
from rdflib import URIRef

from getess.knowledge import terms
from getess.knowledge.domains import find_domains
from getess.knowledge.load import knowledge_of
from getess.knowledge.ontology_files import read_ontology_file

SOURCE = Path(__file__).resolve().parents[1] / "src" / "getess"
ENGINE = [path for part in ("structure", "language", "abstracts") for path in (SOURCE / part).rglob("*.py")]
FRONTS = [*(SOURCE / "cli").glob("*.py"), SOURCE / "api.py", SOURCE / "export" / "write.py"]

HOMONYMS = {
    "tags, attributes and keys of HTML and its markup": {"area", "category", "style", "title", "url"},
    "types of value and their fields": {"city", "closed", "date", "iban", "period", "region", "until", "valid"},
    "names of rules, positions and core terms": {"end", "entry", "kind", "last", "pp", "timetable"},
    "how an amount of money looks": {"euro", "€", "£"},
}


@cache
def domain_vocabulary():
    """Each term that the core lacks as IRI, prefixed name and local name, and each such word."""

    def spellings(domains):
        knowledge = knowledge_of(domains)
        triples = [t for domain in domains for path in domain.ontologies for t in read_ontology_file(path).lines]
        iris = {str(node) for triple in triples for node in triple if isinstance(node, URIRef)}
        iris = {iri for iri in iris if not iri.startswith(("http://www.w3.org/", terms.GX))}
        prefixed = {iri.replace(space, f"{name}:") for iri in iris for name, space in knowledge.prefixes.items()}
        words = {word.text for word in knowledge.ontology.words}
        return {text.casefold() for text in (*iris, *prefixed, *map(terms.local_name, iris), *words)}

    core, *others = find_domains()
    return spellings([core, *others]) - spellings([core]) - set().union(*HOMONYMS.values())


def leaks(code):
    strings = (node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Constant))
    return [
        node.value
        for node in strings
        if isinstance(node.value, str)
        if node.value.casefold() in domain_vocabulary()
        or any(f"{terms.PROJECT}{name}" in node.value for name in ("company", "event", "lodging"))
    ]


def test_no_term_or_word_of_a_built_in_domain_is_a_string_in_the_engine():
    files = [*ENGINE, SOURCE / "knowledge" / "terms.py"]
    assert {path.name: found for path in files if (found := leaks(path.read_text("utf-8")))} == {}


def test_the_fronts_name_no_view_of_a_built_in_domain():
    views = {path.stem for domain in find_domains()[1:] for path in domain.views}
    strings = {
        (p.name, n.value)
        for p in FRONTS
        for n in ast.walk(ast.parse(p.read_text("utf-8")))
        if isinstance(n, ast.Constant)
    }
    assert views > {"events", "lodgings", "companies"}
    assert [pair for pair in strings if pair[1] in views] == []


@pytest.mark.parametrize(
    "code",
    [
        'iri = "https://schema.org/Hotel"',
        'iri = terms.SCHEMA + "EventPostponed"',
        'iri = f"https://getess.example/lodging#{name}"',
        'name = "company:managingDirector"',
        'found = "Geschäftsführer" in text',
        'found = word == "sauna"',
    ],
)
def test_a_leak_is_noticed(code):
    assert len(leaks(code)) == 1
