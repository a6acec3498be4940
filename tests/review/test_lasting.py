import json
import threading
from dataclasses import MISSING, fields

import pytest

import getess
from getess import GetessError
from getess.store.corrections import entries
from tests.review.sites import CLUB, CONCERT, HOTEL, ID, LODGING, OPERATOR, PARTY, club, hotel

NIGHT = ("12.07.2024", "21:00", "Nachtfalter")


def files(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())


def test_corrections_hold_through_every_way_of_reading_again(on_disk):
    as_read = on_disk.quads()
    made = on_disk.correct(OPERATOR, "correct", "managingDirector", "Erika Mustermann", "Max Mustermann")
    assert json.loads((on_disk.path / "getess-store.json").read_text())["format"] == 2
    corrected = on_disk.quads()
    on_disk.read(HOTEL, hotel(), replace=True)
    on_disk.store.refresh(HOTEL, offline=True)
    assert on_disk.quads() == corrected
    on_disk.store.undo(made.id)
    assert on_disk.quads() == as_read
    assert json.loads((on_disk.path / "getess-store.json").read_text())["format"] == 1


def test_a_run_without_the_domain_loses_no_correction(base):
    base.correct(LODGING, "reject", "amenityFeature", "Sauna")
    base.read(HOTEL, hotel(), domains=["companies"])
    assert base.statuses() == ["lost"]
    base.read(HOTEL, hotel(), base_iri="https://daten.example/kb#")
    assert base.values(LODGING.replace(ID, "https://daten.example/kb#"), "amenityFeature") == ["Balkon", "Parkplatz"]


def test_a_site_that_is_absent_for_a_while_gets_them_back(base):
    base.correct(CONCERT, "reject")
    base.store._store.write((), (), removed=[CLUB])
    assert [(one.status, one.name) for one in base.store.corrections()] == [("lost", "Tatzelwurm Trio")]
    base.read(CLUB, club())
    assert CONCERT not in base.things(PARTY)


@pytest.mark.parametrize(
    ("show", "path"),
    [
        (("06.07.2024", "20:30", "Tatzelwurm Trio & Gäste"), "2024-07-06-tatzelwurm-trio-gaeste"),
        (("07.07.2024", "20:30", "Tatzelwurm Trio"), "2024-07-07-tatzelwurm-trio"),
    ],
    ids=["a longer name", "the page was put right"],
)
def test_a_thing_is_found_under_another_iri(base, show, path):
    base.correct(CONCERT, "correct", "startDate", new="7.7.2024")
    base.correct(f"{CONCERT}/offer/24-eur", "correct", "price", new="25")
    base.read(CLUB, club(show, NIGHT))
    assert base.values(f"{ID}{CLUB}/event/{path}", "startTime") == ["2024-07-07 20:30:00+02:00"]
    assert base.values(f"{ID}{CLUB}/event/{path}", "offers") == ["16 EUR, reduced", "25 EUR"]
    assert base.statuses() == ["applied", "applied"]


def test_another_date_of_the_same_show_is_not_taken_for_it(base):
    base.correct(CONCERT, "reject")
    base.read(CLUB, club(("13.07.2024", "20:30", "Tatzelwurm Trio"), NIGHT))
    assert base.statuses() == ["lost"]


def test_two_shows_of_one_day_are_told_apart_by_their_times(base):
    early, late = ("06.07.2024", "15:00", "Tatzelwurm Trio"), ("06.07.2024", "20:30", "Tatzelwurm Trio")
    base.correct(CONCERT, "add", "soldOut", new="true")
    base.read(CLUB, club(early, late, NIGHT))
    assert [base.values(iri, "soldOut") for iri in (CONCERT, f"{CONCERT}_2")] == [[], ["True"]]
    base.correct(CONCERT, "reject")
    base.read(CLUB, club(late, NIGHT))
    assert base.values(CONCERT, "soldOut") == ["True"]
    assert base.statuses() == ["applied", "lost"]


def test_a_thing_that_took_anothers_iri_does_not_overwrite_its_correction(base):
    early, late = ("06.07.2024", "15:00", "Tatzelwurm Trio"), ("06.07.2024", "20:30", "Tatzelwurm Trio")
    base.correct(CONCERT, "add", "soldOut", new="true")
    base.read(CLUB, club(early, late, NIGHT))
    of_the_late_one = base.text().encode()
    base.correct(CONCERT, "add", "soldOut", new="true")
    assert [base.values(iri, "soldOut") for iri in (CONCERT, f"{CONCERT}_2")] == [["True"], ["True"]]
    base.store.undo(*(one.id for one in base.store.corrections() if one.thing != CONCERT))
    (file := base.folder / "corrections.txt").write_bytes(of_the_late_one)
    assert base.store.import_corrections(file).removed == 0
    assert [base.values(iri, "soldOut") for iri in (CONCERT, f"{CONCERT}_2")] == [["True"], ["True"]]


def test_what_a_page_says_anew_goes_to_the_queue_and_the_correction_holds(base):
    base.correct(base.part(OPERATOR, "address"), "correct", "streetAddress", new="Krähenstieg 7a")
    base.correct(OPERATOR, "confirm", "telephone")
    base.read(HOTEL, hotel(street="Möwenweg 3", phone="030 23125999"))
    assert base.values(OPERATOR, "address") == ["Krähenstieg 7a, 12345 Fabelhausen"]
    assert base.values(OPERATOR, "telephone") == ["+493023125100", "+493023125999"]
    phone, street = sorted(base.store.review(kind="changed"), key=lambda doubt: doubt.value.text)
    assert [(one.value.text, one.rivals[0].text) for one in (street, phone)] == [
        ("Krähenstieg 7a", "Möwenweg 3"),
        ("+493023125100", "+493023125999"),
    ]
    base.correct(street.thing, "confirm", street.property, street.rivals[0].value)
    base.correct(phone.thing, "confirm", phone.property, phone.value.value)
    assert base.values(OPERATOR, "address") == ["Möwenweg 3, 12345 Fabelhausen"]
    assert base.store.review(kind="changed") == []


