"""What an answer says beside its rows."""

import pytest

from getess import GetessError
from getess.questions.examples import example_questions


def test_each_phrase_has_its_meaning_and_its_place(coast):
    answer = coast.ask("  Hotels in rostock\nohne Sauna unter 100 Euro ")
    assert [(phrase.text, phrase.meaning) for phrase in answer.phrases] == [
        ("Hotels", "hotel"),
        ("in rostock", 'city is "Rostock"'),
        ("ohne Sauna", "not: has sauna"),
        ("unter 100 Euro", "price under 100 EUR"),
    ]
    assert all(answer.question[phrase.start : phrase.end] == phrase.text for phrase in answer.phrases)


def test_a_word_that_is_not_understood_is_named_with_a_near_spelling(coast):
    answer = coast.ask("Hotels mit Suana und Schnurz")
    assert [(word.text, word.suggestion, word.question) for word in answer.unknown] == [
        ("Suana", "Sauna", "Hotels mit Sauna und Schnurz"),
        ("Schnurz", None, None),
    ]
    assert answer.total == 3


def test_a_distance_is_no_price(coast):
    answer = coast.ask("Hotels unter 5 km")
    assert ([word.text for word in answer.unknown], answer.total) == (["unter", "5", "km"], 3)


def test_a_word_for_another_class_is_named_too(coast):
    answer = coast.ask("Hotels in Rostock im Juli")
    assert ([word.text for word in answer.unknown], answer.total) == (["Juli"], 2)
    assert 'Of no use for this class (lodging): "Juli".' in answer.notes


@pytest.mark.parametrize(
    "question",
    [
        "Hotels in Hamburg",
        "hotels hamburg",
        "hotels in bad nirgendingen",
        "Hotels in 99999",
        "Firmen in Tirol",
        "Konzerte in Rostock",
        "Konzerte in Berlin im Atlantis",
        "Hotel Atlantis",
        "Who runs Atlantis GmbH?",
        "wer leitet atlantis",
        "Welche Firmen leitet Hans Müßiggang?",
        "Wo spielt Madonna?",
        'Veranstaltungen "heute und morgen"',
    ],
)
def test_a_town_or_name_that_the_store_lacks_is_never_dropped(coast, question):
    answer = coast.ask(question)
    assert (answer.total, answer.sparql is not None) == (0, True)
    assert any(" in the store has the " in note for note in answer.notes)


def test_a_misspelt_town_or_name_gets_a_suggestion(coast):
    found = [coast.ask(text).unknown[0].question for text in ("Hotels in Rostok", "Who runs Beispeil Bau?")]
    assert found == ["Hotels in Rostock", "Who runs Beispiel Bau?"]


@pytest.mark.parametrize(
    ("question", "relaxations"),
    [
        (
            "Hotels in Frankfurt mit Sauna unter 100 Euro",
            [
                ("in Frankfurt", 1, "Hotels mit Sauna unter 100 Euro"),
                ("mit Sauna", 1, "Hotels in Frankfurt unter 100 Euro"),
            ],
        ),
        ("Hotels mit Minibar und Sauna", [("mit Minibar", 2, "Hotels mit Sauna")]),
        ("Are there hotels with a sauna and a minibar?", [("minibar", 2, "Are there hotels with a sauna?")]),
        ("Pensionen in Frankfurt", [("Pensionen", 1, "Unterkünfte in Frankfurt")]),
        ("Techno in Berlin", [("Techno", 6, "Veranstaltungen in Berlin")]),
        ("Hotels in Kiel mit Minibar", [("in Kiel, mit Minibar", 3, "Hotels")]),
    ],
)
def test_without_rows_it_says_what_to_drop(coast, question, relaxations):
    found = coast.ask(question).relaxations
    assert [(one.drop, one.rows, one.question) for one in found] == relaxations
    assert [coast.ask(one.question).total for one in found] == [one.rows for one in found]


def test_it_says_when_only_what_is_left_out_would_fit(examples):
    assert examples.ask("Lesungen").notes[0].endswith("whose event status is cancelled or postponed (1 row).")


def test_it_names_things_of_other_classes_that_a_name_fits(examples):
    assert 'The name also fits "Hotel Wolpertinger" (lodging).' in examples.ask("Wolpertinger").notes


@pytest.mark.parametrize("question", ["Schnurz", "wo ist das", "???", "🙂", "7"])
def test_a_question_with_nothing_known_has_no_query(coast, question):
    answer = coast.ask(question)
    assert (answer.sparql, answer.rows, answer.phrases) == (None, (), ())


@pytest.mark.parametrize("name", ['x\\" } #', "\\u0022 } UNION { ?s ?p ?o", "a' SERVICE <x> {}", "a\x00\ud800 ?{} $b"])
def test_the_words_of_a_question_stay_text_in_its_query(coast, name):
    answer = coast.ask(f"Hotel „{name} z“")
    assert (answer.total, answer.phrases[-1].meaning[:7]) == (0, "name is")


@pytest.mark.parametrize(
    ("question", "message"),
    [(" \u200b", "is empty"), ("Hotel " * 60, "Shorten it to 300"), ("Hotels mit " + "TV, " * 25, "more than 20")],
)
def test_an_empty_or_overlong_question_is_refused(coast, question, message):
    with pytest.raises(GetessError, match=message):
        coast.ask(question)


@pytest.mark.parametrize("question", ["Veranstaltungen", "Hotels unter 200 Euro", "teure Unterkünfte", "Firmen"])
def test_a_limit_gives_the_first_rows_and_counts_all(coast, question):
    whole, first = coast.ask(question), coast.ask(question, limit=2)
    assert first.total == whole.total > 2
    assert first.rows == tuple({column: row[column] for column in first.columns} for row in whole.rows[:2])


def test_many_names_that_fit_become_a_pattern(coast, monkeypatch):
    monkeypatch.setattr("getess.questions.matching.MAX_LISTED_VALUES", 0)
    answer = coast.ask("Welche Firmen leitet Mussiggang?")
    assert "REGEX" in answer.sparql
    assert [row["name"] for row in answer.rows] == ["Beispiel Bau GmbH", "Beispiel GmbH"]


def test_examples_come_from_the_store_and_have_rows(coast):
    questions = example_questions(coast, "de")
    assert {"Unterkünfte in Rostock", "Firmen in Rostock"} <= set(questions)
    assert len(questions) == 6
    assert all(coast.ask(question).total for question in questions)
