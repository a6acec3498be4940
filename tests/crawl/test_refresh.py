import re
import time
from datetime import UTC, datetime, timedelta

import pytest

import getess
from getess.run.workers.worker import Worker
from tests.crawl.sites import cells, company, directors, home, notice, page, programme, tagged
from tests.web import Reply, redirect

ERIKA, JONAS = ["Erika Mustermann"], ["Jonas Beispiel"]
SHOWS = ("Nachtfalter", "Trio Nord", "Die Kiebitze")
MENU = {"/impressum": "Impressum", "/programm": "Programm"}
CHANGE = ("class", "name", "change", "property", "old", "new")


@pytest.fixture
def server(serve, crawl):
    server = serve({"/": home(MENU), "/impressum": notice(), "/programm": programme(*SHOWS)})
    crawl(server.url)
    server.requests.clear()
    return server


@pytest.fixture
def later(monkeypatch):
    def travel(days):
        class Clock(datetime):
            @classmethod
            def now(cls, zone=None):
                return datetime.now(zone) + timedelta(days)

        for module in ("keeper", "refresh"):
            monkeypatch.setattr(f"getess.run.crawling.{module}.datetime", Clock)

    return travel


@pytest.fixture
def no_reading(monkeypatch):
    return lambda: monkeypatch.setattr(Worker, "read", lambda _, job, *rest: pytest.fail(f"{job.site} was read"))


def test_requests_are_conditional_and_an_unchanged_site_is_not_read(serve, crawl, store, no_reading):
    stamp = "Wed, 01 May 2024 10:00:00 GMT"

    def dated(handler):
        return (
            Reply("", 304)
            if handler.headers["If-Modified-Since"] == stamp
            else Reply(notice(), 200, {"Last-Modified": stamp})
        )

    server = serve({"/": tagged(home()), "/impressum": dated})
    crawl(server.url)
    no_reading()
    for _ in range(2):
        server.requests.clear()
        assert store.refresh().outcomes == {"ok": 1}
        assert [request.status for request in server.requests] == [404, 304, 304]
    assert directors(store) == ERIKA


def test_a_checksum_ignores_scripts_and_comments(server, store, no_reading):
    server.pages["/impressum"] = notice(more='<script nonce="4711">var t = 1</script><!-- built at 12:03 -->')
    no_reading()
    assert store.refresh().pages_read == 0


def test_only_the_changed_site_is_rebuilt_and_the_change_is_told(server, serve, crawl, store):
    crawl(serve(company("Wolkenbau", "Petra Probe")).url)
    assert store.view("changes") == []
    server.pages["/impressum"] = notice("Jonas Beispiel")
    assert store.refresh().sites_rebuilt == (server.site,)
    assert sorted(directors(store)) == ["Jonas Beispiel", "Petra Probe"]
    assert cells(store, "changes", "site", *CHANGE[2:]) == [
        (server.site, "changed", "managingDirector", *ERIKA, *JONAS)
    ]


def test_a_cancelled_and_a_new_concert_are_told(server, store):
    server.pages["/programm"] = programme("Nachtfalter", "Trio Nord (abgesagt)", "Die Kiebitze", "Zweiklang")
    store.refresh()
    day = store.view("events")[-1]["date"]
    assert cells(store, "changes", *CHANGE) == [
        ("Event", "Trio Nord", "added", "eventStatus", None, "EventCancelled"),
        ("Event", "Zweiklang", "added", None, None, f"Zweiklang, {day}"),
    ]


def test_since_limits_the_changes(serve, command):
    server = serve(company())
    command("crawl", server.url, "--store", "kb", "--delay", "0")
    server.pages["/impressum"] = notice("Jonas Beispiel")
    command("refresh", "--store", "kb")
    soon = (datetime.now(UTC) + timedelta(minutes=1)).isoformat()
    for since, expected in (("2024-05-01", JONAS), ("1h", JONAS), (soon, [])):
        run = command("export", "--store", "kb", "--view", "changes", "--since", since, "--format", "jsonl")
        assert (run.status, [row["new"] for row in run.rows()]) == (0, expected)
    assert command("export", "--store", "kb", "--view", "changes", "--since", "gestern").status == 2


