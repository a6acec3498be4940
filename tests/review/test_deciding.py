import pytest

from getess import GetessError
from tests.review.sites import CLUB, CONCERT, HOTEL, LODGING, OPERATOR, PARTY, ROOM, hotel


@pytest.mark.parametrize(
    ("thing", "name", "typed", "stored"),
    [
        (OPERATOR, "faxNumber", "030 / 231 25-109", "+493023125109"),
        (OPERATOR, "email", "Post@Moewe.example", "post@moewe.example"),
        (OPERATOR, "vatID", "DE 123 456 789", "DE123456789"),
        (OPERATOR, "openingHours", "Montag bis Freitag 9-17 Uhr", "Mo-Fr 09:00-17:00"),
        (OPERATOR, "owner", "Dr. Max Mustermann", "Max Mustermann"),
        (OPERATOR, "owner", "Xi Li", "Xi Li"),
        (OPERATOR, "objectsToAdvertising", "ja", "True"),
        (LODGING, "amenityFeature", "wifi", "WLAN"),
        (LODGING, "amenityFeature", "Terrassen", "Terrasse"),
        (LODGING, "starRating", "4", "4"),
        (LODGING, "containsPlace", "Einzelzimmer Seeblick", "Einzelzimmer Seeblick"),
        (ROOM, "rate", "ab 500 € pro Woche", "from 500 EUR, week"),
        (CONCERT, "offers", "19,50", "19.5 EUR"),
        (CONCERT, "offers", "12 € Abendkasse", "12 EUR, box_office"),
        (CONCERT, "doorTime", "19", "2024-07-06 19:00:00+02:00"),
        (CONCERT, "endTime", "1 Uhr", "2024-07-07 01:00:00+02:00"),
        (CONCERT, "endDate", "8. Juli", "2024-07-08"),
        (CONCERT, "eventStatus", "abgesagt", "EventCancelled"),
        (CONCERT, "soldOut", "true", "True"),
        (CONCERT, "performer", "Die Blechdosen", "Die Blechdosen"),
    ],
)
def test_a_typed_value_takes_the_form_of_one_that_was_read(base, thing, name, typed, stored):
    base.correct(thing, "add", name, new=typed)
    assert stored in base.values(thing, name)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((OPERATOR, "add", "faxNumber", None, "bald"), "cannot be read as a value of fax number. Write it like"),
        ((OPERATOR, "add", "telephone", None, "030 23125101, 040 66969200"), "Give one at a time"),
        ((OPERATOR, "add", "faxNumer", None, "030 23125101"), 'Did you mean "faxNumber"'),
        ((OPERATOR, "add", "startDate", None, "6.7.2024"), "cannot take the property"),
        ((OPERATOR, "add", "name", None, " "), "The value is empty"),
        ((OPERATOR, "add", "name", None, "x" * 501), "up to 500 characters"),
        ((OPERATOR, "reject", "telephone", "+49123", None), r'Name one of "\+493023125100"'),
        ((OPERATOR, "reject", "rdf:type", None, None), "reject the whole thing"),
        ((OPERATOR, "correct", "telephone", "+493023125100", None), "give the new value"),
        ((OPERATOR, "delete", None, None, None), "There is no action"),
        ((OPERATOR + "x", "reject", None, None, None), "has no thing"),
        ((LODGING, "add", "amenityFeature", None, "Saunna"), 'Did you mean "Sauna"'),
        ((CONCERT, "correct", "startDate", None, "31.2.2024"), "cannot be read"),
        ((CONCERT, "add", "endDate", None, "1.7.2024"), "must lie after the first"),
        ((CONCERT, "add", "eventStatus", None, "toll"), "Choose from: EventCancelled"),
        ((CONCERT, "correct", "timeZone", None, "Mond"), "no time zone"),
        ((CONCERT, "reject", "timeZone", None, None), "Correct the zone instead"),
        ((CONCERT, "add", "url", None, "javascript:alert(1)"), "Begin it with https://"),
    ],
)
def test_what_does_not_fit_is_refused_with_a_remedy(untouched, arguments, message):
    with pytest.raises(GetessError, match=message):
        untouched.correct(*arguments)
    assert untouched.store.corrections() == []


def test_the_new_value_is_the_users_and_the_old_one_stays_as_rejected(base):
    made = base.correct(OPERATOR, "correct", "schema:telephone", "030 23125100", "0171 3920012")
    assert (made.value, made.new, made.status) == ("+493023125100", "+491713920012", "applied")
    operator = base.things(OPERATOR)[OPERATOR]
    [fact] = [fact for fact in operator.facts if fact.property.endswith("telephone")]
    [lost] = [fact for fact in operator.rejected if fact.property.endswith("telephone")]
    assert (fact.confidence, [e.origin for e in fact.evidence]) == (1, ["user"])
    assert fact.evidence[0].url.endswith(made.id)
    assert (lost.value, lost.confidence, {e.origin for e in lost.evidence}) == ("+493023125100", 0, {"text", "user"})
    assert [(row["phone"], row["mobile"]) for row in base.store.view("companies", sites=[HOTEL])] == [
        ([], ["+491713920012"])
    ]


