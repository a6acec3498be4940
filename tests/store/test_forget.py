import re
import signal
import subprocess
import sys

import pytest

import getess
from getess.store import vocabulary as v
from getess.store.embedded import EmbeddedStore
from getess.store.forgetting import Request
from tests.pdfs import pdf, stacked
from tests.store.holdings import BYSTANDER, FIRM, change, everything_in, row, said, two_sites, visit
from tests.store.samples import firm, hotel, stored, term, update

PERSON = "Jörg Quappenmüller"
TRACES = re.compile("rohrspatz|quappenm|muffenstr")
HOTEL = "moewe.example"


def request(*sites, people=(), addresses=()):
    return Request.of(sites, people, addresses)


def shrunk(number):
    place = {"inputNumber": str(number), "inputList": "list.csv", "inputLine": str(number)}
    return {"type": v.INPUT.value, **place, "outcome": "forgotten"}


@pytest.fixture
def sites(tmp_path):
    return two_sites(tmp_path / "sites")


@pytest.fixture
def kb(sites, tmp_path):
    getess.Store(tmp_path / "kb", create=True).extract(sites)
    return tmp_path / "kb"


@pytest.fixture(params=["disk", "memory"])
def store(request, tmp_path):
    return stored(hotel(), firm("other.example"), path=tmp_path if request.param == "disk" else None)


@pytest.mark.parametrize(
    "what",
    [
        [f"https://www.{FIRM.upper()}/impressum"],
        ["--person", "dr. joerg quappenmueller"],
        ["--address", "Muffenstr. 41, 54321 Fabelhausen"],
        ["--address", "post@rohrspatz.example"],
    ],
)
def test_no_file_holds_a_forgotten_site_and_it_stays_out(command, kb, sites, what):
    EmbeddedStore(kb).write([], (), entries=[row(1, FIRM), visit(FIRM), change(FIRM, term("company:owner"), PERSON)])
    (kb / "journal").mkdir()
    (kb / "journal/pages.sqlite").write_text(PERSON)
    bystander = getess.Store(kb).site(BYSTANDER)
    assert TRACES.search(everything_in(kb, archives=False))

    run = command("forget", *what, "--store", kb)
    assert (run.status, run.err) == (0, ["Forgot 1 site."])
    assert not TRACES.search(everything_in(kb))

    run = command("extract", sites / FIRM, sites / BYSTANDER, "--store", kb)
    assert (run.status, FIRM in run.err[0], "forgotten" in run.err[0]) == (0, True, True)
    assert not TRACES.search(everything_in(kb))
    assert (getess.Store(kb).site_names(), getess.Store(kb).site(BYSTANDER)) == ([BYSTANDER], bystander)

    assert command("forget", *what, "--store", kb, "--allow").status == 0
    assert getess.Store(kb).extract(sites).sites == (BYSTANDER, FIRM)


def test_a_dry_run_lists_what_is_held_and_changes_nothing(command, kb):
    manifest = (kb / "getess-store.json").read_bytes()
    run = command("forget", "--person", PERSON, "--store", kb, "--dry-run", "--format", "jsonl")
    [held] = run.rows()
    assert (held["site"], held["pages"], held["archived_pages"]) == (FIRM, 2, 2)
    assert {find["place"] for find in held["finds"]} == {"facts", "text", "evidence", "archive"}
    assert run.err == ["Would forget 1 site. Nothing was changed."]
    assert re.match(
        rf"{FIRM}: \d+ facts, 2 pages, 2 archived pages\n", command("forget", FIRM, "--store", kb, "--dry-run").out
    )
    assert (kb / "getess-store.json").read_bytes() == manifest


@pytest.mark.parametrize(
    "html",
    [
        "<!-- von J&ouml;rg&nbsp;Quappenm&#252;ller -->",
        '<img alt="Jörg Quappenmüller">',
        '<script>x = {"author": "J\\u00f6rg Quappenm\\u00fcller"}</script>',
        '<a href="/?q=J%C3%B6rg%20Quappenm%C3%BCller">mehr</a>',
        "<template><b>J</b>örg<br>Quappen&shy;müller</template>",
    ],
)
def test_a_name_that_only_the_archive_has_counts(store, html):
    store.write([update(hotel(), html.encode())], ())
    [held] = store.forget(request(people=PERSON)).held
    assert (held.site, {find.place for find in held.finds}) == (HOTEL, {"archive"})
    assert store.site_names() == ["other.example"]


def test_a_name_in_an_archived_pdf_counts(store):
    store.write([update(hotel(), pdf(stacked(50, 50, "Impressum", "Jörg", "Quappenmüller")))], ())
    assert [held.site for held in store.forget(request(people=PERSON)).held] == [HOTEL]


def test_an_address_is_found_in_the_facts_where_no_pages_are_kept(store):
    store.hold(keep_pages="no")
    assert [held.site for held in store.forget(request(addresses="Am Ufer 1, 01067 Dresden")).held] == [HOTEL]


def test_a_name_in_the_history_or_in_a_rows_cells_counts(store):
    rows = [row(1, "other.example", given="Jörg", family="Quappenmüller"), row(2, None, note=PERSON), row(3, None)]
    store.write([], (), entries=[*rows, change(HOTEL, term("company:owner"), PERSON)])
    assert [held.site for held in store.forget(request(people=PERSON)).held] == [None, HOTEL, "other.example"]
    assert [said(store, entry) for entry in rows[:2]] == [shrunk(1), shrunk(2)]
    assert said(store, rows[2])["outcome"] == "invalid"


