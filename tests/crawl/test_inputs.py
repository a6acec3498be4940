"""What becomes of each address, and how the commands tell it."""

import json
import shutil
import time

import pytest

import getess
from tests.crawl.sites import PROSE, cells, company, directors, home, notice, page, programme
from tests.web import Reply, redirect

PARKED = page("werk.example", "<h1>Diese Domain steht zum Verkauf</h1><p>Jetzt Domain kaufen!</p>")
SHELL = page(
    "App", '<noscript>Bitte JavaScript einschalten</noscript><div id="app"></div><script src="app.js"></script>'
)


def test_no_row_vanishes_and_each_has_its_outcome_and_its_own_columns(host, crawl, store, tmp_path):
    host("gut.example", company())
    host("www.nur-www.example", company("Wolkenbau"))
    host("robots.example", {"/robots.txt": "User-agent: *\nDisallow: /"})
    host("kaputt.example", {"/robots.txt": Reply("", 503)})
    host("gesperrt.example", {"/": Reply("", 403)})
    host("langsam.example", {"/": lambda handler: time.sleep(2)})
    host("geparkt.example", {"/": PARKED})
    host("app.example", {"/": SHELL})
    host("leer.example", {"/": page("Gedichte", PROSE)})
    plain = host("ohne-tls.example", {})
    expected = {
        "gut.example": "ok",
        "nur-www.example": "ok",
        "keine Adresse": "invalid",
        "unbekannt.example": "dns",
        f"https://ohne-tls.example:{plain.server_port}/": "tls",
        "robots.example": "robots",
        "kaputt.example": "robots",
        "gesperrt.example": "blocked",
        "langsam.example": "timeout",
        "geparkt.example": "parked",
        "app.example": "script shell",
        "leer.example": "nothing found",
    }
    rows = [f"K{number};{address};x\r\n\r\n" for number, address in enumerate([*expected, "gut.example"])]
    (tmp_path / "kunden.csv").write_text("Kunden-Nr.;Website;site\r\n" + "".join(rows), "utf-8-sig")
    report = crawl(tmp_path / "kunden.csv", timeout=1)
    assert cells(store, "inputs", "input", "outcome") == [*expected.items(), ("gut.example", "ok")]
    assert [one.outcome for one in report.inputs] == cells(store, "inputs", "outcome")
    second = store.view("inputs")[1]
    assert second.pop("last_attempt") >= report.started_at.isoformat()[:19]
    assert {key: cell for key, cell in second.items() if cell is not None} == {
        "input": "nur-www.example",
        "site": "nur-www.example",
        "outcome": "ok",
        "final_url": "http://www.nur-www.example/",
        "list": "kunden.csv",
        "line": 4,
        "number": 2,
        "Kunden-Nr.": "K1",
        "site_2": "x",
    }


def test_a_list_that_is_crawled_again_updates_its_rows(serve, crawl, store, tmp_path):
    one, other, path = serve(company()), serve(company("Wolkenbau")), tmp_path / "list.csv"
    path.write_text(f"url,note\n{one.url},old\n")
    crawl(path)
    path.write_text(f"url,note\n{other.url},first\n{one.url},new\n")
    crawl(path)
    assert cells(store, "inputs", "site", "line", "note") == [(one.site, 3, "new"), (other.site, 2, "first")]


def test_a_row_that_gets_a_path_loses_the_pages_outside_it(serve, crawl, store, tmp_path):
    berlin = {"/berlin/": home({"impressum": "Impressum"}, "Wolkenbau"), "/berlin/impressum": notice("Jonas Beispiel")}
    server, path = serve(company() | berlin), tmp_path / "list.csv"
    for limit in ("", "/berlin/"):
        path.write_text(f"url,path\n{server.url},{limit}\n")
        crawl(path)
    assert cells(store, "pages", "url") == [server.url + "berlin/", server.url + "berlin/impressum"]
    assert (len(store.refresh().inputs), directors(store)) == (1, ["Jonas Beispiel"])


def test_a_rows_defaults_are_recorded_as_the_users_and_outlast_other_runs(serve, crawl, store, tmp_path):
    server = serve({"/": programme("Nachtfalter", "Trio Nord", "Die Kiebitze")})
    (tmp_path / "list.csv").write_text(f"url,venue,town\n{server.url},Kellerbühne,Fabelhausen\n", "utf-8")
    (tmp_path / "impressum.html").write_text(notice(), "utf-8")
    for step in (
        lambda: crawl(tmp_path / "list.csv"),
        lambda: store.refresh(offline=True),
        lambda: store.extract(tmp_path / "impressum.html", base_url=server.url),
    ):
        step()
        assert set(cells(store, "events", "venue", "city")) == {("Kellerbühne", "Fabelhausen")}
    assert store.query('ASK { GRAPH ?site { [] gx:origin "user" ; oa:hasSelector/oa:exact "Kellerbühne" } }')


@pytest.mark.parametrize(
    "forward",
    [
        redirect("http://werk.example/"),
        '<frameset><frame src="http://werk.example/"></frameset>',
        page("", head='<meta http-equiv="refresh" content="0;url=http://werk.example/">'),
        home(),
        home({"http://werk.example/impressum": "Impressum"}),
    ],
    ids=["redirect", "frame", "meta refresh", "same pages", "same home page with absolute links"],
)
def test_alias_domains_become_one_site(host, crawl, store, forward):
    host("werk.example", company())
    host("treppen.example", company() | {"/": forward})
    crawl("werk.example", "treppen.example")
    assert cells(store, "sites", "site", "aliases") == [("werk.example", ["treppen.example"])]
    assert cells(store, "inputs", "site", "outcome") == [("werk.example", "ok")] * 2
    assert store.site("treppen.example").name == "werk.example"
    assert (store.refresh().pages_read, store.view("changes")) == (0, [])


