import csv
import random

import pytest

import getess
from getess import GetessError
from tests.search.stores import crafts, found, page, stored

ROOFS, LEARN, CONTACT = "dach.example/", "dach.example/lehre", "dach.example/kontakt"
WOOD, BREAD = "holz.example/", "brot.example/"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    feedback = crafts(path := tmp_path_factory.mktemp("crafts"))._store.feedback
    for url, stars in ((LEARN, 5), (BREAD, 2), (BREAD, 5)):
        feedback.rate(f"https://{url}", stars)
    for url in (ROOFS, BREAD, ROOFS):
        feedback.visit(f"https://{url}")
    return path


@pytest.fixture(scope="module")
def store(folder):

    return getess.Store(folder)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"order": "date"}, [LEARN, WOOD, ROOFS, BREAD]),
        ({"order": "authority"}, [BREAD, WOOD, ROOFS, LEARN]),
        ({"order": "confidence"}, [LEARN, WOOD, BREAD, ROOFS]),
        ({"order": "confidence", "tree": "Handwerk"}, [WOOD, BREAD, ROOFS, LEARN]),
        ({"order": "rating", "limit": 3}, [LEARN, BREAD, WOOD]),
        ({"order": "visits", "limit": 3}, [ROOFS, BREAD, WOOD]),
        ({"order": "date", "limit": 2, "offset": 1}, [WOOD, ROOFS]),
        ({"offset": 10**30}, []),
    ],
)
def test_orders_and_paging(store, options, expected):
    assert found(store, "Meister", **options) == expected


@pytest.mark.parametrize(
    ("words", "options", "expected"),
    [
        ("", {"topic": "Bau"}, [WOOD, ROOFS, LEARN]),
        ("", {"topic": "bau/dach", "tree": "Handwerk"}, [ROOFS, LEARN]),
        ("", {"tree": "Wege"}, [LEARN]),
        ("", {"tree": "Handwerk", "topic": "OTHERS"}, [CONTACT]),
        ("", {"topic": "OTHERS"}, [CONTACT]),
        ("", {"topic": "Handwerk/Bau/Dach"}, [ROOFS, LEARN]),
        ("Treppe", {"topic": "Bau"}, [WOOD]),
        ("Treppe", {"topic": "Essen"}, []),
        ("", {"limit": 3}, [LEARN, WOOD, CONTACT]),
        ("Meister", {"within": ["Haus", "-Brot"], "order": "date"}, [WOOD, ROOFS]),
        ("Haus", {"site": "https://www.Dach.example/"}, [ROOFS]),
        ("", {"near": f"https://{LEARN}"}, [CONTACT, ROOFS]),
        ("Meister", {"near": f"https://{LEARN}"}, [ROOFS]),
        ("", {"like": f"https://{ROOFS}"}, [LEARN]),
        ("", {"like": f"https://{ROOFS}", "order": "authority"}, [LEARN]),
        ("", {"like": f"https://{CONTACT}"}, []),
    ],
)
def test_scopes(store, words, options, expected):
    assert found(store, words, **options) == expected


def test_all_hits_are_counted_by_topic(store):
    hits = store.search("Haus", limit=0)
    assert (hits.total, hits.hits) == (3, ())
    counts = {(count.tree, count.topic): count.pages for count in hits.topics}
    crafts = {"Bau": 2, "Bau/Dach": 1, "Bau/Holz": 1, "Essen": 1}
    assert counts == {("Handwerk", path): pages for path, pages in crafts.items()} | {("Wege", "OTHERS"): 3}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"topic": "Bau/OTHERS"}, 'no topic "Bau/OTHERS"'),
        ({"topic": "dach"}, 'Did you mean "Bau/Dach"'),
        ({"topic": "Esen"}, 'Did you mean "Essen"'),
        ({"tree": "Wald"}, "Choose one of: Handwerk, Wege"),
        ({"site": "holtz.example"}, 'Did you mean "holz.example"'),
        ({"near": "https://fremd.example/"}, "no page"),
        ({"like": "http://[kaputt"}, "no page"),
        ({"order": "size"}, "The orders are: relevance"),
        ({"limit": 1001}, "from 0 to 1,000"),
    ],
)
def test_a_wrong_choice_is_explained(store, options, message):
    with pytest.raises(GetessError, match=message):
        store.search("Haus", **options)


