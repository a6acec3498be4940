import re

import pytest

from getess.knowledge.load import load_knowledge
from getess.language import phrases
from getess.language.phrases import Joint, join_phrases, split_sentences


@pytest.fixture
def sentences(analyse):
    def split(html, lang="de"):
        analysis = analyse(html, lang)
        spans = dict.fromkeys(span for line in analysis.document.lines[1:] for span in analysis.sentences(line))
        return [analysis.quote(span) for span in spans]

    return split


@pytest.mark.parametrize(
    ("lang", "expected"),
    [
        ("de", ["Willkommen!", "Suchen Sie Ruhe?", "Hier ist sie."]),
        ("de", ["Zimmer inkl. Frühstück für max. 2 Pers. ab 49.50 Euro.", "Bitte fragen Sie."]),
        ("de", ["Vom 1. Mai bis 15.10. ist z. B. die Sauna offen.", "Danach nicht."]),
        ("de", ["Es kostet 49 Euro.", "Kinder sind frei."]),
        ("de", ["Wir bauten das Haus 1998.", "Es hat eine Sauna."]),
        ("de", ["Alle Zimmer haben TV.", "Keine Haustiere."]),
        ("en", ["Mr. Smith serves tea at 4 p.m. in the garden.", "Do come."]),
    ],
)
def test_sentences_end_at_stops_but_not_at_abbreviations_or_dates(sentences, lang, expected):
    assert sentences(f"<p>{' '.join(expected)}</p>", lang) == expected


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<p>Zimmer mit<br>Balkon</p>", ["Zimmer mit\nBalkon"]),
        ("<dl><dt>Haustiere<dd>nein</dl>", ["Haustiere\nnein"]),
        ("<p>Sauna<br>Balkon</p>", ["Sauna", "Balkon"]),
        ("<h2>Urlaub mit</h2><p>Hund</p>", ["Urlaub mit", "Hund"]),
    ],
)
def test_a_sentence_runs_across_a_break_only_where_it_is_unfinished(sentences, html, expected):
    assert sentences(html) == expected


AND, APART = Joint(coordinated=True), Joint()


@pytest.mark.parametrize(
    ("lang", "marked", "joints"),
    [
        ("de", "[Zimmer] mit [Dusche], [TV] und [Radio]", [Joint(preposition="mit"), AND, AND]),
        ("de", "[Zimmer] mit einem großen, sonnigen [Balkon]", [Joint(preposition="mit")]),
        ("de", "[WLAN] in allen [Zimmern]", [Joint(preposition="in")]),
        ("de", "[Zimmer] inkl. [Frühstück]", [Joint(preposition="inkl.")]),
        ("de", "[Dusche]/[WC] sowie ein kleiner [Balkon]", [AND, AND]),
        ("de", "[Zimmer] haben einen [Balkon]", [APART]),
        ("en", "[rooms] with a private [balcony] or [terrace]", [Joint(preposition="with"), AND]),
    ],
)
def test_noun_phrases_are_joined_by_prepositions_and_conjunctions(lang, marked, joints):
    spans = [match.span() for match in re.finditer(r"\[.*?\]", marked)]
    assert join_phrases(marked, spans, lang, load_knowledge(["lodging"]).grammars) == joints


def test_a_tokeniser_that_has_seen_too_many_words_is_replaced(monkeypatch):
    grammars = load_knowledge().grammars
    old = phrases._for("de", grammars)
    assert phrases._for("de", grammars) is old
    with monkeypatch.context() as patched:
        patched.setattr(phrases, "MAX_WORDS_KEPT", 0)
        assert split_sentences("Es regnet. Wir warten.", "de", grammars) == [(0, 10), (11, 22)]
    assert phrases._for("de", grammars) is not old
