import pytest

CONTACT = "<p>Uferweg 3<br>10115 Berlin<br>Tel. 030 23125100</p>"


@pytest.mark.parametrize(
    ("category", "name", "text"),
    [
        ("company", "Flunkerwerk GmbH", "Wir bauen Treppen."),
        ("company", "Fahrschule Flitzer", "Bei uns lernen Sie fahren."),
        ("shop", "Flunkerwerk GmbH", "In den Warenkorb. Zur Kasse. Preise zzgl. Versandkosten, Lieferzeit 3 Tage."),
        ("organisation", "Chorfreunde Fabelau e.V.", "Mitglied werden: Hier steht unsere Satzung."),
        ("health", "Zahnarztpraxis Dr. Anna Flunker", "Liebe Patienten, willkommen in unserer Praxis."),
        ("school", "Grundschule am Fabelberg", "Die Schulleitung und das Kollegium grüßen zum neuen Schuljahr."),
        ("academic", "Universität Fabelau", "Studierende finden hier Lehrveranstaltungen und Publikationen."),
        ("information", "Fabelauer Zeitung", "Schlagzeilen aus Politik und Sport, Lokales und Leserbriefe."),
        ("information", "Gemeinde Fabelau", "Der Bürgermeister begrüßt Sie im Rathaus."),
    ],
)
def test_name_and_home_page_give_the_category(notice, category, name, text):
    home = f"<title>{name}</title><h1>{name}</h1><p>{text}</p>"
    site = notice(CONTACT, seat=f"<p>{name}</p>", pages={"index.html": home})
    assert site.one("companies", "category", "name") == {"category": category, "name": name}


def test_a_private_site_yields_only_its_category(notice):
    home = "<title>Anna Flunker</title><p>Willkommen auf meiner privaten Homepage! Hier sind meine Hobbys.</p>"
    site = notice(CONTACT, seat="<p>Verantwortlich: Anna Flunker</p>", pages={"index.html": home})
    assert site.one("companies") == {"category": "private"}
    assert [thing.rejected for thing in site.site.things] == [()]


@pytest.mark.parametrize(
    "html",
    [
        f"<h1>Diese Domain steht zum Verkauf</h1><p>Domain kaufen: Namenhandel GmbH</p>{CONTACT}",
        "<h1>This domain is for sale</h1><p>Write to sales@namenhandel.example</p>",
        "<p>Hier entsteht eine neue Internetpräsenz.</p>",
        "<title>Welcome to nginx!</title><h1>Welcome to nginx!</h1>",
    ],
)
def test_a_parked_site_yields_only_its_category(read, html):
    assert read(html).one("companies") == {"category": "parked"}


def test_a_firm_whose_gallery_is_under_construction_is_not_parked(notice):
    home = "<title>Flunkerwerk</title><p>Wir bauen Treppen. Die Galerie ist noch im Aufbau.</p>"
    assert notice("<p>Tel. 030 23125100</p>", pages={"index.html": home}).one("companies")["category"] == "company"


def test_a_name_and_a_phone_number_make_an_operator(read):
    site = read("<title>Tischlerei Flunker</title><p>Wir bauen Treppen.</p><p>Tel. 030 23125100</p>")
    assert site.rows("companies", "name", "phone") == [{"name": "Tischlerei Flunker", "phone": ["+493023125100"]}]


@pytest.mark.parametrize(
    "html",
    [
        "<title>Flunkerwerk</title><h1>Gedichte</h1><p>Der Mond steht still.</p>",
        "<title>Wirtschaft</title><p>Die Wolkenbau AG hat gestern ihre Zahlen vorgelegt.</p>",
        f"<p>Der Mond steht still.</p><p>Webdesign: Pixelfee GmbH</p>{CONTACT}",
    ],
)
def test_a_site_without_an_operator_gives_no_company(read, html):
    assert read(html).rows("companies") == []
