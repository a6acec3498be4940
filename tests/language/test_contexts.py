import pytest

HOTEL = """<title>Hotel Abendrot</title><h1>Hotel Abendrot</h1><p>Seeweg 1, 12345 Musterau</p>
    <p>Doppelzimmer 80 € pro Nacht</p>"""


@pytest.fixture
def amenities(read):
    return lambda html: read(f"{HOTEL}<div>{html}</div>").one("lodgings", "amenities")["amenities"]


@pytest.mark.parametrize(
    "html",
    [
        "Wir haben eine Sauna, aber keinen Aufzug.",
        "Wir haben keinen Aufzug, aber eine Sauna.",
        "Wir haben keinen Aufzug aber eine Sauna.",
        "Es gibt weder WLAN noch Fernseher. Dafür haben wir eine Sauna.",
        "Wir haben kein WLAN, Radio oder TV. Dafür haben wir eine Sauna.",
        "Ein Aufzug ist nicht vorhanden. Wir haben eine Sauna.",
        "Ein Haus mit Sauna und ohne Fernseher.",
        "Sauna: ja<br>WLAN: nein",
        "<table><tr><td>Sauna<td>ja<tr><td>WLAN<td>nein</table>",
        "We have a sauna, but there is no lift.",
        "We have a sauna. Wi-Fi is not available in the house.",
    ],
)
def test_what_a_page_denies_is_no_fact_and_its_neighbour_stays(amenities, html):
    assert amenities(html) == ["sauna"]


@pytest.mark.parametrize(
    "html",
    [
        "Kein Problem mit unserer Sauna!",
        "Auch eine Sauna darf nicht fehlen.",
        "There is no extra charge for the use of the sauna.",
    ],
)
def test_not_every_negative_word_denies(amenities, html):
    assert amenities(html) == ["sauna"]


@pytest.mark.parametrize(
    "html",
    [
        "Wir haben eine Sauna. Ein Hallenbad liegt ganz in der Nähe.",
        "Wir haben eine Sauna.<br>Hallenbad 3 km",
        "<p>Wir haben eine Sauna.</p><h2>Umgebung</h2><p>Hallenbad und Restaurant</p>",
        "Nach dem Ausflug wartet unsere Sauna.",
        "<p>Wir haben eine Sauna.</p><blockquote>Besser als jedes Hallenbad!</blockquote>",
    ],
)
def test_what_is_nearby_or_quoted_is_not_the_houses_own(amenities, html):
    assert amenities(html) == ["sauna"]
