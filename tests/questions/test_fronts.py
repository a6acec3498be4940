import json
from decimal import Decimal

import pytest

import getess
from getess.knowledge.load import load_knowledge
from tests.served import serving

QUESTION = "Hotels in Rostock mit Sauna unter 100 Euro"


def test_the_command_shows_the_query_the_reading_and_what_to_drop(command, coast_store):
    run = command("ask", "Hotels", "in", "Kiel", "mit", "Suana", "--store", coast_store)
    assert (run.status, run.err) == (0, [])
    assert run.out.startswith("PREFIX gx:")
    assert run.out.endswith(
        'Hotels   →  hotel\nin Kiel  →  city is "Kiel"\n\n0 rows\nNot understood: "Suana". Did you mean "Sauna"?\n'
        'No lodging in the store has the city "Kiel".\nDrop "in Kiel" to get 3 rows: Hotels mit Suana\n'
    )


def test_the_query_runs_as_it_is_and_other_formats_print_only_rows(command, coast_store):
    question = ("ask", "Konzerte in Berlin nächstes Wochenende", "--store", coast_store, "--as-of", "2024-07-08")
    rows, sparql = command(*question, "--format", "jsonl").rows(), command(*question, "--format", "sparql").out
    (again,) = command("query", sparql, "--store", coast_store, "--format", "jsonl").rows()
    assert [row["start_date"] for row in rows] == ["2024-07-13"]
    assert rows[0].items() <= again.items()


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["Schnurz"], 1, 'Not understood: "Schnurz".'),
        ([""], 2, "The question is empty."),
        (["Hotels", "--as-of", "morgen"], 2, "is not a date"),
        (["Hotels", "--as-of", "9999-12-31"], 1, "is out of range"),
    ],
)
def test_the_command_refuses_what_it_cannot_use(command, coast_store, arguments, status, message):
    run = command("ask", *arguments, "--store", coast_store)
    assert (run.status, run.out) == (status, "")
    assert message in "\n".join(run.err)


def test_the_server_answers_in_json(coast_store):
    with serving(coast_store) as served:
        answer = served.client.get("/api/ask", params={"q": QUESTION}).json()
        first = served.client.get(
            "/api/ask", params={"q": "events this week", "as_of": "2024-07-01", "limit": 1}
        ).json()
        refused = served.client.get("/api/ask", params={"q": "x" * 301})
        examples = served.client.get("/api/ask/examples").json()
    assert [(row["name"], json.dumps(row["price"])) for row in answer["rows"]] == [("Hotel Lachmöwe", "79")]
    assert answer["phrases"][0] == {"text": "Hotels", "start": 0, "end": 6, "meaning": "hotel"}
    assert (first["total"], len(first["rows"]), first["language"]) == (4, 1, "en")
    assert (refused.status_code, "Shorten" in refused.json()["error"]) == (400, True)
    assert {"Lodgings in Rostock", "Events under 100 EUR"} <= set(examples["questions"])


def test_a_new_domain_is_covered_as_it_comes_and_a_forgotten_site_leaves_no_name(command, tmp_path):
    command("ontology", "new", "kurse")
    store = getess.Store(tmp_path / "kb", create=True)
    store.extract(tmp_path / "kurse" / "pages", domains=[tmp_path / "kurse"])
    found = store.ask("Kurse unter 100 Euro")
    assert [(row["name"], row["fee"]) for row in found.rows] == [
        ("Körbe flechten", 45),
        ("Töpfern an der Scheibe", Decimal("89.5")),
    ]
    assert [row["places"] for row in store.ask("advanced courses with more than 10 places").rows] == [12]
    assert store.ask("Aqarell").unknown[0].suggestion == "Aquarell"
    store.forget("flunkerschule.example")
    assert store.ask("Aqarell").unknown[0].suggestion is None


def test_words_for_questions_are_not_sought_in_pages(domain):
    plain = ':Boat a owl:Class ; gx:occurs gx:OncePerSite ; gx:words "Boot"@de . :size rdfs:domain :Boat .'
    asked = (
        plain + ':Boat gx:askedAs "Kahn"@de ; gx:askedKind [ gx:askedAs "Nachen"@de ] . :size gx:askedAs "misst"@de .'
    )
    before, after = (load_knowledge([domain(turtle)]).ontology for turtle in (plain, asked))
    assert {word.text for word in after.words} == {word.text for word in before.words}
    assert {word.text for word in after.asking.words} - {word.text for word in before.asking.words} == {
        "Kahn",
        "Nachen",
        "misst",
    }
