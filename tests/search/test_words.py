import pytest

from getess import GetessError
from tests.search.stores import found, page, stored

TEXTS = {
    "haus": ("Die alten Häuser der Straße gehören Frau Müller. Schreiben Sie eine E-Mail.", "de"),
    "baum": ("Bei Herrn Mueller wachsen alte Baeume vor dem Haus. Das Café ist neu.", "de"),
    "city": ("She studied booking systems in three cities with Mr Müller.", "en"),
    "neun": ("Neun Rezepte: die besten, alten und großen.", "de"),
}


@pytest.fixture(scope="module")
def store():
    return stored(*(page(f"{name}.example/", text, language=language) for name, (text, language) in TEXTS.items()))


def marked(hit):
    return [hit.snippet[start:end] for start, end in hit.marks]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Haus", {"haus": ["Häuser"], "baum": ["Haus"]}),
        ("HAEUSERN", {"haus": ["Häuser"], "baum": ["Haus"]}),
        ("Müller", {"haus": ["Müller"], "baum": ["Mueller"], "city": ["Müller"]}),
        ("mueller", {"haus": ["Müller"], "baum": ["Mueller"], "city": ["Müller"]}),
        ("Ba\u0308ume", {"baum": ["Baeume"]}),
        ("Strasse", {"haus": ["Straße"]}),
        ("gross", {"neun": ["großen"]}),
        ("cafe", {"baum": ["Café"]}),
        ("neuen", {"baum": ["neu"]}),
        ("city study booked", {"city": ["studied", "booking", "cities"]}),
        ("alt Haus", {"haus": ["alten", "Häuser"], "baum": ["alte", "Haus"]}),
        ('"altes Haus"', {"haus": ["alten Häuser"]}),
        ("„altes Haus“", {"haus": ["alten Häuser"]}),
        ('"altes Haus', {"haus": ["alten Häuser"]}),
        ("e-mail", {"haus": ["E-Mail"]}),
        ("Haus -Bäume", {"haus": ["Häuser"]}),
        ('Haus -"Frau Müller"', {"baum": ["Haus"]}),
        ("Haus - Bäume", {"baum": ["Baeume", "Haus"]}),
        ("-Müller", {"neun": []}),
        ("Rezepte mit Neun?", {"neun": ["Neun", "Rezepte"]}),
        ("dem", {"baum": ["dem"]}),
        ("Straße,Häuser", {"haus": ["Häuser", "Straße"]}),
        ("Haus Rezepte", {}),
    ],
)
def test_words_are_found_and_marked_however_they_are_written(store, words, expected):
    assert {hit.site.removesuffix(".example"): marked(hit) for hit in store.search(words).hits} == expected


@pytest.mark.parametrize(
    "words",
    ['"', '""', "-", "*", "((", "a:b", "x AND OR NOT", "[1 TO 2]", "\\", "^~", "\0", "\ud800", "🙂", "y" * 1000],
)
def test_anything_typed_is_a_query(store, words):
    assert store.search(words).total == 0


def test_a_query_past_the_limit_is_refused(store):
    with pytest.raises(GetessError, match="1,000 characters"):
        store.search("a " * 501)


def test_the_snippet_is_where_most_words_stand_together():
    filler = "Das ist ein langer Satz, der nur die Seite füllen soll. " * 20
    text = f"Sauna\nPool\nX\n{filler}İİ 🧖 Nach der Sauna kühlt der Pool am Garten. {filler}"
    (hit,) = stored(page("a.example/", text, "Saunen & Bad")).search("sauna pool").hits
    assert "🧖 Nach der Sauna kühlt der Pool" in hit.snippet
    assert marked(hit) == ["Sauna", "Pool"]
    assert (hit.snippet[:2], hit.snippet[-2:], len(hit.snippet) < 230) == ("… ", " …", True)


def test_a_title_counts_most_and_a_menu_least():
    store = stored(
        page("a.example/menu", "Sauna\nDas Zimmer", "Eins", content_spans=((11, 21),)),
        page("a.example/text", "Die Sauna ist im Keller des Hauses, gleich neben der Treppe.", "Zwei"),
        page("a.example/title", "Sie ist im Keller des Hauses, gleich neben der Treppe.", "Die Sauna"),
    )
    hits = store.search("Sauna").hits
    assert [(hit.url[18:], hit.title_marks, marked(hit)) for hit in hits] == [
        ("title", ((4, 9),), []),
        ("text", (), ["Sauna"]),
        ("menu", (), ["Sauna"]),
    ]
    assert found(store, "Zimmer -Sauna") == []


@pytest.fixture(scope="module")
def compounds():
    texts = {
        "wort": "Die Sauna liegt im Keller.",
        "ende": "Wir haben eine Dampfsauna und zwei Hallenbäder.",
        "anfang": "Zur Saunalandschaft gehört ein Frühstücksbuffet.",
        "selten": "Die Zirbensauna steht am Schulhof.",
        "schein": "Die Preise der Hersteller hängen auf der Terrasse.",
    }
    return stored(*(page(f"{name}.example/", text) for name, text in texts.items()))


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (
            "Sauna",
            {"wort": ["Sauna"], "ende": ["Dampfsauna"], "anfang": ["Saunalandschaft"], "selten": ["Zirbensauna"]},
        ),
        ("Bad Dampf", {"ende": ["Dampfsauna", "Hallenbäder"]}),
        ("Fruehstueck", {"anfang": ["Frühstücksbuffet"]}),
        ("Schule", {"selten": ["Schulhof"]}),
        ('"Sauna"', {"wort": ["Sauna"]}),
        ("Hallenbad -Sauna", {"ende": ["Hallenbäder"]}),
        *((word, {}) for word in ("Reise", "Eis", "Teller", "Rasse")),
    ],
)
def test_a_word_is_found_within_a_compound_but_not_within_any_longer_word(compounds, words, expected):
    assert {hit.site.removesuffix(".example"): marked(hit) for hit in compounds.search(words).hits} == expected


def test_the_word_itself_comes_before_its_compounds(compounds):
    assert found(compounds, "Sauna")[0] == "wort.example/"
