"""Things with their evidence, the ontology with its counts, and the store at a glance."""

import pytest
from pyoxigraph import DefaultGraph, RdfFormat, parse

from getess.store.lookup import find_thing

SITE, SCHEMA, LODGING = "hotel-nebelkraehe.example", "https://schema.org/", "https://getess.example/lodging#"
HOTEL = f"https://getess.example/id/{SITE}/lodging-business/main"


def get(served, path, **parameters):
    answer = served.client.get(f"/api/{path}", params=parameters)
    assert answer.status_code == 200, answer.text
    return answer.json()


def fact(entity, name):
    return next(one for one in entity["facts"] if one["property"]["name"] == name)


def test_a_thing_that_is_looked_up_is_the_one_that_its_site_has(served):
    snapshot = served.service.snapshot()
    things = snapshot.site(SITE).things
    assert [find_thing(snapshot.database, thing.iri) for thing in things] == list(things)


def test_an_entity_has_labels_and_its_parts(served):
    hotel = get(served, "entity", id=HOTEL)
    assert (hotel["name"], hotel["site"], hotel["classes"][0]["name"]) == ("Hotel Nebelkrähe", SITE, "schema:Hotel")
    assert fact(fact(hotel, "schema:address")["part"], "schema:postalCode")["value"] == "12345"
    assert (fact(hotel, "rdf:type")["kind"], fact(hotel, "gx:source")["kind"]) == ("term", "url")
    assert fact(hotel, "schema:faxNumber")["property"]["label"] == "fax number"
    assert fact(get(served, "entity", id=HOTEL, lang="de"), "schema:telephone")["property"]["label"] == "Telefon"


def test_evidence_points_into_the_pages_text(served):
    facts = get(served, "entity", id=HOTEL)["facts"]
    reasons = [one for each in facts for one in each["evidence"] if one["start"] is not None]
    texts = {url: get(served, "page", site=SITE, url=url)["text"] for url in {one["url"] for one in reasons}}
    assert len(reasons) > 10
    assert [texts[one["url"]][one["start"] : one["end"]] for one in reasons] == [one["quote"] for one in reasons]


def test_values_that_lost_are_shown_apart(served):
    lost = "SELECT * { GRAPH ?g { [] gx:rejected true ; rdf:subject ?id ; rdf:object ?v FILTER isLiteral(?v) } }"
    row = served.service.snapshot().rows(lost)[0]
    assert str(row["v"]) in [str(one["value"]) for one in get(served, "entity", id=row["id"])["rejected"]]


def test_a_part_says_who_points_at_it(served):
    room = get(served, "entity", id=fact(get(served, "entity", id=HOTEL), "schema:containsPlace")["value"])
    [link] = room["incoming"]
    assert (link["id"], link["class"]["label"], link["property"]["label"]) == (HOTEL, "hotel", "contains place")


def test_a_site_is_an_entity_too_and_only_links_to_its_abstracts(served):
    facts = get(served, "entity", id=f"https://getess.example/id/{SITE}")["facts"]
    assert [(one["label"], one["part"]) for one in facts if one["value"] == HOTEL] == [("Hotel Nebelkrähe", None)]


def test_as_rdf_an_entity_has_its_parts_and_as_quads_its_evidence(served):
    turtle = served.client.get("/api/entity", params={"id": HOTEL}, headers={"Accept": "text/turtle, */*;q=0.1"})
    quads = [
        *parse(served.client.get("/api/entity", params={"id": HOTEL, "format": "nquads"}).content, RdfFormat.N_QUADS)
    ]
    facts = set(parse(turtle.content, RdfFormat.TURTLE))
    assert "Krähenstieg 7" in {quad.object.value for quad in facts}
    assert facts == {quad for quad in quads if quad.graph_name == DefaultGraph()}
    assert any(quad.predicate.value.endswith("#exact") for quad in quads)
    assert served.client.get("/api/entity", params={"id": HOTEL}, headers={"Accept": "image/png"}).status_code == 406


@pytest.mark.parametrize(
    "path",
    ["entity?id=a:b", "entity?id=no iri>", f"page?site={SITE}&url=file:///", "ontology/things?class=a> } %23"],
)
def test_what_the_store_lacks_is_404(served, path):
    assert served.client.get(f"/api/{path}").status_code == 404


def test_the_ontology_is_a_tree_with_counts_and_words(served):
    ontology = get(served, "ontology", lang="de")
    classes, properties = ({term["name"]: term for term in terms} for terms in ontology.values())
    hotel, lodging = classes["schema:Hotel"], classes["schema:LodgingBusiness"]
    assert (hotel["parents"], lodging["label"], lodging["subject"]) == ([lodging["iri"]], "Unterkunft", True)
    assert 0 < hotel["count"] < lodging["count"] == get(served, "views/lodgings")["total"]
    assert ("Motel" in hotel["words"]["de"], hotel["mentions"] > 0) == (True, True)
    assert SCHEMA + "telephone" in hotel["properties"]
    assert (properties["schema:address"]["range"], properties["job:hours"]["count"] > 0) == (
        SCHEMA + "PostalAddress",
        True,
    )


def test_the_things_of_a_class_come_by_name_and_parts_with_their_owner(served):
    lodgings = get(served, "ontology/things", **{"class": SCHEMA + "LodgingBusiness", "q": "hotel", "offset": 1})
    assert (lodgings["total"], [thing["name"] for thing in lodgings["things"]]) == (2, ["Hotel Wolpertinger"])
    saunas = get(served, "ontology/things", **{"class": "lodging:Sauna"})["things"]
    assert {thing["owner"]["name"] for thing in saunas} == {"Hotel Nebelkrähe", "Hotel Wolpertinger"}


def test_the_summary_counts_what_the_store_holds(served):
    snapshot, summary = served.service.snapshot(), get(served, "summary")
    sites = list(map(snapshot.site, snapshot.site_names()))
    assert (summary["sites"], summary["pages"]) == (len(sites), sum(len(site.pages) for site in sites))
    assert summary["facts"] == sum(len(thing.facts) for site in sites for thing in site.things)
    assert {one["name"]: one["count"] for one in summary["classes"]}["schema:Event"] == get(served, "views/events")[
        "total"
    ]


def test_the_status_tells_whether_the_token_is_right_and_finds_the_stores_own_domains(served):
    status = get(served, "status")
    assert (status["may_write"], served.writer.get("/api/status").json()["may_write"]) == (False, True)
    assert (status["domains"][-2:], status["warnings"]) == (["jobs", "menus"], [])
    assert status["codes"]["pool"] == "swimming pool"


def test_every_example_runs_and_those_that_are_no_views_find_something(served):
    examples = get(served, "examples")["examples"]
    assert {one["domain"] for one in examples if not one["view"]} >= {"core", "companies", "events", "lodging"}
    for example in examples:
        answer = served.client.post("/sparql", data={"query": example["sparql"]}, headers={"Accept": "text/*"})
        assert answer.status_code == 200, example["title"]
        assert example["view"] or len([line for line in answer.text.splitlines() if line[:1] != "@"]) > 1


def test_a_mistyped_route_names_the_right_ones(served):
    answer = served.client.get("/api/entities")
    assert (answer.status_code, "/openapi.json" in answer.json()["error"]) == (404, True)
