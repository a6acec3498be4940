import gc
import re
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import getess
from getess import GetessError
from getess.store.embedded import EmbeddedStore
from getess.store.remote.address import DEFAULT_GRAPH
from tests.store.samples import firm, hotel, stored, update
from tests.web import Reply

HOTEL = "https://getess.example/id/moewe.example/hotel"
NASTY = [
    '" . } } ; DROP ALL ; INSERT DATA { GRAPH <urn:x:g> { <urn:a> <urn:b> "',
    r"\u0022 . } } ; DROP ALL #",
    r"\\u0022 \\\U00000022 C:\users\Ute \u12 \n",
    "one\n# two\nSELECT {?three}\t''' \"\"\" \u2028 😀 %41+&= \\",
    "<https://getess.example/id/moewe.example> .",
]


def names(url, **options):
    return {row["site"]: row["name"] for row in getess.Store(url, **options).view("lodgings")}


def refusing(proxy, name):
    """As a service does whose limit the site is too large for."""
    return lambda call: Reply("", 413) if name in call.text.partition("INSERT DATA")[2] else proxy.forward(call)


@pytest.mark.parametrize("graph", [None, "urn:x:target", "default"])
def test_only_its_own_triples_are_replaced_and_forgotten(service, write, tmp_path, graph):
    theirs = f'<{HOTEL}> <https://schema.org/name> "Theirs" ; <urn:x:stars> 3 . <urn:x:a> <urn:x:likes> <{HOTEL}> .'
    theirs += '<urn:x:b> <https://getess.example/core#site> "moewe.example" .'
    graphs = "".join(f"GRAPH <{name}> {{ {theirs} }}" for name in (DEFAULT_GRAPH, "urn:x:target", "urn:x:other"))
    service.update(f"INSERT DATA {{ {theirs} {graphs} }}")
    foreign = service.quads()

    write(service.url, hotel(), hotel("b.example"), graph=graph)
    write(service.url, new := hotel(name="Hotel Sturm"), graph=graph)
    target = {None: DEFAULT_GRAPH, "default": ""}.get(graph, graph)
    assert (HOTEL, "https://schema.org/name", "Hotel Sturm", target) in service.quads() > foreign
    assert not any("Hotel Möwe" in quad and "moewe" in quad[0] for quad in service.quads())
    assert getess.Store(service.url, graph=graph).site("moewe.example") == stored(new).site("moewe.example")

    getess.Store(service.url, graph=graph, local_store=tmp_path / "here").forget("moewe.example", "b.example")
    assert service.quads() > foreign
    assert [quad for quad in service.quads() - foreign if not quad[3].endswith("/getess/catalogue")] == []
    assert "moewe" not in str(service.quads() - foreign)
    assert not any(b"moewe" in path.read_bytes() for path in (tmp_path / "here").rglob("*") if path.is_file())


def test_two_graphs_are_two_stores_even_for_one_site(service, write):
    write(service.url, hotel(name="One"))
    before = service.quads()
    write(service.url, hotel(name="Two"), graph="urn:x:two", machine="two")
    assert service.quads() > before
    assert (names(service.url), names(service.url, graph="urn:x:two")) == (
        {"moewe.example": "One"},
        {"moewe.example": "Two"},
    )
    getess.Store(service.url, graph="urn:x:two").forget("moewe.example")
    assert service.quads() > before


@pytest.mark.parametrize("graph", [None, "urn:x:target"])
@pytest.mark.parametrize("unescapes_first", [False, True])
def test_page_text_stays_text(proxy, write, graph, unescapes_first):
    def as_the_standard_says(call):
        """Oxigraph reads these escapes only within strings."""
        if call.is_update:
            escape = r"\\u([0-9A-Fa-f]{4})|\\U([0-9A-Fa-f]{8})"
            call.body = re.sub(escape, lambda found: chr(int(found[1] or found[2], 16)), call.text).encode()
        return proxy.forward(call)

    proxy.meddle = as_the_standard_says if unescapes_first else proxy.forward
    site = firm("a.example", *(("schema:name", text) for text in NASTY))
    site = replace(site, name="/tmp/a b>{\\u0022", pages=(replace(site.pages[0], text="\n".join(NASTY)),))
    write(proxy.url, site, graph=graph)
    assert getess.Store(proxy.url, graph=graph).site(site.name) == stored(site).site(site.name)


