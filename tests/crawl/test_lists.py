import io
import zipfile

import pytest

from getess.crawl import lists
from getess.crawl.lists import read_rows, row_of
from getess.crawl.rows import Row
from getess.errors import GetessError


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read(content):
        (tmp_path / "list.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_rows(["list.csv"])

    return read


def brief(rows):
    return [(row.urls[0] if row.urls else None, dict(row.columns)) for row in rows]


@pytest.mark.parametrize(
    ("text", "urls"),
    [
        ("a.example", "https://a.example/ https://www.a.example/ http://a.example/ http://www.a.example/"),
        ("WWW.A.example/X", "https://www.a.example/X https://a.example/X http://www.a.example/X http://a.example/X"),
        ("a.example:80", "http://a.example/ http://www.a.example/"),
        ("a.example:443", "https://a.example/ https://www.a.example/"),
        ("127.0.0.1:8080/x", "https://127.0.0.1:8080/x http://127.0.0.1:8080/x"),
        ("[::1]:8080", "https://[::1]:8080/ http://[::1]:8080/"),
        ("localhost", "https://localhost/ http://localhost/"),
        ("http://a.example/x?y=1#z", "http://a.example/x?y=1"),
        ("http://intranet", "http://intranet/"),
    ],
)
def test_a_bare_domain_is_tried_in_four_ways_and_a_url_as_written(text, urls):
    assert row_of(text) == Row(text, tuple(urls.split()))


@pytest.mark.parametrize(
    "text",
    [
        "<https://a.example/>",
        "a.example.",
        "(a.example),",
        "[a.example]",
        "„a.example“",
        "\u200ba.example\u00a0",
        "*.a.example",
        "//a.example",
        "HTTPS//a.example",
        "http://https://a.example",
        '=HYPERLINK("https://a.example/";"Adler")',
        "- [Adler](https://a.example/)",
        '<a href="https://a.example/">Adler</a>',
        "Adler#https://a.example/#",
    ],
)
def test_wrappers_are_taken_off(text):
    assert row_of(text).urls[0] == "https://a.example/"


def test_umlauts_and_brackets_in_an_address_are_kept():
    assert row_of("mu\u0308ller.example").urls[0] == "https://xn--mller-kva.example/"
    assert row_of("(https://a.example/Saal_(groß))").urls == ("https://a.example/Saal_(gro%C3%9F)",)


def test_a_password_is_not_kept():
    assert row_of("https://me:secret@a.example/") == Row("https://a.example/", ("https://a.example/",))


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "no address"),
        ("info@a.example", "e-mail"),
        ("ftp://a.example", "only http"),
        ("http://a.example:99999", "no valid URL"),
        ("a" * 3000, "more than 2000"),
        *((text, "no web address") for text in ("k.A.", "12.5", "my a.example", "a..example", "keine", "a.example:x")),
    ],
)
def test_what_is_no_address_has_a_fault(text, fault):
    row = row_of(text)
    assert (row.urls, fault in row.fault) == ((), True)


