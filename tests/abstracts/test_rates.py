import pytest


def rates(site, *columns):
    return sorted(tuple(row.values()) for row in site.rows("rates", "amount", *columns))


@pytest.mark.parametrize(
    "html",
    [
        "<p>Das Einzelzimmer kostet 55 € pro Nacht, das Doppelzimmer 80 €.</p>",
        "<p>Für 55,- € übernachten Sie im Einzelzimmer. Für 80,- € schlafen Sie im Doppelzimmer.</p>",
        "<p>Sie zahlen 55 Euro für das Einzelzimmer und 80 Euro für das Doppelzimmer.</p>",
        "<p>Preise: Einzelzimmer 55,00 EUR Doppelzimmer 80,00 EUR</p>",
        "<ul><li>Einzelzimmer: € 55</li><li>Doppelzimmer: € 80</li></ul>",
        "<ul><li>55 € Einzelzimmer</li><li>80 € Doppelzimmer</li></ul>",
        "<p>Einzelzimmer ab 55 €<br>Doppelzimmer ab 80 €</p>",
        "<dl><dt>Einzelzimmer</dt><dd>55 €</dd><dt>Doppelzimmer</dt><dd>80 €</dd></dl>",
        "<h2>Einzelzimmer</h2><p>55 € pro Nacht</p><h2>Doppelzimmer</h2><p>80 € pro Nacht</p>",
        "<table><tr><td>Einzelzimmer<td>55 €<tr><td>Doppelzimmer<td>80 €</table>",
    ],
)
def test_each_rate_goes_to_its_room(hotel, html):
    assert rates(hotel(html), "currency", "room") == [(55, "EUR", "Einzelzimmer"), (80, "EUR", "Doppelzimmer")]


def test_a_range_gives_both_ends(hotel):
    assert rates(hotel("<p>Suite von 120 bis 150 € pro Nacht</p>"), "room") == [(120, "Suite"), (150, "Suite")]


def test_a_rate_without_a_room_is_the_lodgings(hotel):
    assert rates(hotel("<p>Die Übernachtung kostet 45 € pro Person.</p>"), "room", "per") == [(45, None, "person")]


def test_each_rate_has_its_own_basis(hotel):
    site = hotel("<ul><li>Doppelzimmer 40 € pro Person</li><li>Suite 150 € pro Zimmer</li></ul>")
    assert rates(site, "per") == [(40, "person"), (150, "room")]


@pytest.mark.parametrize(
    "html",
    [
        "<h2>Suite</h2><ul><li>Nebensaison: 90 €</li><li>Hauptsaison: 120 €</li></ul>",
        "<p>Die Suite kostet in der Nebensaison 90 € und in der Hauptsaison 120 €.</p>",
        "<p>Die Suite kostet 90 € in der Nebensaison und 120 € in der Hauptsaison.</p>",
    ],
)
def test_each_rate_has_its_own_season(hotel, html):
    assert rates(hotel(html), "room", "season") == [(90, "Suite", "Nebensaison"), (120, "Suite", "Hauptsaison")]


def test_a_weekly_price_is_stored_but_is_no_overnight_rate(hotel):
    site = hotel("<p>Suite: 90 € pro Nacht, 540 € pro Woche</p>")
    assert rates(site) == [(90,)]
    assert site.column('SELECT ?price { [] lodging:period "week" ; schema:price ?price }') == [540]


@pytest.mark.parametrize(("words", "meals"), [("inkl. Frühstück", ["Frühstück"]), ("ohne Frühstück", [])])
def test_a_rate_includes_a_meal_only_if_the_page_says_so(hotel, words, meals):
    site = hotel(f"<p>Doppelzimmer 80 € {words}</p>")
    assert (rates(site), site.column("SELECT ?meal { [] lodging:includes/schema:name ?meal }")) == ([(80,)], meals)


@pytest.mark.parametrize("layout", ["<p>{rate}. {fee}.</p>", "<ul><li>{rate}</li><li>{fee}</li></ul>"])
@pytest.mark.parametrize(
    "fee",
    [
        "Endreinigung 35 €",
        "Die Kurtaxe beträgt 2,50 € pro Person und Nacht",
        "Kaution: 100 €",
        "Hunde 10 € pro Nacht",
        "Zustellbett 20 € pro Nacht",
        "Einzelzimmerzuschlag 15 €",
        "Frühstück 12 € pro Person",
        "Tiefgarage 14 € pro Nacht",
        "Für die Endreinigung berechnen wir einmalig 35 €",
    ],
)
def test_a_fee_is_no_rate(hotel, layout, fee):
    assert rates(hotel(layout.format(rate="Doppelzimmer 80 € pro Nacht", fee=fee))) == [(80,)]


@pytest.mark.parametrize("fee", ["zzgl. 35 € Endreinigung", "plus 2 € Kurtaxe", "(Endreinigung 35 €)"])
def test_a_fee_in_the_same_sentence_leaves_the_rate(hotel, fee):
    assert rates(hotel(f"<p>Doppelzimmer 80 € pro Nacht {fee}</p>")) == [(80,)]
