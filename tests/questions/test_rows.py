"""Questions, each with exactly the things that it must give, in order. They are asked on Monday, 1 July 2024."""

import pytest

GULL, CORMORANT, SPARROW, DUNE = "Hotel Lachmöwe", "Hotel Kormoran", "Hotel Spatzennest", "Ferienhaus Wanderdüne"
THURSDAY, SATURDAY, READING = "Die Vortagsbrötchen", "Kupferkehlchen", "Lesung: Vom Flunkern"
EXHIBITION, OVER, ODD = "Ausstellung Luftschlösser", "Schnee von gestern", 'Sag "Nein" \\u0022 } #'
MOTHS, PLAY, TRIO = "Nachtfalter + Die Blechdosen", "Der Wolpertinger kommt", "Tatzelwurm Trio"

COAST = {
    "Hotels in Rostock mit Sauna unter 100 Euro": [GULL],
    "hotels rostock sauna": [CORMORANT, GULL],
    "Hotels in Rostock ohne Pool": [GULL],
    "Unterkünfte mit Sauna und WLAN": [CORMORANT, GULL],
    "unterkunfte mit schwimmbad oder hund": [CORMORANT, SPARROW],
    "Unterkünfte ohne Pool und Sauna": [SPARROW],
    "Hotels, in denen Hunde nicht erlaubt sind": [CORMORANT, GULL],
    "hotels with free wifi, a pool or pets": [CORMORANT, GULL, SPARROW],
    "Hotels in Frankfurt": [SPARROW],
    "Hotels in Frankfurt und Rostock": [CORMORANT, GULL, SPARROW],
    "Hotels nicht in Rostock": [SPARROW],
    "Rostocker Ferienhäuser": [DUNE],
    "Unterkunft in 18055": [DUNE, GULL],
    "Hotels im PLZ-Gebiet 18": [CORMORANT, GULL],
    "Zimmer in Rostock unter 100€/Nacht": [GULL],
    "günstige Unterkünfte in Rostock": [GULL, CORMORANT, DUNE],
    "Geschäftsführer in Köln": ["Beispiel Bau GmbH"],
    "Hotels mit 3 oder 4 Sternen": [GULL, SPARROW],
    "4-Sterne-Hotels": [GULL],
    "hotels with at least four stars": [CORMORANT, GULL],
    "das Hotel mit den meisten Sternen": [CORMORANT],
    "Ferienhaus für 4 Personen": [DUNE],
    "Doppelzimmer unter 100 €": [SPARROW],
    "hotels between €80 and €150": [SPARROW, GULL],
    "Hotels von 100 bis 200 Euro": [GULL, CORMORANT],
    "hotels under £100": [],
    "Unterkünfte bis 99,50 Euro pro Nacht": [GULL, SPARROW],
    "Unterkünfte unter 100 Euro pro Woche": [DUNE],
    "das günstigste Hotel": [GULL],
    "cheapest room in Rostock": [GULL],
    "a room under 80 euros": [GULL],
    "the 2 most expensive hotels": [CORMORANT, GULL],
    "Hotels, nicht teuer": [GULL, SPARROW, CORMORANT],
    "lachmoewe": [GULL],
    "kormoran.example": [CORMORANT],
    "Beispiel GmbH": ["Beispiel GmbH"],
    "Welche Firmen leitet Jorg Mussiggang?": ["Beispiel Bau GmbH", "Beispiel GmbH"],
    "companies not run by Ute Beispiel in Cologne or Munich": ["Beispiel GmbH"],
    "Konzerte in Berlin nächstes Wochenende": [SATURDAY],
    "Was ist am Wochenende in Berlin los?": [SATURDAY, READING],
    "Was ist los in Berlin?": [EXHIBITION, THURSDAY, SATURDAY, READING, ODD, OVER],
    "was läuft morgen": [EXHIBITION],
    "Veranstaltungen am Donnerstag oder Sonntag": [THURSDAY, READING],
    "Veranstaltungen vom 3. bis 6. Juli": [THURSDAY, SATURDAY],
    "events in june 2024": [EXHIBITION, OVER],
    "events this week after 8pm": [SATURDAY],
    "kostenlose Veranstaltungen": [READING],
    "Veranstaltungen unter 10 Euro": [EXHIBITION, READING],
    "ermäßigte Tickets unter 10 Euro": [SATURDAY],
    "Lesungen im Hallraum": [READING],
    "das nächste Konzert": [THURSDAY],
    "the last concert": [OVER],
    "Wann ist Sag Nein?": [ODD],
}
EXAMPLES = {
    "Hotels und Pensionen mit Garten": ["Pension Tatzelwurm", "Snark House B&B"],
    "B&Bs under £50 per person": ["Snark House B&B"],
    "wie viele vereine gibt es in fabelhausen": ["Flunkerwerk gGmbH", "Kellerbühne Irrlicht e.V."],
    "GmbHs mit Faxnummer": ["Rohrspatz Haustechnik GmbH"],
    "Firmen in Fabelhausen ohne E-Mail": ["Kellerbühne Irrlicht e.V."],
    "Firmen in Schwindel": ["Pizzeria Bugia"],
    "Erika Mustermann": ["Flunkerwerk gGmbH", "Hotel Nebelkrähe"],
    "Welche Firmen leitet Franz Beispielberger?": [],
    "Wem gehört 030 23125100?": ["Hotel Nebelkrähe"],
    "Veranstaltungen am Sonntag": ["Märchenstunde"],
    "abgesagte Veranstaltungen": ["Lesung mit Anna Flunker"],
    "Fällt die Lesung mit Anna Flunker aus?": ["Lesung mit Anna Flunker"],
    "Jazzkonzerte im Juli": [TRIO],
    "Punk und Jazz im Flunkerwerk": [MOTHS, TRIO],
    "Techno in Fabelhausen": [],
    "Wo spielt Treibholz?": ["Seegras"],
    "Samstag Abend": [PLAY, TRIO],
    "Wann ist Jam Session?": ["Jam Session"],
}
OWN_DOMAINS = {
    "Teilzeitjobs über 20 Euro pro Stunde": ["Pflegefachkraft (w/m/d)", "Buchhaltung"],
    "full-time jobs over £50k": ["Platform Engineer"],
    "Stellen in Oberschwindel": ["Industriemechaniker (m/w/d)"],
    "Jobs in Rostock": [],
    "the cheapest dish under £10": ["Leek soup"],
    "Jobs bei Kranich": ["Buchhaltung", "Industriemechaniker (m/w/d)"],
    "vegane Gerichte unter 7 Euro": ["Kürbissuppe", "Marinara"],
    "vegan or gluten-free dishes under £10": ["Leek soup", "Potted crab"],
    "Pizza ohne Salami": ["Margherita", "Marinara"],
    "Suppen in Hinterschwindel": ["Kürbissuppe", "Leberknödelsuppe"],
    "das teuerste Gericht im Wolpertinger": ["Forelle Müllerin"],
}