def test_undo_restores_every_triple(base):
    before = set(base.store._store.snapshot().database)
    base.correct(OPERATOR, "correct", "address", new="Am Ufer 1, 01067 Dresden")
    base.correct(LODGING, "correct", "rdf:type", new="Pension")
    base.correct(LODGING, "reject", "amenityFeature", "Balkon")
    base.correct(CONCERT, "correct", "startDate", new="7.12.2024")
    base.correct(CONCERT, "confirm", "offers", "24 EUR")
    base.correct(PARTY, "reject")
    stored = {quad for quad in base.store._store.snapshot().database if "ledger" not in str(quad.graph_name)}
    assert before != stored == base.quads()
    base.store.undo(*(one.id for one in base.store.corrections()))
    assert set(base.store._store.snapshot().database) == before


def test_times_move_with_their_date_and_keep_their_clock(base):
    base.correct(CONCERT, "add", "endTime", new="0:30")
    base.correct(CONCERT, "correct", "startDate", new="7.12.2024")
    assert base.values(CONCERT, "startTime") == ["2024-12-07 20:30:00+01:00"]
    assert [f.confidence < 1 for f in base.things(CONCERT)[CONCERT].facts if "#startTime" in f.property] == [True]
    assert base.values(CONCERT, "endTime") == ["2024-12-08 00:30:00+01:00"]
    base.correct(CONCERT, "correct", "timeZone", new="europe/london")
    assert base.values(CONCERT, "startTime") == ["2024-12-07 20:30:00+00:00"]


def test_a_range_of_days_gives_the_last_one(base):
    base.correct(CONCERT, "correct", "startDate", new="5.-7.7.2024")
    assert base.values(CONCERT, "startDate") + base.values(CONCERT, "endDate") == ["2024-07-05", "2024-07-07"]


def test_wider_and_derived_facts_follow(base):
    base.correct(CONCERT, "correct", "name", new="Tatzelwurm Quartett")
    assert base.values(CONCERT, "name") == base.values(CONCERT, "title") == ["Tatzelwurm Quartett"]
    base.correct(OPERATOR, "correct", "legalName", new="Möwe Gastbetrieb AG")
    assert base.values(OPERATOR, "legalForm") == ["AG"]
    base.correct(OPERATOR, "correct", "legalName", new="Gasthof Möwe")
    assert base.values(OPERATOR, "legalForm") == []
    base.correct(OPERATOR, "add", "chair", new="Erika Mustermann")
    assert base.part(OPERATOR, "boardMember") == base.part(OPERATOR, "managingDirector")


def test_another_class_brings_its_superclasses_and_its_code(base):
    base.correct(LODGING, "correct", "kind", new="Campingplatz")
    classes = base.things(LODGING)[LODGING].classes
    assert "https://schema.org/LodgingBusiness" in classes
    assert "https://schema.org/Hotel" not in classes
    assert base.values(LODGING, "kind") == ["campsite"]


def test_what_was_borrowed_follows_its_lender(base):
    place = base.part(CONCERT, "location")
    address = base.part(place.replace("place/", "operator/"), "address")
    base.correct(address, "correct", "streetAddress", new="Am Seemannsgarn 14")
    assert base.values(place, "address") == ["Am Seemannsgarn 14, 12345 Fabelhausen"]


def test_what_a_part_has_the_whole_has(base):
    base.correct(ROOM, "add", "amenityFeature", new="Minibar")
    assert "Minibar" in base.values(LODGING, "amenityFeature")
    base.correct(LODGING, "reject", "amenityFeature", "balcony")
    assert base.values(ROOM, "amenityFeature") == ["Minibar"]


def test_a_corrected_amount_keeps_what_qualifies_it(base):
    base.correct(CONCERT, "correct", "offers", "16 EUR, reduced", "18")
    assert base.values(CONCERT, "offers") == ["18 EUR, reduced", "24 EUR"]


def test_adding_a_second_value_where_one_is_allowed_replaces_the_first(base):
    made = base.correct(LODGING, "add", "name", new="HOTEL MÖWE")
    assert (made.action, made.value) == ("correct", "Hotel Möwe")
    assert base.values(LODGING, "name") == ["HOTEL MÖWE"]


def test_a_rejected_thing_goes_with_its_parts_and_leaves_a_note(base):
    base.correct(CONCERT, "reject")
    assert [iri for iri in base.things(PARTY) if iri.startswith(CONCERT)] == []
    assert [e.quote for e in base.store.site(CLUB).dropped if e.origin == "user"] == ["Tatzelwurm Trio"]
    base.correct(base.part(OPERATOR, "managingDirector"), "reject")
    assert base.values(OPERATOR, "managingDirector") == []
    assert base.values(OPERATOR, "managingDirector", rejected=True) == ["Erika Mustermann"]


