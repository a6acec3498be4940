import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress

import pytest

from getess import Store
from tests.store.programmes import event, programme
from tests.store.samples import stored

HOTEL = """<html lang="de"><title>Hotel Möwe</title><body><h1>Hotel Möwe</h1>
<p>Willkommen in unserem Hotel. Alle Zimmer haben WLAN.</p>
<p>Hotel Möwe<br>Uferweg 3<br>18055 Rostock<br>Tel. 0381 123456</p></body></html>""".encode()
NAMES = "SELECT ?name { [] a schema:Hotel ; schema:name ?name }"
COMMAND = [sys.executable, "-m", "getess"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals, terminals or odd file names")


@pytest.fixture
def getess(command, tmp_path):
    """Runs the command in a folder that holds hotel.html."""
    (tmp_path / "hotel.html").write_bytes(HOTEL)
    return command


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cli")
    (folder / "index.html").write_bytes(HOTEL)
    Store(folder / "store", create=True).extract(folder / "index.html", base_url="https://moewe.example/")
    return folder / "store"


def test_without_a_store_the_result_is_printed(getess):
    run = getess("extract", "hotel.html")
    assert run.status == 0
    assert 'Hotel "Hotel Möwe"' in run.out
    assert len(run.err) == 1 and run.err[0].startswith("Read 1 page of 1 site, found ")


def test_extract_then_export(getess):
    assert getess("extract", "hotel.html", "--store", "kb", "--base-url", "moewe.example").out == ""
    run = getess("export", "--store", "kb", "--view", "lodgings", "--format", "jsonl", "--site", "www.moewe.example")
    assert [(row["site"], row["name"]) for row in run.rows()] == [("moewe.example", "Hotel Möwe")]


def test_with_a_store_a_view_shows_the_sites_of_this_run(getess):
    getess("extract", "hotel.html", "--store", "kb", "--base-url", "a.example")
    run = getess("extract", "hotel.html", "--store", "kb", "--view", "pages", "--format", "jsonl")
    assert [row["site"] for row in run.rows()] == ["hotel.html"]


def test_extracting_files_opens_no_connection(getess, tmp_path, monkeypatch):
    (tmp_path / "a.example").mkdir()
    (tmp_path / "a.example/index.html").write_bytes(HOTEL)
    attempts = []
    monkeypatch.setattr(socket, "getaddrinfo", lambda *arguments, **_: attempts.append(arguments))
    monkeypatch.setattr(socket.socket, "connect", lambda *arguments: attempts.append(arguments))
    assert (getess("extract", "a.example").status, attempts) == (0, [])


def test_each_bad_page_gets_one_line_and_the_others_go_on(getess, tmp_path):
    (tmp_path / "site").mkdir()
    pages = {"a": b"", "b": bytes(range(256)), "c": HOTEL[:100] + b"<a href=", "d": HOTEL, "e": HOTEL[:100]}
    for name, body in pages.items():
        (tmp_path / f"site/{name}.html").write_bytes(body)
    run = getess("extract", "site", "--store", "kb")
    assert run.status == 0
    assert run.err[:-1] == [
        "site/a.html: empty",
        "site/b.html: binary data, not HTML",
        "site/c.html: truncated: it ends inside a tag",
        "site/e.html: may be truncated: it stops in the middle of its text; read as it stands",
    ]
    assert run.err[-1].startswith("Read 2 pages of 1 site") and run.err[-1].endswith("refused 3 pages.")


@pytest.mark.parametrize("source", ["missing.html", "empty.html", "https://a.example/"])
def test_a_source_that_cannot_be_read_fails_the_run_but_not_the_other_sources(getess, tmp_path, source):
    (tmp_path / "empty.html").touch()
    run = getess("extract", source, "hotel.html")
    assert (run.status, "Hotel Möwe" in run.out) == (1, True)
    assert run.err[0].startswith(f"{source}: ") and run.err[1].endswith("could not read 1 source.")


@posix_only
def test_a_files_name_never_reaches_the_terminal_as_an_escape(getess, tmp_path):
    name = "a\x1b[2J\n\x9b.html"
    (tmp_path / name).touch()
    assert getess("extract", name).err[0] == r"a\x1b[2J\n\x9b.html: empty"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--ignore", "div["], "not a CSS selector"),
        (["--format", "jsonl"], "needs a view"),
        (["--view", "lodgins"], "lodgings"),
        (["--as-of", "yesterday"], "not a date"),
    ],
)
def test_a_wrong_option_is_explained_before_a_store_is_made(getess, tmp_path, options, message):
    run = getess("extract", "hotel.html", "--store", "kb", *options)
    assert (run.status, message in run.err[-1], (tmp_path / "kb").exists()) == (2, True, False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_query_file_may_come_from_any_editor(getess, tmp_path, store, encoding):
    (tmp_path / "q.rq").write_text('# Häuser\nASK { [] schema:name "Hotel Möwe" }\n', encoding, newline="\r\n")
    assert getess("query", "q.rq", "--store", store).out == "true\n"


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("missing.rq", "neither a file nor a query"),
        ("SELECT ?x { ?x" + " " * 300, "Syntax error"),
        ("DROP ALL {", "update"),
    ],
)
def test_a_bad_query_is_explained(getess, store, query, message):
    run = getess("query", query, "--store", store)
    assert (run.status, message in run.err[0]) == (1, True)


