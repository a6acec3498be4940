"""Which pages are asked for, and in which order."""

import gzip
from itertools import count

import pytest

from getess.crawl.glance import glance_at
from tests.crawl.sites import PROSE, cells, company, directors, home, links, notice, page, programme
from tests.pdfs import pdf, stacked
from tests.web import Reply, redirect

ERIKA = ["Erika Mustermann"]


def test_notice_programme_and_prices_come_first_and_the_rest_is_left(serve, crawl):
    menu = {f"/blog/{number}": f"Beitrag {number}" for number in range(40)}
    menu |= {"/a": "Kontakt", "/b": "Archiv der Konzerte", "/c": "Preise", "/spielplan": "Was läuft", "/e": "Impressum"}
    server = serve({"/": home(menu), "/e": notice(), "*": lambda handler: page(handler.path, handler.path + PROSE)})
    crawl(server.url)
    assert server.paths[:3] == ["/robots.txt", "/", "/e"]
    assert sorted(server.paths[3:]) == ["/a", "/c", "/spielplan"]


def test_the_active_domains_decide_what_is_sought(serve, crawl, domain):
    boats = domain(""":Boat gx:occurs gx:AsRecords ; gx:anchor :price ; gx:cue [ gx:under :Fleet ] .
        :Fleet a gx:Context ; gx:headingWords "Flotte"@de . :price rdfs:domain :Boat ; gx:grammar "money" .""")
    server = serve(company() | {"/": home({"/impressum": "Impressum", "/p": "Programm", "/f": "Unsere Flotte"})})
    crawl(server.url, domains=[boats])
    assert server.paths == ["/robots.txt", "/", "/impressum", "/f"]


@pytest.mark.parametrize(
    "link",
    [
        '<a href="/x"><img src="i.png" alt="Impressum"></a>',
        '<map><area href="/x" title="Anbieterkennzeichnung"></map>',
        '<a href="/x#oben">IMPRESSUM &amp; Datenschutz</a>',
        '<a href="x?PHPSESSID=abc">Legal notice</a>',
    ],
)
def test_a_link_is_known_by_whatever_it_shows(serve, crawl, link):
    server = serve({"/": page("Start", PROSE + link), "/x": notice()})
    crawl(server.url)
    assert server.paths[2] == "/x"


@pytest.mark.parametrize(
    "doors",
    [
        {
            "/": '<frameset><frame src="menu.html"><frame src="text.html"></frameset>',
            "/menu.html": links({"impressum": "Impressum"}),
        },
        {"/": page("", head='<meta http-equiv="refresh" content="0; URL=/start">'), "/start": home()},
        {"/": page("Hallo", '<a href="/haus"><img src="logo.png"></a>'), "/haus": home()},
        {"/": page("Hallo", '<a href="/en/">English</a> <a href="/de/">Deutsch</a>'), "/de/": home()},
        {"/": page("Hallo", '<iframe src="/innen"></iframe>'), "/innen": home()},
    ],
    ids=["frames", "meta refresh", "splash", "choice of language", "iframe"],
)
def test_doors_before_the_home_page_are_passed(serve, crawl, store, doors):
    crawl(serve(doors | {"/impressum": notice()}).url)
    assert directors(store) == ERIKA


def test_links_resolve_against_the_final_url_and_base(serve, crawl, store):
    start = home({"impressum": "Impressum"}), home({"kontakt": "Kontakt"}, head='<base href="../b/">')
    server = serve({"/": redirect("/a/"), "/a/": start[0], "/a/impressum": start[1], "/b/kontakt": notice()})
    crawl(server.url)
    assert server.paths[2:] == ["/a/", "/a/impressum", "/b/kontakt"]
    assert cells(store, "inputs", "final_url") == [server.url + "a/"]


def sitemap(tag, *urls):
    entries = "".join(f"<{tag}><loc>{url}</loc></{tag}>" for url in urls)
    return f'<?xml version="1.0"?><set xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</set>'


def test_a_sitemap_gives_what_no_link_leads_to(serve, crawl, store):
    server = serve({"/": page("Start", PROSE), "/impressum": notice()})
    server.pages["/sitemap.xml"] = sitemap("url", server.url + "blog", server.url + "impressum")
    crawl(server.url)
    assert (directors(store), "/blog" in server.paths) == (ERIKA, False)


def test_robots_txt_may_name_an_index_of_packed_sitemaps(serve, crawl, store):
    server = serve(company() | {"/programm": programme("Nachtfalter", "Trio Nord", "Die Kiebitze")})
    server.pages["/robots.txt"] = f"Sitemap: {server.url}index.xml"
    server.pages["/index.xml"] = sitemap("sitemap", server.url + "pages.xml.gz")
    packed = gzip.compress(sitemap("url", server.url + "programm").encode())
    server.pages["/pages.xml.gz"] = Reply(packed, headers={"Content-Type": "application/gzip"})
    crawl(server.url)
    assert len(store.view("events")) == 3


