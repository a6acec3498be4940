import pytest

from getess.structure.document import Zone
from getess.structure.template import find_template

CONTENT = "<p>Unser Haus liegt ruhig am Waldrand, nur wenige Schritte vom See entfernt.</p>"


@pytest.mark.parametrize(
    ("html", "zone"),
    [
        ("<nav><p>Text</p></nav>", Zone.NAVIGATION),
        ('<div role="navigation">Text</div>', Zone.NAVIGATION),
        ('<ul class="main-menu"><li>Text</ul>', Zone.NAVIGATION),
        ('<div id="breadcrumbs">Text</div>', Zone.NAVIGATION),
        ("<footer>Text</footer>", Zone.FOOTER),
        ('<div class="site-footer">Text</div>', Zone.FOOTER),
        ('<div id="cookie-notice">Text</div>', Zone.BANNER),
        ('<div class="CookieConsent"><footer>Text</footer></div>', Zone.BANNER),
        ("<button>Text</button>", Zone.CONTROL),
        ("<blockquote>Text</blockquote>", Zone.QUOTATION),
        ('<div class="testimonial">Text</div>', Zone.QUOTATION),
        ('<div class="preview navy">Text</div>', Zone.MAIN),
        ('<div class="menu">Text</div>', Zone.MAIN),
    ],
)
def test_tags_roles_and_class_names_give_zones(document, html, zone):
    assert [line.zone for line in document(CONTENT + html).lines] == [Zone.TITLE, Zone.MAIN, zone]


@pytest.mark.parametrize("wrapper", ['<body class="cookie-notice-shown">', '<div class="has-navbar">', "<blockquote>"])
def test_a_wrapper_around_the_whole_page_is_no_zone(document, wrapper):
    assert document(wrapper + CONTENT).lines[1].zone is Zone.MAIN


@pytest.mark.parametrize(("count", "zone"), [(3, Zone.MAIN), (4, Zone.NAVIGATION)])
def test_a_run_of_short_links_is_a_menu(document, count, zone):
    links = "".join(f'<a href="{number}.html">Seite {number}</a><br>' for number in range(count))
    assert [line.zone for line in document(links + CONTENT).lines[1:]] == [zone] * count + [Zone.MAIN]


def test_a_paragraph_in_quotation_marks_is_a_quotation_but_a_quoted_name_is_not(document):
    page = document(
        "<p>„Wir haben uns sehr wohl gefühlt und kommen im nächsten Jahr gerne wieder.“</p>"
        "<p>„Haus Abendrot“ liegt ruhig am Waldrand, nur wenige Schritte vom See entfernt.</p>"
    )
    assert [line.zone for line in page.lines[1:]] == [Zone.QUOTATION, Zone.MAIN]


@pytest.fixture
def template(document):
    def find(*pages):
        documents = [document(html) for html in pages]
        found = zip(documents, find_template(documents), strict=True)
        return [[page.lines[index].text for index in sorted(indexes)] for page, indexes in found]

    return find


def test_blocks_that_the_pages_repeat_are_the_template(template):
    pages = [f"<div>Haus Abendrot</div><p>{text}</p><div>Seeweg 1</div>" for text in ("Start", "Zimmer", "Lage")]
    assert template(*pages) == [["Haus Abendrot", "Seeweg 1"]] * 3


def test_a_single_page_has_no_template(template):
    assert template("<p>Seeweg 1</p><p>Haus</p><p>Seeweg 1</p>") == [[]]


def test_a_block_on_a_minority_of_pages_is_content(template):
    assert template(CONTENT, CONTENT, "<p>a</p>", "<p>b</p>", "<p>c</p>") == [[]] * 5


def test_a_short_line_repeated_amid_content_is_coincidence(template):
    assert template("<p>Oben<p>Balkon<p>49 €</p>", "<p>Unten<p>Balkon<p>59 €</p>") == [[], []]


def test_the_same_words_in_another_place_are_content(template):
    footer = "<footer>Seeweg 1</footer>"
    assert template(f"<p>Seeweg 1</p>{footer}", f"<p>Lage</p>{footer}") == [["Seeweg 1"], ["Seeweg 1"]]


def test_an_address_that_stands_only_in_the_template_is_kept(read):
    footer = "<div>Hotel Abendrot, Seeweg 1, 12345 Musterau</div>"
    site = read(
        {
            "index.html": f"<title>Hotel Abendrot</title><h1>Hotel Abendrot</h1><p>Mit Sauna.</p>{footer}",
            "zimmer.html": f"<title>Zimmer</title><p>Doppelzimmer 80 € pro Nacht</p>{footer}",
        }
    )
    assert site.one("lodgings", "street", "city") == {"street": "Seeweg 1", "city": "Musterau"}