def test_a_missing_store_is_explained_and_not_made(getess, tmp_path):
    run = getess("export", "--store", "kb")
    assert (run.status, "no store" in run.err[0], (tmp_path / "kb").exists()) == (1, True, False)


def test_the_version_is_shown(getess):
    assert getess("--version").out.startswith("getess 0.")


def test_output_is_utf_8_whatever_the_locale(store):
    environment = os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    assert "Möwe".encode() in subprocess.check_output([*COMMAND, "query", NAMES, "--store", store], env=environment)


@pytest.mark.parametrize("arguments", [["extract", "--help"], ["query", NAMES], ["export"]])
def test_only_extract_loads_the_language_libraries(store, arguments):
    command = [sys.executable, "-X", "importtime", "-m", "getess", *arguments, "--store", store]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip().partition(".")[0] for line in imports.splitlines()}
    heavy = {"spacy", "simplemma", "wordfreq", "Stemmer", "phonenumbers", "sklearn", "scipy", "numpy", "distributed"}
    assert "getess" in loaded and not loaded & heavy


@posix_only
@pytest.mark.parametrize("format", ["text", "turtle", "xml"])
def test_a_closed_pipe_ends_the_command_quietly(store, format):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [*COMMAND, "export", "--store", store, "--format", format], stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@posix_only
def test_ctrl_c_ends_the_command_without_a_traceback(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    process = subprocess.Popen(
        [*COMMAND, "extract", tmp_path / "pipe"],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # Background jobs inherit it as ignored.
    )
    with (tmp_path / "pipe").open("wb"):  # Opens once the command is reading.
        process.send_signal(signal.SIGINT)
    assert (process.communicate()[1], process.returncode) == (b"Interrupted.\n", 130)


@posix_only
def test_a_terminal_gets_a_progress_bar(tmp_path):
    screen, terminal = os.openpty()
    environment = os.environ | {"TERM": "xterm"}
    subprocess.run([*COMMAND, "extract", "missing"], stderr=terminal, cwd=tmp_path, env=environment, check=False)
    os.close(terminal)
    shown = b""
    with suppress(OSError):  # Linux ends a terminal's output with an error.
        while block := os.read(screen, 4096):
            shown += block
    os.close(screen)
    assert b"Reading pages" in shown and b"missing: no such file" in shown


@pytest.fixture
def events(tmp_path):
    stored(programme(event("Lesung", "2024-07-05"), event("Disko", "2024-07-06")), path=tmp_path / "events")
    return tmp_path / "events"


def test_from_and_until_limit_a_view(getess, events):
    run = getess("export", "--store", events, "--view", "events", "--format", "jsonl", "--until", "2024-07-05")
    assert [row["title"] for row in run.rows()] == ["Lesung"]
    assert [row["title"] for row in Store(events).view("events", from_date="2024-07-06")] == ["Disko"]


def test_a_calendar_needs_no_view(getess, events):
    run = getess("export", "--store", events, "--format", "ics", "--from", "2024-07-06")
    assert [line for line in run.out.split() if line.startswith("SUMMARY")] == ["SUMMARY:Disko"]
    assert getess("extract", "hotel.html", "--format", "ics", "--from", "2024-07-06").out.startswith("BEGIN:VCALENDAR")


def test_a_query_can_be_a_calendar(getess, events):
    query = "SELECT ?title ?date { [] schema:name ?title ; schema:startDate ?date }"
    assert getess("query", query, "--store", events, "--format", "ics").out.count("BEGIN:VEVENT") == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--from 2024-07-05", "add --view"),
        ("--view lodgings --until 2024-07-05", 'no column "date"'),
        ("--view events --from 5.7.2024", "is not a date"),
        ("--view lodgings --format ics", "needs a column ?date"),
        ("--names missing.txt", "cannot be read"),
        ("--add-names", "--names"),
    ],
)
def test_dates_calendars_and_names_are_checked_before_a_page_is_read(getess, tmp_path, options, message):
    run = getess("extract", "hotel.html", "--store", "kb", *options.split())
    assert (run.status, run.out) == (2, "")
    assert message in run.err[-1]
    assert not (tmp_path / "kb").exists()