def test_each_site_is_one_request_and_sending_it_twice_is_harmless(proxy, service, write):
    write(proxy.url, hotel(), hotel("b.example"))
    once, updates = service.quads(), [call for call in proxy.calls if call.is_update]
    assert [("moewe" in call.text, "b.example" in call.text) for call in updates] == [(0, 0), (0, 1), (1, 0)]
    for call in updates:
        service.update(call.text)
    assert service.quads() == once


@pytest.mark.parametrize("arrives", [False, True])
def test_after_a_lost_connection_the_next_write_completes_it(proxy, service, write, tmp_path, caplog, arrives):
    def lose(call):
        if call.is_update and "moewe" in call.text:
            return proxy.forward(call) and None if arrives else None
        return proxy.forward(call)

    write(proxy.url, hotel(name="Old"))
    proxy.meddle = lose
    with pytest.raises(GetessError, match=r"cannot be reached.*\nChanges to 3 sites wait in"):
        write(proxy.url, hotel("a.example"), hotel(name="New"), hotel("z.example"))
    found = names(service.url, local_store=tmp_path / "here")
    assert found == {"a.example": "Hotel Möwe", "moewe.example": "New" if arrives else "Old"}
    assert caplog.text.count("still lacks changes to 3 sites") == 1
    getess.Store(service.url, local_store=tmp_path / "here").hold()
    assert names(service.url) == {"a.example": "Hotel Möwe", "moewe.example": "New", "z.example": "Hotel Möwe"}


def test_after_kill_9_each_site_is_whole_or_absent_and_the_next_write_completes_it(proxy, service, tmp_path):
    script = (
        "import sys; from getess.api import open_store; from tests.store.samples import hotel, update\n"
        "open_store(sys.argv[1], create=True).write([update(hotel(f'{n}.example')) for n in 'abc'], ())"
    )

    def kill(call):
        if call.is_update and "b.example" in call.text:
            return writer.kill()
        return proxy.forward(call)

    proxy.meddle = kill
    writer = subprocess.Popen([sys.executable, "-c", script, proxy.url], cwd=Path(__file__).parents[2])
    assert writer.wait() == -signal.SIGKILL
    store = getess.Store(service.url)
    assert store.site_names() == ["a.example"] and "b.example" not in str(service.quads())
    store.hold()  # By another URL, and yet with the same folder.
    whole = stored(*(hotel(f"{n}.example") for n in "abc"))
    assert list(map(store.site, store.site_names())) == list(map(whole.site, whole.site_names()))
    assert len(list((tmp_path / "data/getess/stores").iterdir())) == 1


def test_a_write_that_the_outbox_missed_is_sent_with_the_next(proxy, write, tmp_path):
    write(proxy.url, hotel(), hotel("b.example"), hotel("same.example"))
    EmbeddedStore(tmp_path / "here").write([update(hotel(name="New"))], (), removed=["b.example"])
    proxy.calls.clear()
    write(proxy.url)
    assert names(proxy.url) == {"moewe.example": "New", "same.example": "Hotel Möwe"}
    assert sum(call.is_update for call in proxy.calls) == 2


def test_a_site_that_is_too_large_holds_up_no_other(proxy, write, command, tmp_path, caplog):
    proxy.meddle = refusing(proxy, "b.example")
    write(proxy.url, *(hotel(f"{n}.example") for n in "abc"))
    assert list(names(proxy.url)) == ["a.example", "c.example"]
    assert re.search(r"b\.example: not stored yet.* 413\. The request is larger", caplog.text)
    arguments = "hold", "--store", proxy.url, "--local-store", tmp_path / "here"
    run = command(*arguments)
    assert run.status == 1 and "did not take 1 site, such as b.example" in run.err[-1]
    proxy.meddle = proxy.forward
    assert command(*arguments).status == 0 and len(names(proxy.url)) == 3


