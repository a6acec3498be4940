"""Several machines, each a local folder, share one service."""

from dataclasses import replace

import pytest

import getess
from getess import GetessError
from getess.api import open_store
from getess.store.forgetting import Request
from getess.store.remote.address import DEFAULT_GRAPH
from getess.store.remote.layout import Layout
from tests.store.samples import firm, hotel, update

IMPRINT = "<title>Impressum</title><h1>Impressum</h1><p>Quappe Werkzeug GmbH<br>Am Ufer 1<br>01067 Dresden<br>{}"
PHONE, FAX = IMPRINT.format("Telefon: 0351 1234567"), IMPRINT.format("Fax: 0351 7654321")


@pytest.fixture
def machine(service, tmp_path):
    return lambda name: getess.Store(service.url, create=True, local_store=tmp_path / name)


@pytest.fixture
def extract(command, service, tmp_path):
    def run(machine, name, html, *options):
        (tmp_path / name).write_text(f'<meta charset="utf-8">{html}', "utf-8")
        place = "--store", service.url, "--local-store", machine
        return command("extract", name, "--base-url", "https://quappe.example/", "--workers", 1, *place, *options)

    return run


def numbers(store):
    return [number for row in store.view("companies") for number in row["phone"] + row["fax"]]


def test_a_page_joins_the_stored_ones_and_no_machine_drops_anothers(extract, machine):
    assert extract("a", "impressum.html", PHONE).status == 0
    run = extract("a", "kontakt.html", FAX, "--view", "pages", "--format", "jsonl")
    assert len(run.rows()) == 2 and numbers(machine("c")) == ["+493511234567", "+493517654321"]

    run = extract("b", "kontakt.html", FAX)
    assert run.status == 1 and "the store has facts from 1 more of its pages" in run.err[0]
    assert len(numbers(machine("c"))) == 2
    assert extract("b", "anfahrt.html", FAX, "--replace").status == 0
    assert numbers(machine("c")) == ["+493517654321"]

    # The pages that the first machine has are out of date now.
    assert extract("a", "impressum.html", PHONE).status == 1
    machine("a").refresh(offline=True, workers=1)
    assert numbers(machine("c")) == ["+493517654321"]


def test_replacing_pages_that_another_machine_read_is_said(service, write, caplog):
    site = hotel()
    write(service.url, replace(site, pages=(*site.pages, replace(site.pages[0], url="https://moewe.example/more"))))
    write(service.url, site, machine="other")
    assert caplog.messages == ["moewe.example: replaced, with the facts of 1 more page that another machine read"]


@pytest.mark.parametrize("request_", [{"sites": ["www.a.example"]}, {"people": ["Jörg Quappenmüller"]}])
def test_any_machine_forgets_for_all(service, write, machine, tmp_path, request_):
    named = firm("a.example", ("schema:name", "Jörg Quappenmüller Werkzeug"))
    write(service.url, named, hotel(), machine="a")
    sites, people, before = request_.get("sites", ()), request_.get("people", ()), service.quads()
    [held] = machine("b").forget(*sites, people=people, dry_run=True).held
    assert (held.site, held.facts, held.pages, service.quads()) == ("a.example", 2, 1, before)

    machine("b").forget(*sites, people=people)
    assert not any(word in str(service.quads()) for word in ("Quappen", "/a.example", "'a.example"))
    write(service.url, named, machine="a")
    assert machine("b").site_names() == getess.Store(tmp_path / "a").site_names() == ["moewe.example"]
    assert not any(b"Quappen" in path.read_bytes() for path in (tmp_path / "a").rglob("*") if path.is_file())

    machine("c").allow(*sites, people=people)
    write(service.url, named, machine="a")
    assert machine("b").site_names() == ["a.example", "moewe.example"]


def write_in_vain(write, service, site):
    with pytest.raises(GetessError, match="Changes to 1 site wait"):
        write(service.url, site, machine="a", update_url=service.url + "/wrong")


@pytest.mark.parametrize("first", "ab")
@pytest.mark.parametrize("is_overtaken", [False, True])
def test_a_change_that_waits_replaces_nothing_newer(service, write, machine, caplog, first, is_overtaken):
    write(service.url, hotel(name="One"), machine=first)
    write_in_vain(write, service, hotel(name="Two"))
    write(service.url, *[hotel(name="Three")] * is_overtaken, machine="b")
    write(service.url, machine="a")
    assert [row["name"] for row in machine("c").view("lodgings")] == ["Three" if is_overtaken else "Two"]
    assert caplog.text.count("moewe.example: not changed in the service") == is_overtaken
    write(service.url, hotel(name="Four"), machine="a")
    assert [row["name"] for row in machine("c").view("lodgings")] == ["Four"]


@pytest.mark.parametrize("request_", [{"sites": ["a.example"]}, {"people": ["Jörg Quappenmüller"]}])
def test_a_change_that_waits_brings_back_nothing_that_was_forgotten(service, write, machine, caplog, request_):
    write(service.url, hotel(), machine="a")
    write_in_vain(write, service, firm("a.example", ("schema:name", "Jörg Quappenmüller Werkzeug")))
    machine("b").forget(*request_.get("sites", ()), people=request_.get("people", ()))
    assert write(service.url, machine="a").site_names() == machine("c").site_names() == ["moewe.example"]
    assert "a.example: not sent" in caplog.text and "Quappen" not in str(service.quads())


