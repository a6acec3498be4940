import pytest

from getess.knowledge.ontology import Use
from getess.knowledge.terms import local_name


@pytest.fixture
def concepts(analyse):
    def find(html, lang="de"):
        analysis = analyse(html, lang)
        places = dict.fromkeys((m.start, analysis.quote(m), local_name(m.term)) for m in analysis.mentions(Use.CONCEPT))
        return [(words, concept) for _, words, concept in places]

    return find


@pytest.mark.parametrize(
    ("word", "lang", "concept", "lemma"),
    [
        ("Zimmern", "de", "Room", "Zimmer"),
        ("Saunen", "de", "Sauna", "Sauna"),
        ("Parkplätze", "de", "Parking", "Parkplatz"),
        ("Gästehäusern", "de", "BedAndBreakfast", "Gästehaus"),
        ("Hotels", "de", "Hotel", "Hotel"),
        ("Komfortzimmern", "de", "Room", "Komfortzimmer"),
        ("balconies", "en", "Balcony", "balcony"),
        ("double rooms", "en", "DoubleRoom", "double room"),
    ],
)
def test_an_inflected_word_is_found_by_its_lemma(analyse, word, lang, concept, lemma):
    found = analyse(word, lang).mentions(Use.CONCEPT)
    assert {(local_name(mention.term), mention.lemma) for mention in found} == {(concept, lemma)}


@pytest.mark.parametrize(
    ("word", "lang", "plural"),
    [
        ("Hotel", "de", False),
        ("Pensionen", "de", True),
        ("Gästehäuser", "de", True),
        ("Gästehauses", "de", False),
        ("room", "en", False),
        ("rooms", "en", True),
    ],
)
def test_a_mention_has_a_number(analyse, word, lang, plural):
    assert {mention.plural for mention in analyse(word, lang).mentions(Use.CONCEPT)} == {plural}


@pytest.mark.parametrize("word", ["Hotel", "WLAN", "Komfortdoppelzimmer"])
def test_a_word_is_one_mention_however_many_labels_spell_it(analyse, word):
    assert len(analyse(word).mentions(Use.CONCEPT)) == 1


@pytest.mark.parametrize(
    ("word", "concept"),
    [
        ("Komfortzimmer", "Room"),
        ("Komfortdoppelzimmer", "DoubleRoom"),
        ("Gartensauna", "Sauna"),
        ("Hotelparkplatz", "Parking"),
        ("Südbalkon", "Balcony"),
    ],
)
def test_a_compound_is_what_its_head_is(concepts, word, concept):
    assert concepts(word) == [(word, concept)]


def test_a_hyphenated_compound_is_what_its_head_is(concepts):
    assert [concept for _, concept in concepts("Hotel-Parkplatz")] == ["Parking"]


@pytest.mark.parametrize("text", ["Zimmermann", "Saunatuch", "Hotelier", "Karlsbad", "Insektenhotel", "Wartezimmern"])
def test_a_word_that_only_holds_a_label_is_no_mention(concepts, text):
    assert concepts(text) == []


def test_english_words_have_no_heads(concepts):
    assert concepts("mushroom broom", "en") == []


@pytest.mark.parametrize("text", ["Zimmer mit Balkon in Bad Doberan", "Zimmer mit Balkon<br>18209 Bad Doberan"])
def test_bad_doberan_is_no_bathroom(concepts, text):
    assert concepts(text) == [("Zimmer", "Room"), ("Balkon", "Balcony")]


@pytest.mark.parametrize("html", ["Mit Bad und Balkon.", "<ul><li>Bad<li>Balkon</ul>"])
def test_an_ambiguous_word_counts_among_its_like(concepts, html):
    assert concepts(html) == [("Bad", "Bathroom"), ("Balkon", "Balcony")]


def test_an_ambiguous_word_alone_does_not_count(concepts):
    assert concepts("Ein Bad in der Menge.") == []


@pytest.mark.parametrize(
    ("word", "concept"),
    [
        ("Gaestehaus", "BedAndBreakfast"),
        ("GÄSTEHAUS", "BedAndBreakfast"),
        ("Gaestehaeuser", "BedAndBreakfast"),
        ("Parkplaetze", "Parking"),
        ("Fr&uuml;hst&uuml;ck", "Breakfast"),
        ("Fru\u0308hstu\u0308ck", "Breakfast"),
        ("W-LAN", "Wifi"),
        ("W‑Lan", "Wifi"),
        ("wlan", "Wifi"),
    ],
)
def test_umlauts_case_and_hyphens_may_be_spelled_any_way(concepts, word, concept):
    assert [found for _, found in concepts(word)] == [concept]


def test_the_longest_label_wins(concepts):
    assert concepts("bed and breakfast", "en") == [("bed and breakfast", "BedAndBreakfast")]


def test_a_label_does_not_run_across_lines(concepts):
    assert concepts("<li>family<li>room", "en") == [("room", "Room")]


@pytest.mark.parametrize("text", ["www.sauna.example/zimmer", "info@sauna.example", "sauna@beispiel.example"])
def test_words_in_web_and_mail_addresses_are_no_mentions(concepts, text):
    assert concepts(text) == []