def test_the_earlier_row_names_the_site_even_if_it_answers_later(host, crawl, store):
    host("werk.example", company() | {"/robots.txt": lambda handler: time.sleep(1.5) or ""})
    host("treppen.example", company())
    crawl("werk.example", "treppen.example")
    assert store.site_names() == ["werk.example"]


def test_sites_with_one_home_page_and_other_operators_stay_apart_and_so_do_parked_ones(host, crawl, store):
    pages = [company(), company(director="Jonas Beispiel"), {"/": PARKED}, {"/": PARKED}]
    crawl(*(f"{name}.example" for name, some in zip("abcd", pages, strict=True) if host(f"{name}.example", some)))
    assert cells(store, "sites", "aliases") == [[]] * 4


def test_an_alias_that_goes_its_own_way_becomes_a_site(host, crawl, store):
    werk = host("werk.example", company())
    host("treppen.example", company())
    crawl("werk.example", "treppen.example")
    werk.pages |= company("Wolkenbau", "Jonas Beispiel")
    store.refresh()
    assert directors(store) == ["Erika Mustermann", "Jonas Beispiel"]


def test_same_host_follows_no_redirect_to_a_host_that_was_not_named(host, crawl, dns):
    host("treppen.example", {"*": redirect("http://werk.example/")})
    (row,) = crawl("http://treppen.example", same_host=True).inputs
    assert (row.outcome, "--same-host" in row.detail, set(dns.asked)) == ("blocked", True, {"treppen.example"})


def test_extract_takes_a_url(serve, command):
    server = serve(company())
    run = command("extract", server.url, "--delay", "0", "--view", "companies", "--format", "jsonl")
    assert [(row["site"], row["name"]) for row in run.rows()] == [(server.site, "Flunkerwerk GmbH")]
    assert getess.extract(server.url, delay=0).report.pages == 2
    run = command("extract", "http://unbekannt.example/")
    assert (run.status, run.err[0].startswith("http://unbekannt.example/: dns: ")) == (1, True)


@pytest.mark.parametrize("name", ["explain", "tables", "ontology suggest"])
def test_the_other_commands_take_a_url_too(serve, command, name):
    server = serve({"/": notice(), "/robots.txt": "Crawl-delay: 0"})
    assert (command(*name.split(), server.url).status, server.paths[1]) == (0, "/")


@pytest.mark.parametrize(("good", "bad", "status"), [(1, 0, 0), (1, 1, 3), (0, 1, 1)])
def test_the_exit_status_and_the_report_tell_a_cron_job_how_it_went(serve, command, tmp_path, good, bad, status):
    addresses = [serve(company()).url] * good + ["unbekannt.example"] * bad
    for arguments in (["crawl", *addresses, "--delay", "0"], ["refresh"]):
        assert command(*arguments, "--store", "kb", "--report", "report.json").status == status
        report = json.loads((tmp_path / "report.json").read_text("utf-8"))
        assert [row["outcome"] for row in report["inputs"]] == ["ok"] * good + ["dns"] * bad
        assert (report["exit_status"], report["pages_read"]) == (status, 2 * good * (arguments[0] == "crawl"))


@pytest.mark.parametrize(
    "option",
    [
        ("--delay", "-1"),
        ("--max-requests", "1"),
        ("--allow-network", "intern"),
        ("--expire-after", "bald"),
        ("--report", "no/r.json"),
    ],
)
def test_a_wrong_option_is_refused_before_anything_is_done(serve, command, tmp_path, option):
    server = serve(company())
    assert (command("crawl", server.url, "--store", "kb", *option).status, server.paths) == (2, [])
    assert list(tmp_path.iterdir()) == []


def test_a_forgotten_site_is_not_asked_again_and_its_row_stays(serve, crawl, store):
    server, other = serve(company()), serve(company("Wolkenbau"))
    crawl(server.url)
    store.forget(people=["Erika Mustermann"])
    server.requests.clear()
    assert [row.outcome for row in crawl(server.url, other.url).inputs] == ["forgotten"] * 2
    assert (server.paths, store.site_names(), cells(store, "inputs", "outcome")) == ([], [], ["forgotten"] * 2)


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_with_render_a_script_shell_gives_its_facts(serve, crawl, store):
    def built(html):
        return page("App", f"<div id=app></div><script>app.innerHTML = {json.dumps(html)}</script>")

    server = serve({"/": built(home()), "/impressum": built(notice())})
    assert crawl(server.url).outcomes == {"script shell": 1}
    assert (crawl(server.url, render=True).outcomes, directors(store)) == ({"ok": 1}, ["Erika Mustermann"])
    assert store.refresh().pages_read == 0


def test_a_trackers_hidden_frame_is_not_the_site(serve, crawl, dns):
    frame = '<noscript><iframe src="http://tracker.example/ns.html" height="0"></iframe></noscript>'
    assert (crawl(serve({"/": frame + SHELL}).url).outcomes, dns.asked) == ({"script shell": 1}, [])