@pytest.mark.parametrize("old", [redirect("/recht"), Reply("", 404)], ids=["redirect", "new link"])
def test_a_moved_page_is_found_again_and_takes_the_old_ones_place(server, store, old):
    server.pages |= {"/impressum": old, "/recht": notice("Jonas Beispiel")}
    if old.status == 404:
        server.pages["/"] = home({"/recht": "Impressum", "/programm": "Programm"})
    store.refresh()
    assert directors(store) == JONAS
    assert cells(store, "pages", "url") == [server.url + path for path in ("", "programm", "recht")]


def test_a_named_page_that_moved_is_found_from_the_home_page(serve, crawl, store):
    server = serve({"/mai": programme(*SHOWS)})
    crawl(server.url + "mai")
    server.pages = {"/": home({"/juni": "Programm"}), "/juni": programme("Möwe", "Zweiklang", "Irrlicht")}
    store.refresh()
    assert cells(store, "events", "title") == ["Möwe", "Zweiklang", "Irrlicht"]


def test_a_domain_that_moves_takes_its_site_along(host, crawl, store):
    old = host("alt.example", company())
    host("neu.example", company())
    crawl("alt.example", allow_networks=["127.0.0.1"])
    old.pages = {"*": redirect("http://neu.example/")}
    store.refresh()
    assert cells(store, "sites", "site", "aliases") == [("neu.example", ["alt.example"])]


@pytest.mark.parametrize("path", ["/robots.txt", "/", "/impressum"])
@pytest.mark.parametrize(
    "reply", [Reply("", 503), Reply("", 500), lambda handler: None], ids=["503", "500", "no answer"]
)
def test_a_failure_never_deletes_facts(server, store, path, reply):
    server.pages |= {path: reply, "/programm": programme(*SHOWS, "Zweiklang")}
    store.refresh(expire_after="0")
    assert (directors(store), len(store.view("events"))) == (ERIKA, 4 if path == "/impressum" else 3)


def test_a_page_that_is_gone_loses_its_facts_after_its_expiry(server, store, later):
    del server.pages["/programm"]
    for days, events in ((0, 3), (13, 3), (15, 0)):
        later(days)
        assert (store.refresh().inputs[0].flag, len(store.view("events"))) == (None, events)
    assert (directors(store), cells(store, "changes", "change")) == (ERIKA, ["removed"] * 3)


def test_a_page_that_comes_back_does_not_expire(server, store, later):
    shows = server.pages.pop("/programm")
    store.refresh()
    server.pages["/programm"] = shows
    store.refresh()
    del server.pages["/programm"]
    later(15)
    store.refresh()
    assert len(store.view("events")) == 3


def test_a_site_that_is_gone_expires_whole_and_its_row_stays(server, store, later):
    server.pages.clear()
    store.refresh()
    assert directors(store) == ERIKA
    later(15)
    store.refresh()
    assert (store.site_names(), cells(store, "inputs", "outcome")) == ([], ["nothing found"])


@pytest.mark.parametrize(
    "pages",
    [
        {"*": page("Wartung", "<p>Wir sind gleich wieder da.</p>"), "/robots.txt": ""},
        {
            "/": home(MENU),
            "/impressum": page("Impressum", "<p>Lädt</p>"),
            "/programm": page("Programm", "<p>Fehler</p>"),
        },
    ],
    ids=["one page for all", "emptied pages"],
)
def test_a_site_whose_yield_collapses_keeps_its_facts_and_is_flagged(server, store, later, pages):
    healthy, server.pages = server.pages, pages
    for days, read in ((0, True), (30, False), (60, False)):
        later(days)
        assert bool(store.refresh().pages_read) == read
        assert (directors(store), cells(store, "inputs", "flag"), store.view("changes")) == (ERIKA, ["collapsed"], [])
    server.pages = healthy
    assert store.refresh().inputs[0].flag is None
    server.pages = pages
    store.refresh(accept_collapse=True, expire_after="0")
    assert (directors(store), cells(store, "inputs", "flag")) == ([], [None])


def test_a_site_is_left_alone_until_its_refresh_time(serve, crawl, store, later):
    crawl(serve(company()).url, refresh_after="7d")
    for days, options, visited in ((6, {}, 0), (6, {"refresh_after": "0"}, 1), (12, {}, 0), (14, {}, 1)):
        later(days)
        assert len(store.refresh(**options).inputs) == visited