def test_a_store_without_topics_says_how_to_get_some():
    with pytest.raises(GetessError, match="getess topics train"):
        stored(page("a.example/", "Text")).search(topic="Bau")


def test_a_new_rating_changes_the_order_at_once():
    store = stored(page("a.example/", "Brot Brot"), page("b.example/", "Brot und Butter"))
    assert found(store, "Brot", order="rating") == ["a.example/", "b.example/"]
    store.topics.rate("https://b.example/", 1)
    assert [(hit.site, hit.rating) for hit in store.search("Brot", order="rating").hits] == [
        ("b.example", 1),
        ("a.example", None),
    ]


@pytest.mark.parametrize("ranked", [0, 20, 600])
def test_many_hits_are_in_order_on_every_page_also_if_the_best_pages_are_no_hits(ranked):
    ranks = [(number + 1) / 1000 if number < ranked else 0 for number in range(600)]
    texts = [f"alle {'unten' * (number < 400)} {'selten' * (number % 50 == 0)}" for number in range(600)]
    pages = [
        page(f"a.example/{n}", text, authority=rank) for n, (text, rank) in enumerate(zip(texts, ranks, strict=True))
    ]
    random.Random(1).shuffle(pages)
    store = stored(*pages, trees={"Baum": ["Ast"]})
    for word in ("alle", "unten", "selten"):
        hits = [
            hit for at in range(0, 45, 15) for hit in store.search(word, order="authority", limit=15, offset=at).hits
        ]
        expected = sorted((rank for rank, text in zip(ranks, texts, strict=True) if word in text), reverse=True)[:45]
        assert [hit.authority for hit in hits] == expected
        assert len({hit.url for hit in hits}) == len(hits)


def test_the_command_prints_hits_for_people(command, folder):
    run = command("search", "Meister", "-Ziegel", "--store", folder, "--order", "authority", "--limit", "1")
    assert run.out.split("\n")[:2] == ["1. Bäckerei", "   https://brot.example/"]
    assert "2024-04-30 · Handwerk: Essen (0.80) · Wege: OTHERS (0.90) · authority 1.00 · rated 3.5 of 5" in run.out
    assert run.err == ["Found 2 pages. The next ones: --offset 1", "Handwerk: Bau 1, Essen 1", "Wege: OTHERS 2"]


def test_the_command_prints_hits_for_programs(command, folder):
    (row,) = command("search", "Brot", "--store", folder, "--format", "jsonl").rows()
    assert (row["marks"], row["date"], row["ratings"], row["visits"]) == ([[0, 4]], "2024-04-30T00:00:00Z", 2, 1)
    assert row["topics"][0] == {"tree": "Handwerk", "topic": "Essen", "confidence": 0.8}
    (row,) = csv.DictReader(command("search", "Brot", "--store", folder, "--format", "csv").out[1:].splitlines())
    assert (row["url"], row["topics"], row["rating"]) == (f"https://{BREAD}", "Handwerk: Essen | Wege: OTHERS", "3.5")


def test_a_pages_text_is_no_formula_and_no_terminal_command(command, tmp_path):
    stored(page("a.example/", "Wort \u202egedreht \x1b[2J", "=SUMME(1)"), path=tmp_path / "kb")
    assert "'=SUMME(1)" in command("search", "Wort", "--store", "kb", "--format", "csv").out
    assert {"\u202e", "\x1b"}.isdisjoint(command("search", "Wort", "--store", "kb").out)


def test_a_hit_without_a_title_shows_its_address_once(command, tmp_path):
    stored(page("leer.example/", "Brot", ""), path=tmp_path / "kb")
    assert command("search", "Brot", "--store", "kb").out.split("\n")[:2] == ["1. https://leer.example/", "   Brot"]
