"""Views as JSON and as files."""

import json
from io import BytesIO
from pathlib import Path

import pytest
from pyoxigraph import RdfFormat, parse

import getess
from getess.store.embedded import EmbeddedStore
from tests.served import serving


def view(served, name, **parameters):
    answer = served.client.get(f"/api/views/{name}", params=parameters)
    assert answer.status_code == 200, answer.text
    return answer.json()


def cells(served, name, column, **parameters):
    return [row[column] for row in view(served, name, **parameters)["rows"]]


def exported(served, format, name, **options):
    getess.Store(served.service.store.path).export(out := BytesIO(), format, view=name, **options)
    return out.getvalue()


def test_the_list_has_the_built_in_views_and_the_users(served):
    views = {one["name"]: one for one in served.client.get("/api/views").json()["views"]}
    assert (views["pages"]["domain"], views["rates"]["domain"], views["jobs"]["domain"]) == ("core", "lodging", "jobs")
    assert (views["lodgings"]["description"], views["jobs"]["lists"]) == ("One row per lodging.", ["hours"])
    assert views["dishes"]["columns"][:4] == ["site", "id", "section", "dish"]


def test_rows_are_those_of_export_in_pages(served):
    whole = [json.loads(line) for line in exported(served, "jsonl", "dishes").splitlines()]
    page = view(served, "dishes", offset=3, limit=4)
    assert (page["rows"], page["total"], len(whole) > 7) == (whole[3:7], len(whole), True)


def test_columns_say_what_they_hold(served):
    columns = {column["name"]: column for column in view(served, "events")["columns"]}
    kinds = {"id": "entity", "title": "text", "date": "date", "time": "time", "start": "datetime", "price": "number"}
    kinds |= {"cancelled": "boolean", "source_url": "url", "postal_code": "text"}
    assert {name: columns[name]["kind"] for name in kinds} == kinds
    assert (columns["performers"]["list"], columns["title"]["list"], columns["id"]["facets"]) == (True, False, None)


@pytest.mark.parametrize(
    ("parameters", "names"),
    [
        ({"q": "NEBELKRAEHE hotel"}, ["Hotel Nebelkrähe"]),
        ({"q": "business"}, []),
        ({"filter": "amenities=sauna", "sort": "-name"}, ["Hotel Wolpertinger", "Hotel Nebelkrähe"]),
        ({"filter": ["amenities=sauna", "amenities=pool"]}, ["Hotel Wolpertinger"]),
        ({"filter": ["amenities=sauna", "amenities!=pool"]}, ["Hotel Nebelkrähe"]),
        ({"filter": ["name=hotel nebelkrähe", "name=Hotel Wolpertinger"]}, ["Hotel Wolpertinger", "Hotel Nebelkrähe"]),
        ({"filter": ["name~krähe", "fax!="]}, ["Hotel Nebelkrähe"]),
        ({"filter": ["name~krähe", "fax="]}, []),
        ({"site": "https://www.hotel-nebelkraehe.example/"}, ["Hotel Nebelkrähe"]),
    ],
)
def test_filters_choose_rows(served, parameters, names):
    assert cells(served, "lodgings", "name", **parameters) == names


def test_numbers_compare_as_numbers_and_empty_cells_sort_last(served):
    known = sorted(cells(served, "events", "price", filter="price!="))
    assert known[0] < 9 < known[-1]
    assert cells(served, "events", "price", filter="price!=", sort="-price") == known[::-1]
    for key in ("country", "-country"):
        assert list(map(bool, cells(served, "lodgings", "country", sort=key))) == [True] * 2 + [False] * 4
    within = cells(served, "events", "price", filter=["price>9", "price<=14.0"], sort="price")
    assert within == [price for price in known if 9 < price <= 14] != []


def test_a_facet_still_offers_its_other_values_when_one_is_chosen(served):
    def facets(name, **parameters):
        column = next(one for one in view(served, "lodgings", **parameters)["columns"] if one["name"] == name)
        return {facet["value"]: facet["count"] for facet in column["facets"]}

    assert facets("type", filter="type=hotel") == facets("type")
    assert len(facets("type")) > 1
    assert facets("type", filter="amenities=sauna") == {"hotel": 2}


@pytest.mark.parametrize("format", ["csv", "ics"])
def test_a_download_is_what_export_writes(served, format):
    answer = served.client.get("/api/views/events", params={"format": format, "from": "2024-07-06"})
    assert answer.content == exported(served, format, "events", from_date="2024-07-06")
    assert answer.headers["Content-Disposition"] == f'attachment; filename="events.{format}"'
    assert ("ics" in view(served, "events")["formats"], "ics" in view(served, "rates")["formats"]) == (True, False)


def test_as_rdf_rows_are_their_things_or_else_nodes_of_their_own(served):
    def objects(name, predicate):
        answer = served.client.get(f"/api/views/{name}?q=nebelkrähe", headers={"Accept": "text/turtle"})
        return {q.object.value for q in parse(answer.content, RdfFormat.TURTLE) if q.predicate.value == predicate}

    assert objects("lodgings", "https://schema.org/streetAddress") == {"Krähenstieg 7"}
    assert objects("rates", "https://getess.example/column#currency") == {"EUR"}


@pytest.mark.parametrize(
    ("path", "status", "said"),
    [
        ("hotels", 404, "Choose one of"),
        ("events?filter=pirce<3", 400, 'Did you mean "price"'),
        ("events?filter=price<cheap", 400, "holds numbers"),
        ("events?filter=price", 400, "is no filter"),
        ("events?sort=xyz", 400, 'no column "xyz"'),
        ("events?from=yesterday", 400, "not a date"),
        ("events?site=nowhere.example", 400, "has no site"),
        ("events?limit=5000", 400, "format=jsonl"),
        ("events?format=pdf", 400, "Choose from"),
        ("rates?until=2024-01-01", 400, 'no column "date"'),
        ("rates?format=ics", 400, "needs a column"),
    ],
)
def test_a_wrong_request_is_explained(served, path, status, said):
    answer = served.client.get(f"/api/views/{path}")
    assert (answer.status_code, said in answer.json()["error"]) == (status, True)


def test_a_domain_that_is_named_brings_its_views_and_queries_and_a_broken_one_harms_no_other(domain):
    folder = Path(domain(":Boat a owl:Class ."))
    for name, text in {"views/broken.rq": "SELECT {", "queries/boats.rq": "# All boats\nSELECT * {}"}.items():
        (folder / name).parent.mkdir()
        (folder / name).write_text(text, "utf-8-sig", newline="\r\n")
    with serving(EmbeddedStore(None), [str(folder)]) as running:
        errors = {one["name"]: one["error"] for one in running.client.get("/api/views").json()["views"]}
        assert ("Syntax error" in errors["broken"], errors["pages"]) == (True, None)
        assert running.client.get("/api/examples").json()["examples"][0]["title"] == "All boats"
