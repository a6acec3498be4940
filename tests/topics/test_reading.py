import json
import plistlib
from datetime import UTC, datetime
from pathlib import Path

import pytest

from getess.errors import GetessError
from getess.gather.page import Page
from getess.topics.reading import read_examples, read_trees
from tests.pdfs import Text, pdf

A, B, C = "https://a.example/", "https://b.example/", "https://c.example/?x=1&y=2"
FILED = {"Bau": (A,), "Bau/Dach & Wand": (B, C)}
INNER = f"""<DT><H3 ADD_DATE="1">Bau</H3>
<DD>Eine Notiz
<DL><p>
  <DT><H3>Dach &amp; Wand</H3>
  <DL><p>
    <DT><A HREF="{B}#oben">B</A>
    <HR>
    <DT><A HREF="javascript:void(0)">Skript</A>
    <DT><A HREF="place:sort=8">Meistbesucht</A>
    <DT><A HREF="https://c.example/?x=1&amp;y=2">C</A>
  </DL><p>
  <DT><A HREF="{A}" ICON="data:image/png;base64,AAAA">A</A>
</DL><p>"""
HEAD = "<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<TITLE>Bookmarks</TITLE>\n<H1>Bookmarks</H1>\n"
SKOS = """@prefix : <https://themen.example/> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix dct: <http://purl.org/dc/terms/> . @prefix foaf: <http://xmlns.com/foaf/0.1/> .
"""


@pytest.fixture
def write(tmp_path):
    def files(contents):
        for name, content in contents.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / next(iter(contents)).partition("/")[0]

    return files


def filed(path):
    (tree,) = read_trees(path)
    return {topic.path: tuple(s.removeprefix(f"{path}/") for s in topic.sources) for topic in tree.topics}


@pytest.mark.parametrize(
    "body",
    [
        f"<DL><p>{INNER}</DL><p>",
        f'<DL><p><DT><H3 PERSONAL_TOOLBAR_FOLDER="true">Leiste</H3><DL><p>{INNER}</DL><p></DL><p>',
        f'<DL><p><DT><H3 UNFILED_BOOKMARKS_FOLDER="true">Weitere</H3><DL><p>{INNER}</DL><p></DL>',
        f'<DT><H3 FOLDED>Favoriten</H3><DL><p>{INNER}</DL><p><DT><H3 FOLDED id="com.apple.ReadingList">Leseliste</H3>'
        f'<DL><p><DT><A HREF="https://d.example/">D</A></DL><p>',
    ],
    ids=["plain", "Chrome", "Firefox", "Safari"],
)
def test_bookmark_folders_are_topics_but_the_browsers_own_are_not(write, body):
    assert filed(write({"marks.html": HEAD + body})) == FILED


def test_folders_beside_safaris_own_are_topics(write):
    body = f'<DT><H3 FOLDED>Favoriten</H3><DL><p></DL><p><DT><H3 FOLDED>Brot</H3><DL><p><DT><A HREF="{A}">A</A></DL><p>'
    assert filed(write({"marks.html": HEAD + body})) == {"Brot": (A,)}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_bookmarks_are_read_however_they_were_saved(write, encoding):
    declared = '<META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=UTF-8">'
    marks = f'{HEAD}{declared}<DL><DT><H3>Öfen/Herde</H3><DL><DT><A HREF="{A}">A</A></DL></DL>'.replace("\n", "\r\n")
    (tree,) = read_trees(write({"marks.html": marks.encode(encoding)}))
    assert (tree.name, tree.topics[0].path, tree.topics[0].label, tree.urls) == (
        "marks",
        "Öfen-Herde",
        "Öfen/Herde",
        [A],
    )


def test_a_cut_off_file_and_loose_bookmarks_are_warned_of(write):
    (tree,) = read_trees(write({"marks.html": f'{HEAD}<DL><DT><A HREF="{A}">A</A>{INNER}'}))
    assert ["cut off" in tree.warnings[0], "1 example outside any topic" in tree.warnings[1]] == [True, True]


