from datetime import timedelta

import pytest

from getess.errors import GetessError
from getess.store.durations import FOREVER, format_duration, parse_duration
from getess.store.phrases import Finder
from getess.store.sought import address_keys, person_keys

STREET = "Hauptstraße 12, 01067 Dresden"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Jörg Müller", "Inhaber: JOERG MUELLER."),
        ("joerg mueller", "Jo\u0308rg\nMül\xadler"),
        ("Jorg Muller", "Jörg K. Müller"),
        ("Prof. Dr.-Ing. Jörg Müller", "Jörg Peter Müller"),
        ("Dipl.-Kfm. Jörg K. Müller, MBA", "Müller, Dr. Jörg"),
        ("Müller, Jörg", "/team/joerg-mueller.html"),
        ("René Weiß", "Rene Weiss"),
        ("Ute von Beispielstein", "Frau Ute von Beispielstein"),
    ],
)
def test_a_name_is_found_in_any_spelling(name, text):
    assert Finder(person_keys(name)).occurs_in(text)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Jörg Müller", "Jörg Müllerschön"),
        ("Jörg Müller", "Hansjörg Müller"),
        ("Jörg Müller", "Jörg Meier und Eva Müller"),
        ("Jörg Müller", "Eva Müller, Jörg Meier"),
        ("Hans Müller", "Hans-Peter Müller"),
        ("Eva Bauer", "Eva Baur"),
    ],
)
def test_someone_else_is_not_found(name, text):
    assert not Finder(person_keys(name)).occurs_in(text)


@pytest.mark.parametrize(
    ("address", "text", "found"),
    [
        (STREET, "Hauptstr. 12\nD-01067 Dresden", True),
        (STREET, "Haupt-Strasse 12 | Dresden", True),
        (STREET, "01067 Dresden, Hauptstr.12", True),
        ("01067 Dresden, Hauptstr. 12", STREET, True),
        ("Hauptstr. 12 a", "Hauptstraße 12a", True),
        ("1600 Boojum Lane", "at 1600 Boojum Lane, Snark", True),
        (STREET, "Hauptstraße 12, 80331 München", False),
        ("Hauptstraße 12", "Hauptstraße 120", False),
        ("Hauptstraße 12", "Hauptstraße 1, 2. Stock", False),
        ("Eva@Firma.example", "eva (at) firma [dot] example", True),
        ("eva@firma.example", "Schreiben Sie an eva@firma.example.", True),
        ("eva@firma.example", "anna.eva@firma.example", False),
        ("eva@firma.co", "eva@firma.co.uk", False),
    ],
)
def test_an_address_is_found_however_it_is_written_but_no_other(address, text, found):
    assert Finder(address_keys(address)).occurs_in(text) is found


@pytest.mark.parametrize("name", ["", "Müller", "Dr. Müller", "Herr Müller", "J. Müller", "von Bülow", "a b", "* *"])
def test_less_than_a_full_name_is_refused(name):
    with pytest.raises(GetessError, match="too short"):
        person_keys(name)


@pytest.mark.parametrize("address", ["", "12", "Dresden", "01067 Dresden", "Hauptstraße", "@firma.example", "info@"])
def test_less_than_an_address_is_refused(address):
    with pytest.raises(GetessError, match="too short"):
        address_keys(address)


@pytest.mark.parametrize(
    ("text", "duration"),
    [
        ("30d", timedelta(30)),
        ("1.5H", timedelta(minutes=90)),
        ("0", timedelta(0)),
        ("no", timedelta(0)),
        ("forever", FOREVER),
        ("999999999y", FOREVER),
    ],
)
def test_durations_are_read_and_written(text, duration):
    assert parse_duration(text) == parse_duration(format_duration(duration)) == duration


@pytest.mark.parametrize("text", ["", "30", "-1d", "3 months"])
def test_a_bad_duration_is_explained(text):
    with pytest.raises(GetessError, match="such as 30d"):
        parse_duration(text)
