"""The examples in the tables of the ACIET thesis, read from the thesis itself."""

import re
from unicodedata import normalize

import pytest

# For each row of table 6.10, which has two streets and no mark between them: the words in the first.
FIRST_STREET_WORDS = [1, 2, 2, 4, 1, 3]
# For each row of table 6.12: the words of the titles before the name.
TITLE_WORDS = [0, 0, 0, 0, 0, 0, 1, 1, 2, 4, 3]
HOURS = [
    "Mo-Th 10:00-13:00",
    "Mo-Sa 08:00-20:00",
    "Mo-Fr 14:00-16:00",
    "Mo-Fr 09:00-12:00",
    "Mo-Fr 09:00-17:30",
    "Mo-Fr 09:00-17:00",
    "Mo-Fr 10:00-19:00",
    "Mo-Th 09:30-14:00",
    "Mo-Fr 09:00-13:00",
    "Mo-Tu 11:00-17:00; Th 11:00-17:00",
    "Mo-Su 12:00-14:00,18:00-22:00",
    "Mo-Su 11:00-14:00,17:00-24:00",
]


@pytest.fixture
def table(shared):
    """The rows above a caption."""
    text = normalize("NFC", (shared / "papers" / "000_3deca79958151810.txt").read_text("utf-8"))

    def rows(number, count):
        above = text[: text.index(f"\nTabelle {number}: ")]
        return [line.strip() for line in above.splitlines() if line.strip()][-count:]

    return rows


@pytest.mark.parametrize("column", range(2))
@pytest.mark.parametrize("row", range(len(FIRST_STREET_WORDS)))
def test_the_streets_of_table_6_10_are_read(table, notice, row, column):
    words, cut = table("6.10", len(FIRST_STREET_WORDS))[row].split(), FIRST_STREET_WORDS[row]
    street = " ".join([*(words[cut:] if column else words[:cut]), "7"])
    site = notice(seat=f"<p>Flunkerwerk GmbH, {street}, 10115 Berlin</p>")
    assert site.one("companies", "name", "street") == {"name": "Flunkerwerk GmbH", "street": street}


@pytest.mark.parametrize("row", range(len(TITLE_WORDS)))
def test_the_people_of_table_6_12_are_read(table, facts, row):
    person = re.sub(r"^\d+\. ", "", table("6.12", len(TITLE_WORDS))[row])
    name = " ".join(person.split()[TITLE_WORDS[row] :])
    assert facts(f"<p>Geschäftsführer: {person}</p>") == {"managing_director": [name]}


@pytest.mark.parametrize("row", range(len(HOURS)))
def test_the_hours_of_table_6_25_are_read(table, facts, row):
    assert facts(f"<p>Öffnungszeiten: {table('6.25', len(HOURS))[row]}</p>") == {"opening_hours": HOURS[row]}
