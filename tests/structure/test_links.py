import pytest

from getess.structure.links import SiteLinks

ROOT = "https://beispiel.example"


@pytest.mark.parametrize(
    ("href", "url"),
    [
        ("preise.html", f"{ROOT}/de/preise.html"),
        ("../en/", f"{ROOT}/en/"),
        ("/lage.html#karte", f"{ROOT}/lage.html"),
        ("?seite=2&amp;a=b", f"{ROOT}/de/start.html?seite=2&a=b"),
        (" bilder\\haus.html ", f"{ROOT}/de/bilder/haus.html"),
        ("//anderes.example/", "https://anderes.example/"),
    ],
)
def test_links_are_resolved_against_the_page(document, href, url):
    assert [link.url for link in document(f'<a href="{href}">Mehr</a>', "de/start.html").links] == [url]


@pytest.mark.parametrize(
    ("base", "url"),
    [
        ('href="https://anderes.example/alt/"', "https://anderes.example/alt/preise.html"),
        ('href="/"', f"{ROOT}/preise.html"),
        ('target="haupt"', f"{ROOT}/de/preise.html"),
        ('href="http://[kaputt"', f"{ROOT}/de/preise.html"),
        ('href="about:blank"', f"{ROOT}/de/preise.html"),
    ],
)
def test_a_usable_base_is_honoured(document, base, url):
    page = document(f'<base {base}><a href="preise.html">Preise</a>', "de/start.html")
    assert [link.url for link in page.links] == [url]


@pytest.mark.parametrize("href", ["#oben", "javascript:void(0)", "mailto:a@beispiel.example", "http://[kaputt", ""])
def test_what_leads_to_no_page_is_no_link(document, href):
    assert document(f'<a href="{href}">Mehr</a>').links == ()


def test_a_link_points_at_its_text(document):
    page = document('<p>Zu den <a href="p.html"> <b>Preis</b>en </a>bitte</p>')
    assert [(link.text, page.text[link.start : link.end]) for link in page.links] == [("Preisen", "Preisen")]


def test_a_link_without_text_is_described_by_its_image_or_title(document):
    page = document('<a href="a"><img alt="Preise"></a><a href="b" title="Lage"></a><map><area href="c" alt="Team">')
    assert [link.text for link in page.links] == ["Preise", "Lage", "Team"]


@pytest.mark.parametrize(
    "html",
    [
        '<frameset><frame src="start.html"></frameset>',
        '<iframe src="start.html"></iframe>',
        '<meta http-equiv="Refresh" content="0; URL=\'start.html\'">',
    ],
)
def test_frames_and_refreshes_are_links_that_need_no_click(document, html):
    links = SiteLinks([document(html), document("<p>Haus", "start.html")])
    assert links.framed_by(0) == [1]


@pytest.mark.parametrize("saved", ["lage", "lage/", "lage.html", "lage/index.html", "lage.php"])
@pytest.mark.parametrize("href", ["/lage", "/lage/", "/lage.html", "/lage/index.html"])
def test_a_link_leads_to_whichever_spelling_exists(document, href, saved):
    links = SiteLinks([document(f'<a href="{href}">Lage</a>'), document("<p>See", saved)])
    assert list(links.graph.edges) == [(0, 1)]


@pytest.mark.parametrize(
    ("url", "page"),
    [
        ("http://WWW.beispiel.example/lage.html", 1),
        (f"{ROOT}/lage/", 2),
        (f"{ROOT}/index.html", 0),
        (f"{ROOT}/küche.html", 3),
        (f"{ROOT}/index.php?id=2", 4),
        (f"{ROOT}/index.php?id=3", None),
        ("https://anderes.example/lage.html", None),
    ],
)
def test_the_exact_page_wins_and_queries_and_hosts_tell_pages_apart(document, url, page):
    paths = ["", "lage.html", "lage/", "k%C3%BCche.html", "index.php?id=2"]
    assert SiteLinks([document("<p>Haus", path) for path in paths]).page(url) == page


def test_a_page_is_known_by_the_texts_of_other_pages_links_to_it(document):
    home = document('<a href="a.html">Impressum</a> <a href="a.html#x">Rechtliches</a>')
    links = SiteLinks([home, document('<a href="a.html">Nach oben</a>', "a.html")])
    assert links.texts_to(1) == {"Impressum", "Rechtliches"}
