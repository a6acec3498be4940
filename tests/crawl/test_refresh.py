from datetime import UTC, datetime, timedelta

import pytest

import getess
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
    return lambda: monkeypatch.setattr("getess.run.workers.run_job", lambda job: pytest.fail(f"{job.site} was read"))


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