def names(answer):
    assert answer.unknown == ()
    return [row["name"] for row in answer.rows]


@pytest.mark.parametrize("question", COAST)
def test_questions_about_hotels_firms_and_a_programme(coast, question):
    assert names(coast.ask(question)) == COAST[question]


@pytest.mark.parametrize("question", EXAMPLES)
def test_questions_about_the_examples(examples, question):
    assert names(examples.ask(question)) == EXAMPLES[question]


@pytest.mark.parametrize("question", OWN_DOMAINS)
def test_questions_about_domains_that_never_thought_of_them(examples, question):
    assert names(examples.ask(question)) == OWN_DOMAINS[question]


@pytest.mark.parametrize(
    ("question", "cells"),
    [
        ("Who runs Beispiel GmbH?", {"managing_director": ["Jörg Müßiggang"], "city": "München"}),
        ("Telefonnummer vom Hotel Kormoran", {"telephone": ["+493023125700"], "city": "Rostock"}),
        ("Wo ist das Spatzennest?", {"street": "Kiesweg 3", "postal_code": "60311", "city": "Frankfurt am Main"}),
        ("PLZ der Beispiel GmbH", {"postal_code": "80331", "city": "München"}),
        ("Wie viele Sterne hat die Lachmöwe?", {"star_rating": 4, "city": "Rostock"}),
        (
            "Hotels mit Sauna zwischen 100 und 150 Euro",
            {"city": "Rostock", "price": 119, "currency": "EUR", "period": ["night"], "amenity_feature": ["Sauna"]},
        ),
    ],
)
def test_a_row_has_the_name_what_was_asked_and_what_the_conditions_were_about(coast, question, cells):
    answer = coast.ask(question)
    (row,) = answer.rows
    assert answer.columns == ("name", *cells, "site", "id")
    assert {column: row[column] for column in cells} == cells
    assert row["id"].startswith(f"https://getess.example/id/{row['site']}/")


def test_who_asks_for_a_price_hears_of_reduced_and_weekly_ones_too(coast):
    (event,), (house,) = coast.ask("Was kostet Kupferkehlchen?").rows, coast.ask("how much is Wanderdüne").rows
    assert (event["price"], event["all_prices"]) == (22, ["9 EUR, reduced", "22 EUR"])
    assert house.get("price") is None
    assert [(text[:6], text[-4:]) for text in house["all_prices"]] == [("95 EUR", "week")]


def test_who_asks_about_one_event_hears_that_it_is_cancelled(examples):
    (row,) = examples.ask("Wann liest Anna Flunker?").rows
    assert (row["start_date"], row["start_time"], row["event_status"]) == ("2024-07-07", "20:00", "EventCancelled")


def test_a_lodging_is_run_by_its_sites_operator_but_not_by_a_directorys(examples):
    assert [row["owner"] for row in examples.ask("Wem gehören die Hotels mit Sauna?").rows] == [
        ["Erika Mustermann"],
        [],
    ]


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("Hat Hotel Lachmöwe WLAN?", True),
        ("does the kormoran allow dogs", False),
        ("Hat Hotel Atlantis WLAN?", False),
        ("Gibt es morgen Konzerte?", False),
        ("Hat Hotel Lachmöwe WLAN mit Schnurz?", None),
        ("Welche Hotels haben WLAN?", None),
    ],
)
def test_yes_or_no(coast, question, verdict):
    assert coast.ask(question).verdict is verdict


def test_how_many(coast):
    assert [coast.ask(text).count for text in ("How many hotels have a sauna?", "Hotels mit Sauna")] == [2, None]


def test_an_address_without_a_country_is_in_that_of_its_site(read):
    notice = "<h1>Impressum</h1><p>Flunker GmbH<br>Musterweg 5<br>4999 Hinterflunkern</p><p>Tel. 01 9990000</p>"
    store = read({"impressum.html": notice}, host="flunker.example.at").store
    assert [store.ask(f"Firmen in {country}").total for country in ("Österreich", "der Schweiz")] == [1, 0]