def test_a_correction_during_a_crawl_holds_and_is_no_change_of_the_site(tmp_path, serve):
    pages = {f"/{name}".replace("index.html", ""): html for name, html in hotel().items()}
    store, asked, answer = getess.Store(tmp_path / "kb", create=True), threading.Event(), threading.Event()
    server = serve(pages)
    store.crawl(server.url, delay=0, workers=1)
    [operator] = [iri for iri in store.site(store.site_names()[0]).abstracts if "operator" in iri]

    def slowly(request):
        asked.set()
        answer.wait(30)
        return hotel(phone="030 23125999")["impressum.html"]

    server.pages["/impressum.html"] = slowly
    crawl = threading.Thread(target=store.refresh, kwargs={"refresh_after": "0", "workers": 1})
    crawl.start()
    try:
        assert asked.wait(30)
        getess.Store(tmp_path / "kb").correct(operator, "correct", "legalName", new="Möwe AG")
    finally:
        answer.set()
        crawl.join()
    server.pages["/impressum.html"] = hotel(phone="030 23125999")["impressum.html"] + "<p>Stand: heute</p>"
    assert store.refresh(refresh_after="0", workers=1).changes == 0
    assert {row["property"] for row in store.view("changes")} == {"telephone"}
    assert [row["name"] for row in store.view("companies")] == ["Möwe AG"]


def test_the_names_that_stores_hold_stay():
    stored = {
        "Calendar": "day last_day times ends zones usual_zone",
        "Effect": "new writes strikes copies siblings displaces limits derived further wholes calendar withholds_facts",
        "Evidence": "url rule quote origin weight start end note",
        "Fact": "property value confidence evidence",
        "Mark": "role property text",
        "Part": "classes facts path under",
        "Record": "site target action property_ value new made_at effect seen thing name news",
        "Ref": "iri",
        "Target": "path concept marks owner",
        "Thing": "iri classes facts rejected",
    }
    for name, known in stored.items():
        defaults = {field.name: field.default for field in fields(entries._CLASSES[name])}
        assert {one for one in defaults if defaults[one] is MISSING} <= set(known.split()) <= set(defaults), name


def test_forget_finds_a_person_whom_only_a_correction_names(on_disk):
    on_disk.correct(CONCERT, "add", "performer", new="Quirin Zwackelmann")
    on_disk.store._store.write((), (), removed=[CLUB])
    [held] = on_disk.store.forget(people=["Quirin Zwackelmann"]).held
    assert (held.site, held.corrections, held.finds[0].place) == (CLUB, 1, "corrections")
    assert b"Zwackelmann" not in files(on_disk.path)
    with pytest.raises(GetessError, match="was forgotten"):
        on_disk.correct(OPERATOR, "add", "owner", new="Quirin Zwackelmann")
    assert on_disk.store.corrections() == []
    assert on_disk.store.site_names() == [HOTEL]


def test_a_forgotten_address_is_not_put_together_from_a_street_and_the_pages_town(base):
    base.store.forget(addresses=["Geheimweg 1, 12345 Fabelhausen"])
    with pytest.raises(GetessError, match="was forgotten"):
        base.correct(base.part(OPERATOR, "address"), "correct", "streetAddress", new="Geheimweg 1")
    base.correct(base.part(OPERATOR, "address"), "correct", "streetAddress", new="Anderweg 1")
    base.correct(OPERATOR, "reject", "email")
    base.folder.mkdir()
    (file := base.folder / "corrections.txt").write_text(base.text().replace("Anderweg", "Geheimweg"), "utf-8")
    base.store.undo(*(one.id for one in base.store.corrections()))
    imported = base.store.import_corrections(file)
    assert (imported.added, ["was forgotten" in line for line in imported.left_out]) == (1, [True])
    assert base.values(OPERATOR, "address") == ["Krähenstieg 7, 12345 Fabelhausen"]


def test_an_exclusion_covers_corrections_and_what_they_overruled(on_disk):
    on_disk.correct(on_disk.part(OPERATOR, "managingDirector"), "add", "honorificPrefix", new="Dr.")
    on_disk.correct(OPERATOR, "correct", "managingDirector", "Erika Mustermann", "Quirin Zwackelmann")
    on_disk.correct(OPERATOR, "correct", "legalName", new="Erika Mustermann GmbH")
    kept = on_disk.correct(OPERATOR, "reject", "email")
    assert b"Zwackelmann" in files(on_disk.path)
    on_disk.store.hold(exclude=["Person"], keep_pages="no")
    on_disk.read(HOTEL, hotel())
    assert sorted(one.new or "" for one in on_disk.store.corrections()) == ["", "████████████████ GmbH"]
    dump = "".join(map(str, on_disk.store._store.snapshot().database)).lower().encode() + files(on_disk.path).lower()
    assert [name for name in (b"zwackelmann", b"mustermann") if name in dump] == []
    with pytest.raises(GetessError, match="excludes such values"):
        on_disk.correct(OPERATOR, "add", "owner", new="Max Muster")
    on_disk.store.undo(kept.id)
    assert on_disk.values(OPERATOR, "email") == ["info@moewe.example"]