@pytest.mark.parametrize("link", ['<a href="{}">weiter</a>', '<a rel="next" href="{}"></a>', '<a href="{}">2</a>'])
def test_a_programme_is_followed_over_its_pages(serve, crawl, store, link):
    titles = [("Nachtfalter", "Trio Nord", "Kiebitze"), ("Blechdosen", "Tatzelwurm", "Irrlicht"), ("Möwe", "Zweiklang")]
    paths = ["/programm", "/programm?seite=2", "/programm?seite=3", "/programm"]
    pages = {paths[n]: programme(*titles[n], more=link.format(paths[n + 1]), first=10 + 3 * n) for n in range(3)}
    crawl(serve(pages | {"/": home({"/programm": "Programm"})}).url)
    assert len(store.view("events")) == 8


def test_the_pages_of_a_lists_items_are_fetched_last(serve, crawl):
    shows = programme('<a href="/e/falter">Nachtfalter</a>', '<a href="/e/nord">Trio Nord</a>')
    server = serve(company() | {"/": home({"/p": "Programm", "/impressum": "Impressum", "/k": "Kontakt"}), "/p": shows})
    crawl(server.url)
    assert server.paths[2:] == ["/impressum", "/p", "/k", "/e/falter", "/e/nord"]


@pytest.mark.parametrize(("all_links", "most"), [(False, 8), (True, 12)])
def test_an_endless_calendar_is_left_when_it_runs_empty(serve, crawl, all_links, most):
    def month(handler):
        number = int(handler.path.partition("=")[2] or 0)
        more = f'<p>Monat {number}</p><a href="/kalender?m={number + 1}">nächster Monat</a>'
        return programme(*("Nachtfalter", "Trio Nord") * (not number), more=more)

    pages = {"/": home({"/kalender": "Kalender", "/impressum": "Impressum"}), "/robots.txt": "", "/sitemap.xml": ""}
    server = serve(company() | pages | {"*": month})
    crawl(server.url, all_links=all_links, max_requests=200)
    assert len(server.paths) <= most


@pytest.mark.parametrize("name", ["PHPSESSID", "besucher"])
def test_session_parameters_make_no_new_pages(serve, crawl, store, name):
    sessions = (f"{name}=9f8e7d6c5b4a39281706{number}" for number in count())

    def answer(handler):
        session = next(sessions)
        menu = {f"/?{session}": "Start", f"/impressum?{session}": "Impressum", f"/mehr?{session}&id=1": "Mehr"}
        return notice(more=links(menu)) if "impressum" in handler.path else home(menu)

    server = serve({"*": answer, "/robots.txt": "", "/sitemap.xml": ""})
    crawl(server.url, all_links=True)
    assert server.paths == ["/robots.txt", "/", "/impressum", "/sitemap.xml", "/mehr?id=1"]
    assert store.refresh().pages_read == 0


def test_a_site_gets_no_more_requests_than_its_budget(serve, crawl):
    def endless(handler):
        word = "x" * len(server.paths)
        return page(word, f'<p>{word}</p>{PROSE}<a href="/{word}">Mehr</a><a href="/{word}y">Noch mehr</a>')

    server = serve({"*": endless})
    assert crawl(server.url, all_links=True, max_requests=9).requests == len(server.paths) == 9


def test_a_failing_server_is_left_in_peace(serve, crawl):
    menu = {f"/{name}": name for name in ("Impressum", "Kontakt", "Programm", "Preise", "Zimmer", "Team")}
    server = serve({"/robots.txt": "", "/": home(menu), "*": Reply("", 500)})
    assert crawl(server.url).inputs[0].detail == "3 pages without an answer"
    assert len(set(server.paths)) == 5


@pytest.mark.parametrize(("same_host", "found"), [(False, ERIKA), (True, [])])
def test_a_legal_notice_may_stand_on_a_subdomain(host, crawl, store, dns, same_host, found):
    menu = {"http://recht.werk.example/": "Impressum", "http://shop.werk.example/": "Preise"}
    host("werk.example", {"/": home(menu | {"http://agentur.example/impressum": "Impressum"})})
    host("recht.werk.example", {"/": notice()})
    crawl("http://werk.example", same_host=same_host, allow_networks=["127.0.0.1/32"])
    assert directors(store) == found
    assert set(dns.asked) == {"werk.example", *["recht.werk.example"] * (not same_host)}
    assert cells(store, "pages", "site", "role") == [("werk.example", "sub")] * len(found) + [("werk.example", "main")]


def test_a_link_to_a_private_address_needs_leave(host, crawl):
    host("werk.example", {"/": home({"http://recht.werk.example/": "Impressum"})})
    inside = host("recht.werk.example", {"/": notice()})
    crawl("http://werk.example")
    assert inside.paths == []


