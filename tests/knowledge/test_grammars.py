from pathlib import Path

import pytest

from getess.knowledge.grammar import Grammars
from getess.knowledge.load import load_knowledge
from getess.language.values.scan import find_values
from getess.language.values.value import Scope

SHIPPED = load_knowledge().grammars
EXAMPLES = [
    pytest.param(grammar.name, text, expected, id=f"{grammar.name}: {text}")
    for grammar in SHIPPED.by_name.values()
    for text, expected in (
        *((text, [str(value)]) for text, value in grammar.matches.items()),
        *((text, []) for text in grammar.rejects),
    )
]


def values(grammars, name, text):
    return [str(value.parsed.value) for value in find_values(grammars[name], text, Scope(grammars, "DE"))]


@pytest.mark.parametrize(("name", "text", "expected"), EXAMPLES)
def test_every_grammar_keeps_its_examples(name, text, expected):
    assert values(SHIPPED, name, text) == expected


@pytest.fixture
def find(domain):
    return lambda toml, text, name="own": values(load_knowledge([domain(toml=toml)]).grammars, name, text)


def test_a_word_list_matches_in_any_case_and_prefers_the_longest(find):
    toml = "words.sail = 'Fock, Fockmast, G.1'\ngrammars.own.rules.any = '{sail}'"
    assert find(toml, "FOCKMAST, fock, Gx1, G.1") == ["FOCKMAST", "fock", "G.1"]


def test_a_table_of_words_gives_what_a_spelling_stands_for(find):
    toml = "words.rig = { sloop = 'Slup, Sloop' }\ngrammars.own.rules.any = 'als \\s {value:rig}'"
    assert find(toml, "als SLUP") == ["sloop"]


def test_a_word_has_its_meaning_with_a_turkish_i_or_a_long_s(find):
    toml = "words.rig = { sloop = 'Slip' }\ngrammars.own.rules.any = '{value:rig}'"
    assert find(toml, "SLİP, Slıp, ſlip") == ["sloop"] * 3


def test_patterns_compose_and_a_format_arranges_the_fields(find):
    toml = """
        patterns = { digits = '\\d{2}', pair = '{left:digits} / {right:digits}' }
        grammars.own.rules.any = { pattern = '{pair}', set = { format = '{right}-{left}' } }"""
    assert find(toml, "12/34") == ["34-12"]


def test_the_earlier_rule_wins_and_one_of_weight_zero_only_blocks(find):
    toml = """[grammars.own.rules]
        year = { pattern = 'seit \\s \\d+', weight = 0 }
        length = '\\d+ \\s m'
        number = '\\d+'"""
    assert find(toml, "7 Boote seit 1990, je 12 m") == ["7", "12 m"]


def test_a_line_without_the_hint_is_not_searched(find):
    toml = "grammars.own = { hint = 'Boot', rules.any = '\\d+' }"
    assert (find(toml, "Boot 7"), find(toml, "Floß 7")) == (["7"], [])


def test_a_domain_adds_words_to_a_shipped_list(find):
    assert find("words.currency.EUR = 'Öcken'\ngrammars.money.hint = 'Öcken'", "5 Öcken, 6 €", "money") == [
        "5 EUR",
        "6 EUR",
    ]


@pytest.mark.parametrize(("text", "value"), [("15 euro", "15 EUR"), ("15 Pounds", "15 GBP"), ("15 sFr.", "15 CHF")])
def test_a_currency_is_found_in_any_case(text, value):
    assert values(SHIPPED, "money", text) == [value]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Lager 22,40 € 28,90 € 33,70 €", ["22.40 EUR", "28.90 EUR", "33.70 EUR"]),
        ("Zimmer 12 € 60,- € 70,-", ["60 EUR", "70 EUR"]),
    ],
)
def test_a_sign_between_two_amounts_goes_with_one_of_them(text, expected):
    assert values(SHIPPED, "money", text) == expected


@pytest.mark.parametrize(
    ("kind", "pattern", "text", "expected"),
    [
        *((kind, r"\w+", "a", []) for kind in ("time", "email", "person", "vat_id", "money")),
        ("time", r"(?P<hour>\w+):(?P<minute>\d+)", "ab:10 19:75 19:45", ["19:45:00"]),
        ("money", r"ab \s (?P<low>\d+)", "ab 12", ["12 EUR"]),
        ("money", r"(?P<amount>\w+) \s Taler", "viele Taler, 3 Taler", ["3 EUR"]),
        ("money", r"(?P<low>\d+) / (?P<second>\d+)", "3/4", ["3 EUR"]),
        pytest.param("integer", r"\d+", "1" * 5000, [], id="5000 digits"),
    ],
)
def test_a_match_that_its_type_cannot_read_is_no_value(find, kind, pattern, text, expected):
    assert find(f"grammars.own = {{ type = '{kind}', rules.any = '{pattern}' }}", text) == expected


def test_a_match_below_the_least_weight_only_blocks():
    rules = {"unsure": {"pattern": "ab", "weight": 0.5}, "sure": "b", "last": {"pattern": "c", "weight": 0.5}}
    grammar = Grammars([(Path("own.toml"), {"grammars": {"own": {"rules": rules}}})])["own"]
    assert [found.text for found in grammar.find("ab b c")] == ["ab", "b", "c"]
    assert [(found.start, found.text) for found in grammar.find("ab b c", least=1)] == [(3, "b")]