def test_a_changed_ontology_is_applied_to_the_archive_with_no_network(serve, command, domain, tmp_path):
    server = serve(company() | {"/impressum": notice(more="<p>Treppenmeisterin: Petra Probe</p>")})
    command("crawl", server.url, "--store", "kb", "--delay", "0")
    server.requests.clear()
    more = domain("""<> owl:imports <https://getess.example/companies> .
        <https://getess.example/company#owner> gx:indicator "Treppenmeisterin"@de .""")
    assert command("refresh", "--store", "kb", "--offline", "--domain", more).status == 0
    store = getess.Store(tmp_path / "kb")
    assert (cells(store, "companies", "owner"), server.paths, store.view("changes")) == ([["Petra Probe"]], [], [])
    assert (store.refresh().pages_read, cells(store, "companies", "owner")) == (0, [["Petra Probe"]])
    assert getess.extract(tmp_path / "kb" / "pages").report.pages == 2


def test_pages_that_extract_gave_stay_with_a_crawled_site(server, store, tmp_path):
    (tmp_path / "kontakt.html").write_text(page("Kontakt", "<p>Telefax: 030 23125-499</p>"), "utf-8")
    store.extract(tmp_path / "kontakt.html", base_url=server.url)
    server.pages["/impressum"] = notice("Jonas Beispiel")
    store.refresh(expire_after="0")
    assert cells(store, "companies", "managing_director", "fax") == [(JONAS, ["+493023125499"])]


def test_without_kept_pages_a_site_is_still_refreshed_and_loses_nothing(serve, crawl, store):
    server = serve({"/": tagged(home(MENU)), "/impressum": tagged(notice()), "/programm": programme(*SHOWS)})
    crawl(server.url, keep_pages="no")
    assert store.refresh().pages_read == 0
    server.pages |= {"/impressum": notice("Jonas Beispiel"), "/programm": Reply("", 503)}
    assert (store.refresh().inputs[0].flag, len(store.view("events"))) == ("incomplete", 3)
    server.pages["/programm"] = programme(*SHOWS)
    assert (store.refresh().inputs[0].flag, directors(store)) == (None, JONAS)


def test_an_excluded_property_leaves_no_change(serve, crawl, store):
    server = serve(company())
    crawl(server.url, exclude=["Person"])
    server.pages["/impressum"] = notice("Jonas Beispiel")
    store.refresh()
    assert (directors(store), store.view("changes")) == ([], [])


def test_a_redirect_to_another_party_deletes_nothing_before_the_expiry(host, crawl, store, later):
    werk = host("werk.example", company())
    hoster = page(
        "Impressum", "<h1>Impressum</h1><p>Wolkenhost AG<br>Datenallee 9<br>80331 München</p><p>Tel. 089 99998-100</p>"
    )
    host("hoster.example", {"/": home(name="Wolkenhost"), "/impressum": hoster})
    crawl("werk.example", allow_networks=["127.0.0.1"])
    werk.pages = {"*": redirect("http://hoster.example/", 302)}
    for days, flag, site in ((0, "redirected", "werk"), (13, "redirected", "werk"), (15, None, "hoster")):
        later(days)
        assert (store.refresh().inputs[0].flag, cells(store, "companies", "site")) == (flag, [f"{site}.example"])
    assert sorted(cells(store, "changes", "change")) == ["added", "removed"]


def test_a_site_that_leads_to_or_names_the_forgotten_stays_as_it_was(host, crawl, store):
    leading, naming = host("a.example", company()), host("b.example", company("Wolkenbau", "Petra Probe"))
    forgotten = host("c.example", company("Nebelbau", "Jonas Beispiel"))
    crawl("a.example", "b.example", "c.example")
    store.forget(people=JONAS)
    forgotten.requests.clear()
    leading.pages = {"*": redirect("http://c.example/")}
    naming.pages["/impressum"] = notice("Jonas Beispiel", "Wolkenbau")
    store.refresh()
    assert (directors(store), forgotten.paths) == ([*ERIKA, "Petra Probe"], [])
    assert cells(store, "inputs", "outcome", "flag") == [("blocked", None), ("ok", "incomplete"), ("forgotten", None)]
    assert "c.example" not in str(store.view("inputs"))


def test_a_page_with_the_title_of_all_pages_is_no_successor(serve, crawl, store):
    pages = {
        "/": home(MENU | {"/galerie": "Bilder"}),
        "/impressum": notice(),
        "/galerie": page("Impressum", "<p>Bilder</p>"),
    }
    server = serve({path: re.sub("<title>.*?<", "<title>Flunkerwerk<", text) for path, text in pages.items()})
    crawl(server.url)
    del server.pages["/impressum"]
    store.refresh()
    assert directors(store) == ERIKA


