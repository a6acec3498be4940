import pytest

from getess.structure.document import Zone
from getess.structure.template import find_template


@pytest.fixture
def outline(document):
    def of(html):
        page = document(html)
        return [(line.text, [block.tag for block in page.ancestors(line)][:-2]) for line in page.lines[1:]]

    return of


@pytest.mark.parametrize(
    "html",
    [
        "<ul><li>A<br>B</li></ul><div>C</div>",
        '<div id="page"><div class="wrapper"><ul><li>A<br>B</li></ul><div>C</div></div></div>',
        "<div> <!-- x --> <ul><li><div><div>A<br>B</div></div></li></ul> </div><div><div><div>C</div></div></div>",
        '<ul><li> <div align="left" style="color: red">A<br>B</div> </li></ul><div>C</div>',
    ],
)
def test_boxes_that_only_wrap_are_no_blocks(outline, html):
    assert outline(html) == [("A", ["li", "ul"]), ("B", ["li", "ul"]), ("C", ["div"])]


@pytest.mark.parametrize("attributes", ['class="show"', 'id="footer"', 'role="navigation"', 'style="font-weight:bold"'])
def test_a_box_that_says_something_is_a_block(outline, attributes):
    assert outline(f"<div {attributes}><p>A</p></div><p>B</p>")[0] == ("A", ["p", "div"])


def test_a_box_that_groups_blocks_or_ends_a_line_is_a_block(outline):
    assert outline("<div><p>A</p><p>B</p></div><section>C<div>D</div></section>") == [
        ("A", ["p", "div"]),
        ("B", ["p", "div"]),
        ("C", ["section"]),
        ("D", ["div", "section"]),
    ]


def test_a_cell_with_one_box_is_set_like_a_cell_with_two(document):
    page = document("<table><tr><td><div>A</div><tr><td><div>B</div><div>C</div></table>")
    assert len({page.blocks[line.block].path for line in page.lines[1:]}) == 1


def test_links_that_dial_are_no_menu(document):
    page = document("".join(f'<p><a href="tel:0302312510{n}">030 23125-10{n}</a></p>' for n in range(4)))
    assert {line.zone for line in page.lines[1:]} == {Zone.MAIN}


def test_an_original_keeps_what_another_page_repeats_from_its_content(document):
    shared = "<p>Rufen Sie uns an oder schreiben Sie uns, wir antworten noch am selben Tag.</p>"
    pages = [document(f"<h1>{title}</h1>{shared}<p>{title}</p><footer>Fuß</footer>") for title in ("Start", "Kontakt")]
    assert find_template(pages, originals={1}) == [{2, 4}, {4}]
