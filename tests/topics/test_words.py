import pytest

from getess.errors import GetessError
from getess.topics.bags import Bag, bag_of
from getess.topics.words import language_of, terms


def test_inflected_forms_share_a_term_and_stop_words_have_none():
    assert terms("Die Dächer der Häuser und das Dach") == ["dach", "haus", "dach"]
    assert terms("The roofs of the houses, and roofing") == ["roof", "hous", "roof"]


def test_a_stop_word_of_one_language_is_a_word_of_the_other():
    assert language_of("the war of the roses") == "en"
    assert terms("the war of the roses") == ["war", "rose"]
    assert terms("das war die Rose") == ["ros"]


def test_spellings_of_one_word_are_one_term():
    assert len(set(terms("Größe GRÖSSE Groesse Grö\xadße Gro\u0308ße"))) == 1


def test_numbers_and_keys_are_no_terms():
    assert terms(f"12 3,50 mp3 {'a1' * 30}") == ["mp3"]


def test_a_compound_shares_features_with_its_parts():
    whole, part, other = (set(bag_of(word).features) for word in ("Sauerteigbrot", "Sauerteig", "Regatta"))
    assert len(whole & part) > 3
    assert not whole & other


def test_a_bag_survives_its_bytes_and_keeps_no_word_or_order():
    data = bag_of("Roggen Dinkel Roggen").to_bytes()
    assert data == bag_of("Dinkel Roggen Roggen").to_bytes() == Bag.from_bytes(data).to_bytes()
    assert b"dinkel" not in data.lower()
    assert Bag.from_bytes(bag_of("").to_bytes()).length == 0
    with pytest.raises(GetessError, match="damaged"):
        Bag.from_bytes(data[:-1])