def test_refused_sites_that_wait_together_stop_no_later_write(proxy, write, tmp_path, request):
    gc.disable()  # Old snapshots must go without its help.
    request.addfinalizer(gc.enable)
    proxy.meddle = refusing(proxy, "large-")
    for number in range(3):
        write(proxy.url, hotel(f"large-{number}.example"))
    write(proxy.url, hotel())
    assert list(names(proxy.url)) == ["moewe.example"]
    getess.Store(proxy.url, local_store=tmp_path / "here").forget("large-1.example")
    assert not any(b"large-1" in path.read_bytes() for path in (tmp_path / "here").rglob("*") if path.is_file())


def test_a_service_that_refuses_site_after_site_stops_the_run_and_the_next_goes_on(proxy, write):
    proxy.meddle = refusing(proxy, "large-")
    with pytest.raises(GetessError, match=r"413.*\nChanges to 5 sites wait"):
        write(proxy.url, *(hotel(f"large-{number}.example") for number in range(4)), hotel())
    write(proxy.url)
    assert list(names(proxy.url)) == ["moewe.example"]


def test_an_update_that_only_seems_to_succeed_is_an_error(proxy, write):
    write(proxy.url)
    proxy.meddle = lambda call: Reply("<h1>Please log in") if call.is_update else proxy.forward(call)
    for graph in (None, "urn:x:new"):
        with pytest.raises(GetessError, match=r"took an update, and .* does not show it"):
            write(proxy.url, hotel(), graph=graph, machine="other" if graph else "here")


def test_a_newer_format_is_refused_and_left_alone(service, write):
    write(service.url, hotel())
    said = "GRAPH ?g { ?s <https://getess.example/service#format> %d }"
    service.update(f"DELETE {{ {said % 1} }} INSERT {{ {said % 2} }} WHERE {{ {said % 1} }}")
    before = service.quads()
    for use in (lambda: names(service.url), lambda: write(service.url, hotel("b.example"))):
        with pytest.raises(GetessError, match="has format version 2, and this getess reads up to version 1"):
            use()
    assert service.quads() == before


def test_a_local_folder_serves_one_store(service, write, tmp_path):
    write(service.url, hotel())
    before = service.quads()
    with pytest.raises(GetessError, match=r"belongs to another store .* delete its file service\.sqlite"):
        write(service.url, graph="urn:x:typo")
    assert service.quads() == before
    service.update("DROP ALL")
    (tmp_path / "here/service.sqlite").unlink()
    write(service.url)
    assert list(names(service.url)) == ["moewe.example"]


def test_reading_where_there_is_no_store_makes_none(service, command, tmp_path):
    for arguments in (["export"], ["query", "ASK {}"], ["refresh"], ["forget", "a.example"]):
        run = command(*arguments, "--store", service.url)
        assert run.status == 1 and "There is no store at" in run.err[0]
    assert command("extract", ".", "--store", service.url, "--exclude", "nothing-of-the-kind").status == 2
    assert (service.quads(), list(tmp_path.iterdir())) == (set(), [])


@pytest.mark.parametrize("graph", ["urn:x:target", "default"])
def test_hold_restores_a_target_that_someone_dropped(service, write, command, graph):
    write(service.url, hotel(), hotel("b.example"), graph=graph)
    before, arguments = service.quads(), ("hold", "--store", service.url, "--graph", graph)
    service.update("DROP DEFAULT" if graph == "default" else f"DROP GRAPH <{graph}>")
    assert "lacked 2 sites" in command(*arguments).err[0] and service.quads() == before
    assert command(*arguments).err == []


@pytest.mark.parametrize("name", ["127.0.0.1:27878/query", "localhost:7878", "db:3030/kb", "[::1]:7878/query"])
def test_a_url_without_its_scheme_makes_no_folder(command, tmp_path, name):
    run = command("extract", ".", "--store", name)
    assert run.status == 2 and f"http://{name}" in run.err[-1] and not any(tmp_path.iterdir())
    getess.Store(f"./{name}", create=True)
    assert getess.Store(name).site_names() == getess.Store("kb:2024", create=True).site_names() == []


def test_the_benchmark_runs_on_an_example():
    command = [sys.executable, "benchmarks/remote.py", "examples/mv-hinterflunkern.example"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0 and "write, service" in done.stdout, done.stderr