def test_an_alias_means_its_site_and_all_its_names_are_blocked(store):
    names = [HOTEL, "moewe-hotel.example", "zur-moewe.example"]
    entries = [visit(HOTEL, names[1]), change(HOTEL, term("schema:name"), "Alt"), row(1, names[2], HOTEL)]
    store.write([], (), entries=entries)
    [held] = store.forget(request(names[1])).held
    assert (held.site, held.aliases, held.changes, held.inputs) == (HOTEL, tuple(names[1:]), 1, 1)
    assert [said(store, entry) for entry in entries] == [{}, {}, shrunk(1)]
    assert list(map(store.is_forgotten, [*names, "other.example"])) == [True, True, True, False]
    assert store.allow(request(names[2], "other.example")) == ["other.example"]
    assert not any(map(store.is_forgotten, names))


def test_a_crawl_that_was_already_running_cannot_bring_a_site_back(tmp_path):
    running = stored(hotel(), path=tmp_path)
    EmbeddedStore(tmp_path).forget(request(HOTEL))
    entries = [row(1, HOTEL, town="Dresden"), visit(HOTEL), change(HOTEL, term("schema:name"), "Alt"), row(2, FIRM)]
    assert running.write([update(hotel()), update(firm(FIRM))], (), entries=entries) == [HOTEL]
    assert [said(running, entry) for entry in entries[:3]] == [shrunk(1), {}, {}]
    assert (running.site_names(), said(running, entries[3])["site"]) == ([FIRM], FIRM)
    assert "moewe" not in everything_in(tmp_path)


def test_a_new_site_that_names_the_person_is_refused_and_not_fetched_again(store):
    assert store.forget(request(people=PERSON)).held == ()
    store.write([], (), entries=[row(1, FIRM)])
    assert store.write([update(firm(FIRM), b"<p>Quappenmueller, Joerg")], (), entries=[visit(FIRM)]) == [FIRM]
    assert (store.is_forgotten(FIRM), said(store, row(1, FIRM)), said(store, visit(FIRM))) == (True, shrunk(1), {})


def test_a_stored_site_that_comes_to_name_the_person_stays_as_it_was(store):
    store.forget(request(people=PERSON))
    assert store.write([update(hotel(name=f"Hotel {PERSON}"))], ()) == [HOTEL]
    assert (store.site(HOTEL), store.is_forgotten(HOTEL)) == (hotel(), False)


def test_allowing_a_person_leaves_a_site_out_that_was_named_too(store):
    store.write([update(hotel(name=PERSON)), update(firm(FIRM), PERSON.encode())], ())
    store.forget(request(HOTEL, people=PERSON))
    store.allow(request(people=PERSON))
    assert (store.is_forgotten(HOTEL), store.is_forgotten(FIRM)) == (True, False)


def test_two_stores_share_no_digest(tmp_path):
    for name in "ab":
        EmbeddedStore(tmp_path / name, create=True).forget(request(HOTEL, people=PERSON))
    first, second = (set(re.findall("[0-9a-f]{24}", (tmp_path / n / "getess-store.json").read_text())) for n in "ab")
    assert first
    assert first.isdisjoint(second)


def test_a_reader_of_an_old_snapshot_is_reported_and_its_files_go_after_it(command, kb):
    reader = EmbeddedStore(kb).snapshot()
    assert "still reads an older snapshot" in command("forget", FIRM, "--store", kb).err[-1]
    assert FIRM in reader.site_names()
    del reader
    assert not getess.Store(kb).forget(FIRM).still_read
    assert not TRACES.search(everything_in(kb))


def test_a_mistyped_site_gets_a_hint(command, kb):
    run = command("forget", "rohrspaz.example", "--store", kb)
    assert run.err == [
        f'The store has nothing of "rohrspaz.example", and keeps it out until --allow. Did you mean "{FIRM}"?',
        "Forgot 0 sites.",
    ]


@pytest.mark.parametrize("what", [[], [""], ["--person", "Müller"], ["--address", "Fabelhausen"]])
def test_too_little_to_go_by_is_a_wrong_command_line(command, what):
    assert command("forget", *what, "--store", "kb").status == 2


@pytest.mark.parametrize(
    ("step", "is_done"),
    [
        ("places.Disk._rebuilt = kill", False),
        ("places.Folder.publish = kill", False),
        ("publish = places.Folder.publish; places.Folder.publish = lambda *a: kill(publish(*a))", True),
    ],
)
def test_a_killed_forget_has_happened_wholly_or_not_at_all_and_can_be_repeated(tmp_path, step, is_done):
    stored(hotel(), firm("other.example"), path=tmp_path)
    code = (
        "import os, sys, getess\nfrom getess.store import places\nkill = lambda *_: os.kill(os.getpid(), 9)\n"
        f"{step}\ngetess.Store(sys.argv[1]).forget({HOTEL!r})"
    )
    assert subprocess.run([sys.executable, "-c", code, tmp_path]).returncode == -signal.SIGKILL
    store = EmbeddedStore(tmp_path)
    assert (HOTEL not in store.site_names(), not store.pages(HOTEL), store.is_forgotten(HOTEL)) == (is_done,) * 3
    store.forget(request(HOTEL))
    assert "moewe" not in everything_in(tmp_path)
    assert store.site("other.example") == firm("other.example")