def test_a_link_that_never_answers_keeps_no_other_page_from_expiring(serve, crawl, store):
    menu = {"/impressum": "Impressum", "/kontakt": "Kontakt"}
    server = serve(company() | {"/": home(menu | MENU), "/kontakt": Reply("", 403), "/programm": programme(*SHOWS[:1])})
    crawl(server.url)
    server.pages["/"] = home(menu)
    store.refresh(expire_after="0")
    assert cells(store, "pages", "url") == [server.url, server.url + "impressum"]


def test_a_lapsed_alias_keeps_no_page_from_expiring(host, crawl, store, dns):
    host("alt.example", {"*": redirect("http://werk.example/")})
    werk = host("werk.example", company())
    crawl("alt.example", "werk.example")
    del dns.names["alt.example"], werk.pages["/impressum"]
    store.refresh(expire_after="0")
    assert directors(store) == []


def test_an_alias_is_only_a_name_whose_pages_the_site_has_too(host, crawl, store):
    first = host("a.example", company() | {"/impressum": Reply("", 503)})
    host("b.example", company())
    crawl("a.example", "b.example")
    assert directors(store) == ERIKA
    first.pages = company()
    store.refresh()
    assert (directors(store), len(store.site_names())) == (ERIKA, 1)


@pytest.mark.parametrize("slow", "ab")
def test_an_alias_takes_over_from_a_site_that_is_gone_whichever_answers_first(host, crawl, store, slow):
    servers = {name: host(f"{name}.example", company()) for name in "ab"}
    crawl("a.example", "b.example")
    servers["a"].pages.clear()
    servers[slow].pages["/robots.txt"] = lambda handler: time.sleep(1.2) or ""
    store.refresh(expire_after="0")
    assert cells(store, "companies", "site") == ["b.example"]


def test_a_site_whose_remembered_file_is_gone_is_flagged_and_stops_no_other(serve, crawl, store, tmp_path):
    (names := tmp_path / "names.txt").write_text("Trio Nord")
    crawl(serve(company()).url, names=names)
    crawl(serve(company("Wolkenbau")).url)
    names.unlink()
    assert [(row.flag, "names.txt" in (row.detail or "")) for row in store.refresh().inputs] == [
        ("incomplete", True),
        (None, False),
    ]


@pytest.mark.parametrize("heading", ["Seite nicht gefunden", "Fehler beim Aufbau einer Datenbankverbindung"])
def test_an_error_page_with_the_status_200_deletes_nothing(server, store, heading):
    server.pages["/impressum"] = page("Flunkerwerk", f"<h1>{heading}</h1>")
    assert (store.refresh().pages_read, directors(store)) == (0, ERIKA)


def linked_shows(*titles):
    return programme(*(f'<a href="/e/{title[0]}">{title}</a>' for title in titles))


def test_a_page_that_left_the_list_is_kept_current_until_it_expires(serve, crawl, store, later):
    pages = {f"/e/{title[0]}": page(title, f"<h1>{title}</h1><p>Ein Abend mit {title}.</p>") for title in SHOWS}
    server = serve(company() | pages | {"/": home(MENU), "/programm": linked_shows(*SHOWS)})
    crawl(server.url)
    server.pages |= {"/programm": linked_shows(*SHOWS[:2]), "/e/D": page("Abgesagt", "<h1>Die Kiebitze sagen ab</h1>")}
    for days, is_kept in ((0, True), (15, False)):
        later(days)
        store.refresh()
        assert ("Abgesagt" in cells(store, "pages", "title")) == is_kept


def test_without_kept_pages_a_past_show_does_not_freeze_the_programme(serve, crawl, store):
    pages = {f"/e/{title[0]}": page(title, f"<h1>{title}</h1><p>Ein Abend mit {title}.</p>") for title in SHOWS}
    server = serve(company() | pages | {"/": home(MENU), "/programm": linked_shows(*SHOWS)})
    crawl(server.url, keep_pages="no")
    server.pages["/programm"] = linked_shows(*SHOWS[:2], "Zweiklang")
    assert (store.refresh().inputs[0].flag, "Zweiklang" in cells(store, "events", "title")) == (None, True)


def test_a_new_price_is_told_with_its_currency(server, store):
    server.pages["/programm"] = programme(*SHOWS).replace("12 €", "14,50 €", 1)
    store.refresh()
    assert cells(store, "changes", *CHANGE[1:]) == [("Nachtfalter", "changed", "offers", "12 EUR", "14.5 EUR")]