def test_deciding_again_amends_the_correction(base):
    def decided(*arguments):
        base.correct(OPERATOR, arguments[0], "email", *arguments[1:])
        return sorted((one.action, one.value, one.new) for one in base.store.corrections())

    read = "info@moewe.example"
    assert decided("correct", read, "a@moewe.example") == [("correct", read, "a@moewe.example")]
    assert decided("correct", "a@moewe.example", "b@moewe.example") == [("correct", read, "b@moewe.example")]
    assert decided("confirm", read) == [("add", None, "b@moewe.example"), ("confirm", read, None)]
    assert decided("reject", "b@moewe.example") == [("confirm", read, None)]
    assert decided("reject", read) == [("reject", read, None)]
    assert decided("add", None, read) == [("confirm", read, None)]


def test_a_part_that_the_user_made_can_be_corrected_and_goes_with_its_undoing(base):
    made = base.correct(CONCERT, "add", "organizer", new="Nordlicht Konzerte")
    base.correct(organizer := base.part(CONCERT, "organizer"), "add", "telephone", new="040 66969200")
    assert base.values(organizer, "telephone") == ["+494066969200"]
    base.store.undo(made.id)
    assert base.store.corrections() == []


def test_a_correction_of_a_part_does_not_pass_to_the_one_that_replaces_it(base):
    base.correct(base.part(OPERATOR, "address"), "correct", "streetAddress", new="Krähenstieg 7a")
    base.correct(OPERATOR, "correct", "address", new="Am Ufer 1, 01067 Dresden")
    assert base.values(OPERATOR, "address") == ["Am Ufer 1, 01067 Dresden"]


def test_an_own_domain_has_the_same_powers(read, domain):
    own = domain(""":Shop a owl:Class ; gx:occurs gx:OncePerSite ; gx:threshold 1 ; gx:cue [ gx:fact :colour ] ;
            rdfs:subClassOf [ a owl:Restriction ; owl:onProperty :colour ; owl:maxCardinality 2 ] .
        :colour a owl:DatatypeProperty ; rdfs:domain :Shop ; gx:indicator "Farbe" ;
            owl:equivalentProperty schema:color ; rdfs:range <http://www.w3.org/2001/XMLSchema#string> .""")
    shop = read("<title>Laden</title><p>Farbe: rot</p>", domains=[own])
    [thing] = shop.site.abstracts
    for colour in ("grün", "blau"):
        shop.store.correct(thing, "add", "schema:color", new=colour)
    assert shop.column("SELECT ?c { ?x schema:color ?c ; :colour ?c }") == ["blau", "grün"]
    with pytest.raises(GetessError, match="only 2 values of colour"):
        shop.store.correct(thing, "add", "colour", new="gelb")


@pytest.mark.parametrize(
    ("typed", "country"),
    [
        ("Am Ufer 1 · 01067 · Dresden", []),
        ("Am Ufer 1, 01067 Dresden, DE", ["DE"]),
        ("Am Ufer 1 | 01067 Dresden | Deutschland", ["DE"]),
    ],
)
def test_all_of_a_typed_address_is_read(base, typed, country):
    base.correct(OPERATOR, "correct", "address", new=typed)
    assert base.values(OPERATOR, "address") == ["Am Ufer 1, 01067 Dresden"]
    assert base.values(base.part(OPERATOR, "address"), "addressCountry") == country


@pytest.mark.parametrize(
    ("thing", "name", "typed", "unused"),
    [
        (OPERATOR, "address", "Am Ufer 1, Hinterhaus, 01067 Dresden", "Hinterhaus"),
        (OPERATOR, "address", "Villa Dresden, Am Ufer 1, 01067 Dresden", "Villa Dresden"),
        (CONCERT, "offers", "12 € für Wattwürmer", "für Wattwürmer"),
    ],
)
def test_typed_words_that_would_be_lost_are_refused(untouched, thing, name, typed, unused):
    with pytest.raises(GetessError, match=f'^"{unused}" '):
        untouched.correct(thing, "add", name, new=typed)


def test_the_words_of_the_old_amount_may_stay_in_the_new_one(base):
    base.read(HOTEL, hotel(more="</p><table><tr><th>Zimmer<th>Sommer<th>Winter<tr><td>Suite<td>150 €<td>120 €</table>"))
    suite = next(iri for iri in base.things(LODGING) if iri.endswith("/suite"))
    old = next(text for text in base.values(suite, "rate") if text.startswith("150"))
    base.correct(suite, "correct", "rate", old, new := old.replace("150", "155"))
    assert "Sommer" in new
    assert new in base.values(suite, "rate")