def test_a_row_limits_its_site_to_a_path(serve, crawl, store, tmp_path):
    menu = {"/impressum": "Impressum", "/berlin/impressum": "Impressum", "/berliner/kontakt": "Kontakt"}
    server = serve({"/berlin/": home(menu), "/berlin/impressum": notice(), "/impressum": notice("Jonas Beispiel")})
    (tmp_path / "list.csv").write_text(f"url;path\n{server.url};/berlin/\n")
    crawl(tmp_path / "list.csv")
    assert (server.paths, directors(store)) == (["/robots.txt", "/berlin/", "/berlin/impressum"], ERIKA)


def test_duplicate_pages_count_once(serve, crawl, store):
    server = serve(
        {"/": home({"/impressum": "Impressum", "/kontakt": "Kontakt", "/index.html": "Start"}), "*": notice()}
    )
    crawl(server.url, all_links=True)
    assert cells(store, "pages", "url") == [server.url, server.url + "impressum"]


@pytest.mark.parametrize(
    "reply",
    [
        notice(head='<meta name="ROBOTS" content="NOINDEX, follow">'),
        notice(head='<meta name="getess" content="none">'),
        Reply(notice(), headers={"X-Robots-Tag": "noindex"}),
    ],
)
def test_a_page_that_asks_not_to_be_indexed_is_left_out_and_counted(serve, crawl, store, reply):
    server = serve(company() | {"/impressum": reply})
    assert (crawl(server.url).inputs[0].detail, directors(store)) == ("1 page left out for noindex", [])
    crawl(server.url, read_noindex=True)
    assert directors(store) == ERIKA


def test_the_links_of_a_nofollow_page_are_not_followed(serve, crawl):
    server = serve(company() | {"/": home(head='<meta name="robots" content="index,nofollow">')})
    crawl(server.url)
    assert "/impressum" not in server.paths


def test_robots_txt_holds_for_each_link(serve, crawl):
    server = serve(company() | {"/robots.txt": "User-agent: *\nDisallow: /imp*"})
    assert crawl(server.url).inputs[0].detail == "1 page forbidden by robots.txt"
    assert "/impressum" not in server.paths


def test_a_site_whose_title_names_the_things_sought_has_all_its_first_links_followed(serve, crawl):
    server = serve(company() | {"/": home({"/helene": "Helene", "/impressum": "Impressum"}, "Ferienwohnungen am See")})
    crawl(server.url)
    assert server.paths[2:] == ["/impressum", "/helene"]


def test_a_legal_notice_may_be_a_pdf(serve, crawl, store):
    lines = ("Impressum", "Flunkerwerk GmbH", "Uferweg 3", "10115 Berlin", "Geschäftsführer: Erika Mustermann")
    document = Reply(pdf(stacked(72, 100, *lines)), headers={"Content-Type": "application/pdf"})
    crawl(serve({"/": home({"/recht.pdf": "Impressum"}), "/recht.pdf": document}).url)
    assert directors(store) == ERIKA


def test_an_error_on_one_site_costs_that_site_only(serve, crawl, monkeypatch):
    bad, good = serve(company()), serve(company("Wolkenbau"))
    monkeypatch.setattr("getess.crawl.walk.glance_at", lambda page: 1 / 0 if page.site == bad.site else glance_at(page))
    first, second = crawl(bad.url, good.url).inputs
    assert (first.reached, "internal error" in first.detail, second.outcome) == (False, True, "ok")


def test_a_repertory_is_followed_over_its_months_and_a_break(serve, crawl, store):
    def month(number):
        shows = ("Faust", "Woyzeck", "Medea") * (number not in (1, 2, 5))
        return programme(
            *shows, more=f'<p>{number}</p><a href="?m={number + 1}">Nächster Monat</a>', first=10 + 30 * number
        )

    crawl(serve({"/": home({"/plan?m=0": "Spielplan"})} | {f"/plan?m={n}": month(n) for n in range(6)}).url)
    assert len(store.view("events")) == 9


def test_items_that_differ_in_numbers_alone_are_all_fetched_and_a_spent_budget_is_told(serve, crawl):
    pages = {f"/e/{number}": page("Abend", f"{PROSE}<p>Eintritt {number} €</p>") for number in range(8)}
    shows = programme(*(f'<a href="{path}">Abend {path}</a>' for path in pages))
    server = serve(company() | pages | {"/": home({"/p": "Programm", "/impressum": "Impressum"}), "/p": shows})
    assert (crawl(server.url).inputs[0].detail, server.paths[4:]) == (None, list(pages))
    assert crawl(server.url, max_requests=7).inputs[0].detail.startswith("5 pages beyond --max-requests")