def test_the_policy_is_shared_and_each_machine_applies_it_to_its_own_sites(service, write, machine, caplog):
    write(service.url, hotel("a.example"), hotel("both.example", "Old"), machine="a")
    write(service.url, hotel("b.example"), hotel("both.example", "New"), machine="b")
    machine("b").hold(exclude=["telephone"], keep_pages="no")
    assert "Other machines wrote 1 site" in caplog.text
    with_phone = "SELECT ?site { ?x schema:telephone [] ; gx:site ?site }"
    assert machine("c").query(with_phone) == [{"site": "a.example"}]
    machine("a").hold()
    assert machine("c").query(with_phone) == []
    assert [row["name"] for row in machine("c").view("lodgings", sites=["both.example"])] == ["New"]


def test_a_correction_reaches_the_service_and_needs_the_machine_that_read_the_site(extract, machine, command, service):
    extract("a", "impressum.html", PHONE)
    [row] = machine("b").view("companies")
    adding = "corrections", "add", row["id"], "faxNumber", "0351 7654321", "--store", service.url, "--local-store"
    for arguments in ((*adding, "b"), ("search", "Quappe", "--store", service.url)):
        run = command(*arguments)
        assert run.status == 1 and "Run it there, or name that folder with --local-store" in run.err[0]
    assert command(*adding, "a").status == 0
    assert numbers(machine("b")) == ["+493511234567", "+493517654321"]
    assert "quappe.example" in command("search", "Quappe", "--store", service.url, "--local-store", "a").out
    run = command("serve", "--store", service.url)
    assert run.status == 2 and "serve needs a folder" in run.err[-1]


def test_crawls_and_refreshes_show_as_they_do_in_a_folder(service, machine, serve, tmp_path):
    web = serve({"/": PHONE})
    folder, manners = getess.Store(tmp_path / "kb", create=True), {"delay": 0, "workers": 1}
    for store in (folder, machine("a")):
        store.crawl(web.url, "not a host", **manners)
    web.pages["/"] = PHONE.replace("1234567", "2345678")
    for store in (folder, machine("a")):
        assert store.refresh(refresh_after="0s", **manners).changes == 1

    def timeless(store, view):
        return [{k: cell for k, cell in row.items() if not k.endswith(("_at", "_attempt"))} for row in store.view(view)]

    for view in ("companies", "inputs", "changes", "sites"):
        assert timeless(machine("b"), view) == timeless(folder, view) != []
    assert "core#state" not in str(service.quads())
    with pytest.raises(GetessError, match="needs the pages and crawl state that stay on the machine"):
        machine("b").refresh()

    machine("b").forget(web.site)
    assert web.site not in str(service.quads())
    requests = len(web.requests)
    with pytest.raises(GetessError, match="has crawled nothing"):
        machine("a").refresh(refresh_after="0s", **manners)
    assert len(web.requests) == requests and web.site not in str(service.quads())
    assert [row["outcome"] for row in machine("c").view("inputs")] == ["forgotten", "invalid"]


def test_topics_reach_the_service_and_leave_it(service, write, machine, tmp_path):
    for topic, words in {"Reise": "Hotel Zimmer Doppelzimmer Strand", "Bau": "Ziegel Mörtel Dach Balken"}.items():
        (tmp_path / "tree" / topic).mkdir(parents=True)
        for number in range(5):
            (tmp_path / "tree" / topic / f"{number}.txt").write_text(f"{words} " * 10 + "x" * number, "utf-8")
    write(service.url, hotel(), machine="a")
    before = service.quads()
    machine("a").topics.train(tmp_path / "tree")
    here, there = getess.Store(tmp_path / "a"), machine("b")
    assert there.view("topics") == there.view("topics", min_confidence=0.1) == here.view("topics") != []
    assert set(there.graph()) == set(here.graph())
    machine("a").topics.remove("tree")
    assert service.quads() == before


def test_two_machines_may_found_a_store_at_the_same_moment(service, tmp_path):
    first = open_store(service.url, create=True)
    first.write([update(hotel("a.example"))], ())
    # What a second one adds where the service has not yet shown it the first.
    service.update(Layout(DEFAULT_GRAPH).founding("0" * 32, "0" * 32).partition("WHERE")[0] + "WHERE {}")
    first.write([update(hotel("b.example"))], ())
    again = open_store(service.url)
    assert again.path == first.path and again.pages("a.example")
    again.forget(Request.of(["a.example"], (), ()))
    assert first.write([update(hotel("a.example"))], ()) == ["a.example"]


def test_the_lists_of_two_machines_keep_their_rows_apart(machine):
    for name in "ab":
        machine(name).crawl(f"not a host {name}")
    assert [row["input"] for row in machine("c").view("inputs")] == ["not a host a", "not a host b"]