def test_the_json_of_chrome_and_firefox(write):
    def bau(folder, name, url):
        return [{"type": folder, name: "Bau", "children": [
            {url: A}, {"type": "text/x-moz-place-separator"},
            {"type": folder, name: "Dach & Wand", "children": [{url: B}, {url: "place:x"}, {url: C}]},
        ]}]  # fmt: skip

    chrome = {"roots": {"bookmark_bar": {"name": "Leiste", "children": bau("folder", "name", "url")}}, "version": 1}
    places = [{"root": "toolbarFolder", "children": bau("text/x-moz-place-container", "title", "uri")}, {"root": "x"}]
    assert filed(write({"Bookmarks": json.dumps(chrome)})) == FILED
    assert filed(write({"b.json": json.dumps({"root": "placesRoot", "children": places})})) == FILED


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("b.html", "", "the file is empty"),
        ("b.html", HEAD + "<DL><p></DL>", "the tree is empty"),
        ("b.html", "<html><p>Eine Seite", "neither a bookmark file nor SKOS"),
        ("b.html", b"\x00\x01\x02\xff" * 9, "not a text file, and so no bookmark file"),
        ("b.html", HEAD + "<DL>" + "<DT><H3>x</H3><DL>" * 2000, "more than 32 levels"),
        ("b.jsonlz4", b"mozLz40\0abc", "browser's own database"),
        ("b.json", '{"roots": ', "b.json:1: this is not valid JSON"),
        ("b.json", '{"name": 1}', "holds no bookmarks"),
        ("t.ttl", SKOS, "holds no skos:Concept"),
        ("t.ttl", SKOS + ":a skos:broader", "not valid Turtle"),
        ("t.ttl", SKOS + ":a skos:broader :b . :b skos:broader :a .", "circle: a > b > a"),
        ("baum/lose.txt", "Ziegel", "the tree is empty"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_no_tree_is_refused_with_its_cause(write, name, content, message):
    with pytest.raises(GetessError, match=message):
        read_trees(write({name: content}))


def test_a_missing_tree_is_refused(tmp_path):
    with pytest.raises(GetessError, match="cannot be read: no such file"):
        read_trees(tmp_path / "nichts.html")


def test_a_folder_tree(write):
    path = write(
        {
            "baum/Bau/a.txt": "Ziegel",
            "baum/Bau/Dach/seite.html": "<p>Gaube",
            "baum/Bau/Dach/seite_files/werbung.html": "<p>Kauf",
            "baum/Bau/Dach/.DS_Store": "x",
            "baum/Bau/Dach/foto.jpg": b"\xff\xd8\xff\0",
            "baum/Bau/others/b.txt": "Honig",
            "baum/Netz/a.url": f"[InternetShortcut]\r\nURL={A}\r\n",
            "baum/Netz/b.webloc": plistlib.dumps({"URL": B}),
            "baum/Netz/liste.txt": f"# Adressen\n{C}\n\n{A}\n",
        }
    )
    (path / "Bau" / "kreis").symlink_to(path)
    assert filed(path) == {"Bau": ("Bau/a.txt",), "Bau/Dach": ("Bau/Dach/seite.html",), "Netz": (A, B, C)}
    (tree,) = read_trees(path, "Handwerk")
    assert (tree.name, tree.counter_sources) == ("Handwerk", (("Bau", f"{path}/Bau/others/b.txt"),))
    assert ["links to a folder above" in tree.warnings[0], "foto.jpg" in tree.warnings[1]] == [True, True]


def test_skos_with_its_ways_to_name_parents_and_examples(write):
    turtle = f"""{SKOS}
        :bau a skos:Concept ; skos:prefLabel "Building"@en, "Bau"@de ; skos:narrower :dach ; foaf:page <{A}> .
        :dach skos:prefLabel "Dach"@de ; skos:example <{B}>, "etwa Ziegel", "dach.txt" .
        :gaube skos:broader :bau, :dach ; skos:example <gaube.txt> .
        <{C}> dct:subject :dach ."""
    path = write({"t.ttl": turtle, "dach.txt": "Ziegel"})
    (tree,) = read_trees(path)
    assert {topic.path: topic.sources for topic in tree.topics} == {
        "Bau": (A,),
        "Bau/Dach": (f"{path.parent}/dach.txt", B, C),
        "Bau/Dach/gaube": (f"{path.parent}/gaube.txt",),
    }
    assert (tree.topics[0].iri, tree.warnings) == ("https://themen.example/bau", ())
    assert tree.topics[0].labels == (("de", "Bau"), ("en", "Building"))


def test_each_concept_scheme_is_a_tree_and_a_second_parent_is_named(write):
    turtle = f"""{SKOS} :eins skos:prefLabel "Berufe" ; skos:hasTopConcept :a, :b . :c skos:broader :a, :b .
        :d skos:topConceptOf :zwei ; skos:prefLabel "Lehre" . :e skos:topConceptOf :zwei ; skos:prefLabel "Lehre" ."""
    first, second = read_trees(write({"t.ttl": turtle}))
    assert (first.name, [topic.path for topic in first.topics]) == ("Berufe", ["a", "a/c", "b"])
    assert (second.name, [topic.path for topic in second.topics]) == ("zwei", ["Lehre (d)", "Lehre (e)"])
    assert 'filed under "a", and not under "b"' in first.warnings[0]


def test_examples_are_html_pdf_text_or_fetched_and_the_unreadable_are_named(write):
    prose = "Der Dachdecker legt die Ziegel auf die Lattung. " * 3
    path = write(
        {
            "baum/Dach/a.html": f"<title>Dächer</title><nav><a href=/>Start</a></nav><p>{prose}<footer>Impressum",
            "baum/Dach/b.pdf": pdf([Text(72, 72, "Schiefer und Gaube")]),
            "baum/Dach/c.txt": "Größe < Höhe\r\nund <b".encode("utf-16"),
            "baum/Dach/d.txt": "",
            "baum/Dach/e.txt": "und die 12",
            "baum/Dach/f.txt": f"{A}\n{B}",
        }
    )
    pages = {A: Page("a.example", A, "Traufe à la".encode("cp1252"), datetime.now(UTC), "text/plain"), B: "status 404"}
    examples, warnings = read_examples(read_trees(path)[0], pages)
    texts = [f"Dächer\n{prose.strip()}", "Schiefer und Gaube", "Größe < Höhe\nund <b", "Traufe à la"]
    assert [example.text for example in examples] == texts
    causes = [warning.partition('left out as an example of "Dach": ')[2] for warning in warnings]
    assert causes == ["empty", "it has no words to learn from", "status 404"]


def test_the_skos_of_the_manual(write):
    manual = (Path(__file__).resolve().parents[2] / "docs" / "topics.md").read_text("utf-8")
    (tree,) = read_trees(write({"crafts.ttl": manual.partition("```turtle\n")[2].partition("```")[0]}))
    assert (tree.name, [(one.path, len(one.sources)) for one in tree.topics]) == (
        "Crafts",
        [("Bau", 0), ("Bau/Dächer", 3)],
    )
