import pytest

from getess.structure.document import EMPHASISED_LINE, LABEL_LINE


def test_blocks_and_breaks_begin_lines(lines):
    html = "<h1>Haus</h1>lose<p>eins<br>zwei<br><br></p><ul><li>a<li>b</ul><hr><table><tr><td>c<td>d</table>"
    assert lines(html) == ["Haus", "lose", "eins", "zwei", "a", "b", "c", "d"]


def test_white_space_collapses_and_empty_lines_vanish(lines):
    assert lines("<p>  Haus \n\t am&nbsp;&nbsp;See </p><p>&nbsp;</p><div> </div>") == ["Haus am See"]


@pytest.mark.parametrize("html", ["<pre>eins\nzwei</pre>", '<div style="white-space: pre-line">eins\r\nzwei</div>'])
def test_preformatted_text_keeps_its_lines(lines, html):
    assert lines(html) == ["eins", "zwei"]


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<font size=6>D</font>oppel<b>zimmer</b>", "Doppelzimmer"),
        ('<span class="dropcap">U</span><span>nser</span> Haus', "Unser Haus"),
        ("Doppel<wbr>zim&shy;mer<!-- neu -->preis", "Doppelzimmerpreis"),
        ("<span>030 12</span><span>3456</span>", "030 123456"),
        ("<b>49</b>,<small>50</small> €", "49,50 €"),
        ("info<span>@</span>beispiel<i>.</i>example", "info@beispiel.example"),
        ("<span>info</span><span>24</span>@beispiel.example", "info24@beispiel.example"),
    ],
)
def test_inline_tags_never_split_a_word_or_a_value(lines, html, text):
    assert lines(f"<p>{html}</p>") == [text]


def test_neighbouring_boxes_are_set_apart_where_a_word_plainly_begins(lines):
    assert lines("<p><span>Sauna</span><span>Garten</span></p>") == ["Sauna Garten"]


def test_an_inline_element_shown_as_a_block_has_its_own_line(lines):
    assert lines('<p><span style="display:block">Seeweg 1</span>12345 Musterau</p>') == ["Seeweg 1", "12345 Musterau"]


def test_what_a_browser_does_not_show_as_text_is_left_out(lines):
    html = """<meta name="keywords" content="Golf"><style>p {}</style><p>Haus<script>var a</script></p>
        <svg><text>Logo</text></svg><template>Vorlage</template><select><option>Herr</select><textarea>Text</textarea>"""
    assert lines(html) == ["Haus"]


def test_hidden_blocks_are_read_because_they_are_tabs(lines):
    assert lines('<div style="display:none">Preise</div>') == ["Preise"]


def test_unseen_characters_go_and_accents_are_composed(lines):
    assert lines("<p>Gru\u0308\u200bße\x07 \ue901aus Ko\u0308ln\u202e</p>") == ["Grüße aus Köln"]


def test_the_text_is_the_title_and_the_lines_and_offsets_count_code_points(document):
    page = document("<title> Haus\n🌊 </title><p>📞 eins</p><p>zwei</p>")
    assert page.text == "Haus 🌊\n📞 eins\nzwei"
    assert [(line.start, line.end) for line in page.lines] == [(0, 6), (7, 13), (14, 18)]
    assert page.line_at(14).text == "zwei"


def test_the_title_of_a_drawing_is_not_the_pages(document):
    assert document("<svg><title>Logo</title></svg><p>Haus</p>").title == ""


def test_headings_have_levels_and_bold_lines_and_labels_serve_as_headings(document):
    page = document("<h2>Zimmer</h2><p><b>Oben</b>:</p><p>Ausstattung:</p><p><b>Ein</b> Bett</p><p><b>49,-</b></p>")
    assert [line.level for line in page.lines[1:]] == [2, EMPHASISED_LINE, LABEL_LINE, 0, 0]


def above(page, text):
    line = next(line for line in page.lines if line.text == text)
    return [heading.text for heading in page.headings(line)]


def test_a_section_ends_at_the_next_heading_of_its_rank(document):
    page = document("<h1>Haus</h1><h2>Zimmer</h2><h3>Oben</h3><p>Balkon</p><h2>Lage</h2><p>See</p>")
    assert above(page, "Balkon") == ["Oben", "Zimmer", "Haus"]
    assert above(page, "See") == ["Lage", "Haus"]


def test_a_small_heading_heads_only_its_box(document):
    page = document("<h1>Haus</h1><div><h3>Wetter</h3><p>Sonne</p></div><p>Balkon</p>")
    assert above(page, "Sonne") == ["Wetter", "Haus"]
    assert above(page, "Balkon") == ["Haus"]


def test_the_footer_stands_under_no_heading_of_the_content(document):
    assert above(document("<h1>Umgebung</h1><p>See</p><footer>Seeweg 1</footer>"), "Seeweg 1") == []


@pytest.mark.parametrize(
    "markup",
    ["<b>Sauna</b>", "<em>Sauna</em>", "<font size=5>Sauna</font>", '<span style="font-weight: 700">Sauna</span>'],
)
def test_emphasis_points_at_its_words(document, markup):
    page = document(f"<title>Haus</title><p>Mit {markup} und <font size=2>Garten</font></p>")
    assert [page.text[start:end] for start, end in page.emphasis] == ["Sauna"]


def test_cells_know_their_place_despite_spans(document):
    page = document("<table><tr><td rowspan=2>a<td colspan=2>b<td>c<tr><td>d<td colspan=x>e</table>")
    places = {line.text: (line.cell.row, line.cell.column) for line in page.lines[1:]}
    assert places == {"a": (0, 0), "b": (0, 1), "c": (0, 3), "d": (1, 1), "e": (1, 2)}


def test_a_nested_table_does_not_shift_the_outer_one(document):
    page = document("<table><tr><td><table><tr><td>a<tr><td>b</table><td>c</table>")
    places = {line.text: (line.cell.table, line.cell.row, line.cell.column) for line in page.lines[1:]}
    assert places == {"a": (1, 0, 0), "b": (1, 1, 0), "c": (0, 0, 1)}


@pytest.mark.parametrize(
    ("ignore", "kept"),
    [
        (["#partner"], ["Haus", "Anzeige"]),
        ([".werbung", "aside"], ["Haus"]),
        (["aside, aside p"], ["Haus", "Anzeige"]),
        (["#fehlt"], ["Haus", "Golf", "Anzeige"]),
        (["body"], []),
        (["html"], []),
    ],
)
def test_ignored_parts_are_left_out(lines, ignore, kept):
    html = '<p>Haus</p><aside id="partner"><p>Golf</p></aside><p class="werbung">Anzeige</p>'
    assert lines(html, ignore=ignore) == kept


def test_an_ignored_part_gives_neither_links_nor_markup(document):
    page = document('<p>Haus</p><aside itemscope><a href="golf.html">Golf</a></aside>', ignore=["aside"])
    assert (page.links, page.items) == ((), ())


def test_a_pile_of_accents_on_one_letter_is_cut_short(lines):
    (line,) = lines("<p>x" + "\u0308\u0323" * 5000 + " " + "★" * 50)
    assert len(line.split()[0]) < 40 and line.endswith(" " + "★" * 50)