def test_a_plain_list_keeps_duplicates_and_faults_but_no_comments(read):
    rows = read("# Mine, all\n\na.example # first\nhttps://b.example/x,y;z\r\nnonsense\n-----\n#c.example\na.example")
    assert [(row.line, row.text, bool(row.urls)) for row in rows] == [
        (3, "a.example", True),
        (4, "https://b.example/x,y;z", True),
        (5, "nonsense", False),
        (8, "a.example", True),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", ";,\t|")
@pytest.mark.parametrize("top", ["", "sep=;\n", "Häuser, Stand Mai;;;\n;;;\n", "Websites\nQuelle:;c.example\n"])
def test_a_table_is_read_however_it_was_saved(read, encoding, delimiter, top):
    table = 'Name;E-Mail;Webseite;Pfad\n"Bär ""1""";info@a.example;a.example;/köln/\n\nOhne;b@b.example;;\n'
    first, second = read((top + table).replace(";", delimiter).replace("\n", "\r\n").encode(encoding))
    assert (first.text, first.path, first.list_name) == ("a.example", "/k%C3%B6ln/", "list.csv")
    assert first.columns == (("Name", 'Bär "1"'), ("E-Mail", "info@a.example"), ("Pfad", "/köln/"))
    assert (second.urls, second.fault, second.line) == ((), "the row has no address", first.line + 2)


A, B = "https://a.example/", "https://b.example/"


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("URL\na.example", [(A, {})]),
        ("URL;Name\n#N/A;Adler\n#TODO\nb.example;", [(None, {"Name": "Adler"}), (B, {})]),
        ("Domain;Website\na.example;\n;b.example", [(A, {}), (B, {})]),
        ("```csv\nURL\na.example\n```", [(A, {})]),
        (b"a.example;Caf\xe9", [(A, {"column 2": "Café"})]),
        ("Adler;;Ulm\nBär;b.example", [(None, {"column 1": "Adler", "column 3": "Ulm"}), (B, {"column 1": "Bär"})]),
        ("Adler;keine\nBär;b.example", [(None, {"column 1": "Adler"}), (B, {"column 1": "Bär"})]),
        ("Firma;\nBär;b.example", [(None, {"column 1": "Firma"}), (B, {"column 1": "Bär"})]),
        ("A;Link\nB;Link\nC;a.example", [(None, {"column 1": "A"}), (None, {"column 1": "B"}), (A, {"column 1": "C"})]),
        ("Name,Im Netz\nAdler,a.example", [(A, {"Name": "Adler"})]),
        (
            "Profil;Website\nb.example;a.example\nb.example;",
            [(A, {"Profil": "b.example"}), (None, {"Profil": "b.example"})],
        ),
        ("Site;Adresse\nNord;a.example", [(A, {"Site": "Nord"})]),
        ("url;Ort;Ort;\na.example;x;y;z;w", [(A, {"Ort": "x", "Ort (3)": "y", "column 4": "z", "column 5": "w"})]),
        ("# url,Ort\na.example,Ulm\n#b.example,Ulm", [(A, {"Ort": "Ulm"})]),
        ("#;URL\n#1;a.example", [(A, {"#": "#1"})]),
        ("URL;Ort\na.example;Ulm\n\ufeffURL;Ort\nb.example", [(A, {"Ort": "Ulm"}), (B, {})]),
        ('URL;Notiz\na.example;"eins\nzwei"\nb.example;', [(A, {"Notiz": "eins\nzwei"}), (B, {})]),
        ('URL;Name\na.example;"Adler\nb.example;"Bär"', [(A, {"Name": "Adler"}), (B, {"Name": "Bär"})]),
        ('URL;Name\na.example;"Adler\nb.example;12"', [(A, {"Name": "Adler"}), (B, {"Name": '12"'})]),
        ("https://a.example/,x\nhttps://b.example/,y", [(A, {"column 2": "x"}), (B, {"column 2": "y"})]),
        ("a.example, b.example", [(A, {}), (B, {})]),
        ("Name;URL\nAdler;a.example, b.example", [(A, {"Name": "Adler"}), (B, {"Name": "Adler"})]),
        ("1. a.example\nZum Bär: b.example\nmy a.example", [(A, {}), (B, {"remark": "Zum Bär"}), (None, {})]),
        ("| Name | URL |\n|---|---|\n| Adler | a.example |", [(A, {"Name": "Adler"})]),
    ],
)
def test_the_header_and_the_address_column_are_found(read, content, expected):
    assert brief(read(content)) == expected


def test_only_a_column_limits_a_site_to_a_path(read):
    cells = ["", "/", "n/a", "ulm", "/ulm/*", "https://a.example/ulm/", "/ulm/, /bonn/"]
    rows = read("url;path\n" + "".join(f"a.example/start/;{cell}\n" for cell in cells))
    assert [row.path for row in rows] == ["", "", "", "/ulm", "/ulm/", "/ulm/", ""]
    assert (rows[-1].urls, "is no path" in rows[-1].fault) == ((), True)


def test_a_file_wins_over_a_domain_but_a_folder_does_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"d.example")))
    (tmp_path / "a.example").write_text("b.example")
    (tmp_path / "c.example").mkdir()
    rows = read_rows(["a.example", "c.example", "-", "e.example/list.txt", "nonsense"])
    assert [(row.text, row.list_name, bool(row.urls)) for row in rows] == [
        ("b.example", "a.example", True),
        ("c.example", "", True),
        ("d.example", "-", True),
        ("e.example/list.txt", "", True),
        ("nonsense", "", False),
    ]


@pytest.mark.parametrize("name", ["liste.csv", "dir/list.txt", "dir/list", "./a.example", "C:\\list", "Liste.XLSX"])
def test_a_missing_file_is_not_taken_for_a_domain(name):
    with pytest.raises(GetessError, match="There is no file"):
        read_rows([name])


def test_what_is_no_list_is_refused_with_the_cause(read, monkeypatch):
    workbook = io.BytesIO()
    with zipfile.ZipFile(workbook, "w") as archive:
        archive.writestr("xl/workbook.xml", "")
    monkeypatch.setattr(lists, "MAX_LIST_BYTES", 5000)
    for content, cause in [
        (workbook.getvalue(), r"a workbook such as \.xlsx.*Save it as CSV"),
        (b"\x89PNG\0\0", "not a text file"),
        ("<!DOCTYPE html><p>a.example", "is HTML"),
        ("URL;Ort\n\n", "has no rows"),
        ("", "has no rows"),
        ("a.example" + ";x" * 1000, "more than 1000 columns"),
        ("a.example\n" * 501, "Split it"),
    ]:
        with pytest.raises(GetessError, match=cause):
            read(content)
    with pytest.raises(GetessError, match="is a folder"):
        read_rows(["."])


def test_decomposed_umlauts_are_composed_in_headers_and_cells(read):
    rows = read("URL;Spielsta\u0308tte\na.example;Alte Mu\u0308hle")
    assert brief(rows) == [("https://a.example/", {"Spielstätte": "Alte Mühle"})]
