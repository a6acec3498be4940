from itertools import count

import pytest

import getess

PREFIXES = """@prefix : <https://beispiel.example/ns#> . @prefix gx: <https://getess.example/core#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix schema: <https://schema.org/> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""


@pytest.fixture(scope="session")
def things(tmp_path_factory):
    """Each `:Item` that a domain finds on a site, as its name and its values of the given properties."""
    root, numbers, domains = tmp_path_factory.mktemp("records"), count(), {}

    def extract(turtle, pages, *properties, grammar=""):
        if (turtle, grammar) not in domains:  # A domain is compiled once for all its tests.
            domain = domains[turtle, grammar] = root / f"domain-{next(numbers)}"
            (domain / "grammars").mkdir(parents=True)
            (domain / "domain.ttl").write_text(PREFIXES + turtle, "utf-8")
            (domain / "grammars" / "own.toml").write_text(grammar, "utf-8")
        folder = root / f"site-{next(numbers)}"
        folder.mkdir()
        for name, html in ({"liste.html": pages} if isinstance(pages, str) else pages).items():
            (folder / name).write_text(f'<!doctype html><html lang=de><meta charset="utf-8">{html}', "utf-8")
        options = {"base_url": "https://beispiel.de/", "as_of": "2024-05-01", "workers": 1}
        (site,) = getess.extract(folder, domains=[domains[turtle, grammar]], **options).sites
        by_iri = {thing.iri: thing for thing in site.things}

        def cell(thing, path):
            found = [thing]
            for step in path.split("/"):
                values = [f.value for one in found for f in one.facts if f.property.endswith((f"#{step}", f"/{step}"))]
                found = [by_iri.get(getattr(value, "iri", None)) for value in values]
            return ", ".join(sorted(map(str, values))) or None

        items = (thing for thing in site.things if "https://beispiel.example/ns#Item" in thing.classes)
        rows = [tuple(cell(thing, path) for path in ("name", *properties)) for thing in items]
        return sorted((row if properties else row[0] for row in rows), key=str)

    return extract
