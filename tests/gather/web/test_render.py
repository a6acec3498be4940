"""With a real Chromium, which all tests of this file share."""

import asyncio
import os
import select
import socket
import sys
import threading
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from getess.errors import GetessError
from getess.gather.page import Page
from getess.gather.web import render, render_requests
from getess.gather.web.answer import Answer, Failure
from getess.gather.web.fetcher import Fetcher
from getess.gather.web.manners import Manners
from getess.gather.web.render import Renderer
from getess.gather.web.render_browser import find_chromium
from getess.structure.build import read_document
from tests.web import Reply, Server, redirect

pytest.importorskip("playwright")
pytestmark = pytest.mark.skipif(not find_chromium(), reason="Chromium is not installed")

PROSE = "Das ist der gewöhnliche Text der Seite, und von ihm gibt es mehr als von jedem anderen, den man hier sieht."


def script(code):
    return Reply(code, headers={"Content-Type": "text/javascript"})


class Stage:
    """One named site, a fetcher and a renderer."""

    def __init__(self, runner, server, renderer, programs):
        self.run, self.server, self.renderer, self.programs = runner.run, server, renderer, programs

    def answer(self, html):
        return Answer(self.server.url, datetime.now(UTC), 200, html.encode("cp1252"), "text/html; charset=cp1252")

    def render(self, html, assets=None, **options):
        self.server.pages.update(assets or {})
        self.server.requests.clear()
        return self.run(self.renderer.render(self.answer(f"{html}<p>{PROSE}</p>"), **options))

    def document(self, html, assets=None, **options):
        answer = self.render(html, assets, **options)
        assert answer.failure is None, answer.detail
        return read_document(Page(self.server.site, answer.url, answer.body, answer.fetched_at, answer.content_type))

    def lines(self, html, assets=None, **options):
        return [line.text for line in self.document(html, assets, **options).lines[1:] if line.text != PROSE]

    @property
    def paths(self):
        return sorted(path for path in self.server.paths if path != "/robots.txt")


@pytest.fixture(scope="module")
def stage(tmp_path_factory):
    programs = tmp_path_factory.mktemp("programs")
    for name in ("xdg-open", "xdg-email"):
        (programs / name).write_text(f'#!/bin/sh\ntouch "{programs}/started"\n')
        (programs / name).chmod(0o755)
    server = Server({})
    with pytest.MonkeyPatch.context() as patch, asyncio.Runner() as runner:
        patch.setenv("PATH", f"{programs}{os.pathsep}{os.environ['PATH']}")
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            patch.delenv(name)
        fetcher = runner.run(Fetcher(Manners(delay=0, retries=0, named_sites=frozenset([server.site]))).__aenter__())
        renderer = runner.run(Renderer(fetcher).__aenter__())
        yield Stage(runner, server, renderer, programs)
        runner.run(renderer.__aexit__())
        runner.run(fetcher.__aexit__())
    server.stop()


def test_a_page_is_built_from_its_scripts_and_data_which_are_fetched_once(stage):
    code = "fetch('/api').then(r => r.json()).then(data => app.textContent = data.text)"
    assets = {"/app.js": script(code), "/api": redirect("/api/2"), "/api/2": '{"text": "Grüße <b> €"}'}
    html = "<div id=app></div><noscript>Bitte einschalten</noscript><script type=module src=app.js></script>"
    assert stage.lines(html, assets) == ["Grüße <b> €"]
    assert stage.paths == ["/api", "/api/2", "/app.js"]
    assert all("getess" in request.headers["User-Agent"] for request in stage.server.requests)
    assert stage.lines(html) == ["Grüße <b> €"]
    assert stage.paths == []


def test_an_empty_shell_is_given_time_for_its_timer(stage):
    html = f"<body><script>setTimeout(() => document.body.append('{PROSE}'), 1000)</script>"
    assert PROSE in stage.run(stage.renderer.render(stage.answer(html))).body.decode()


def test_computed_size_and_weight_become_headings_and_emphasis(stage):
    style = ".a {font-size: 40px} .b {font-size: 21px} .c {font-weight: 700} .d {display: block} .e {display: flex}"
    html = """<link rel=stylesheet href=s.css><div class=a>Haus am See</div><p><span class=b>Zimmer</span></p>
    <div class=c>Lage</div><div>Mit <span class=c>Sauna</span></div><div class=b>55 €</div>
    <span class=d>eins</span><span class=d>zwei</span><div class=e><span>drei</span><span>vier</span></div>"""
    document = stage.document(html, {"/s.css": Reply(style, headers={"Content-Type": "text/css"})})
    assert [(line.text, line.level) for line in document.lines[1:-1]] == [
        *(("Haus am See", 1), ("Zimmer", 3), ("Lage", 7), ("Mit Sauna", 0), ("55 €", 0)),
        *(("eins", 0), ("zwei", 0), ("drei vier", 0)),
    ]
    assert [document.is_emphasised(document.text.index(word)) for word in ("Mit", "Sauna", "55")] == [False, True, True]


def test_shadow_roots_collapsed_parts_and_embedded_markup_are_kept(stage):
    more = "Dieser längere Text erscheint erst nach einem Klick."
    html = f"""<x-card id=card><span slot=s>Licht</span></x-card><details><summary>Frage</summary>Antwort</details>
    <ul style="display:none"><li>Menü</ul><p><span style="display:none">{more}</span></p>
    <p>info@<span style="display:none">null</span>a.example</p><form><input name=childNodes>Formular</form>
    <iframe srcdoc="<p>Rahmen"></iframe>
    <script type="application/ld+json">{{"@type": "Thing", "name": "A & B"}}</script>
    <script>card.attachShadow({{mode: "open"}}).innerHTML = "<p>Schatten und <slot name=s></slot></p>";
    Array.prototype.map = Map = null</script>"""
    document = stage.document(html)
    expected = ["Schatten und Licht", "Frage", "Antwort", "Menü", more, "info@a.example", "Formular", "Rahmen", PROSE]
    assert [line.text for line in document.lines[1:]] == expected
    assert document.items[0].texts("name") == ["A & B"]


def test_a_scripts_navigation_and_frames_are_left_to_the_crawler(stage):
    document = stage.document("<iframe src=frame></iframe><script>location.replace('/de/?a=1&b=2')</script>")
    assert sorted(link.url for link in document.links if link.frame) == [
        f"{stage.server.url}{path}" for path in ("de/?a=1&b=2", "frame")
    ]
    assert (stage.paths, document.lines[-1].text) == ([], PROSE)


def test_links_resolve_against_the_address_that_a_script_gave_the_page(stage):
    document = stage.document("<a href=b>weiter</a><script>history.pushState(0, '', '/de/a'); alert(1)</script>")
    assert [link.url for link in document.links] == [f"{stage.server.url}de/b"]


def test_nothing_reaches_a_server_that_the_user_did_not_name(stage):
    with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(("127.0.0.1", 0))
        other, stun = f"127.0.0.1:{tcp.getsockname()[1]}", f"127.0.0.1:{udp.getsockname()[1]}"
        url = f"http://{other}/"
        attempts = [
            *(f"fetch('{url}')", "fetch('/away')", f"new WebSocket('ws://{other}/')", f"new EventSource('{url}')"),
            *(f"navigator.sendBeacon('{url}')", f"open('{url}')", f"import('{url}m.js')", "save.click()"),
            *("new Worker('/w.js')", "new SharedWorker('/w.js')", "navigator.serviceWorker.register('/w.js')"),
            f"new WebTransport('https://{stun}/')",
            f"const peer = new RTCPeerConnection({{iceServers: [{{urls: 'stun:{stun}'}}]}});"
            "peer.createDataChannel('x'); peer.setLocalDescription()",
        ]
        html = f"""<iframe src="{url}"></iframe><img src="{url}i"><script src="{url}s"></script>
        <link rel=preconnect href="{url}"><link rel=prefetch href="{url}p">
        <a id=save href="{url}d" download target=_blank></a>
        <script type=speculationrules>{{"prefetch": [{{"urls": ["{url}r"]}}]}}</script>
        {"".join(f"<script>{attempt}</script>" for attempt in attempts)}<script>document.write("Fertig")</script>"""
        assets = {"/away": redirect(url), "/w.js": script(f"fetch('{url}'); new WebSocket('ws://{other}/')")}
        assert stage.lines(html, assets) == ["Fertig"]
        assert "/away" in stage.paths
        assert select.select([tcp, udp], [], [], 0.2)[0] == []


def test_a_page_reads_no_file_and_starts_no_program(stage, tmp_path):
    (secret := tmp_path / "secret.js").write_text("document.write('geheim')")
    html = f"""<script src="{secret.as_uri()}"></script><iframe src="{secret.as_uri()}"></iframe>
    <iframe src="mailto:a@b.example"></iframe><iframe id=frame></iframe><a id=mail href="mailto:a@b.example"></a>
    <script>onload = () => {{
      frame.contentWindow.location = mail.href; open(mail.href); mail.click(); location = mail.href
    }}</script>"""
    assert stage.lines(html) == []
    assert not (stage.programs / "started").exists()


def test_only_what_builds_text_and_is_in_bounds_is_fetched(stage):
    html = """<img src=i.png><video src=v.mp4></video><style>@font-face {font-family: f; src: url(f.woff)}
    p {font-family: f}</style><script>fetch("post", {method: "POST"}); fetch("out"); fetch("in")</script>"""
    stage.render(html, may_visit=lambda url: "out of bounds" if url.endswith("out") else None)
    assert stage.paths == ["/in"]


@pytest.mark.parametrize(("limit", "value"), [("MAX_REQUESTS", 3), ("MAX_ASSET_BYTES", 25)])
def test_a_pages_requests_are_bounded(stage, monkeypatch, limit, value):
    monkeypatch.setattr(render_requests, limit, value)
    html = f"<script type=module>for (let n = 0; n < 9; n++) await fetch('{limit}?' + n).catch(() => 0)</script>"
    stage.render(html, {f"/{limit}?{n}": "0123456789" for n in range(9)})
    assert len(stage.paths) == 3


def test_a_page_that_never_rests_is_taken_as_it_stands(stage, monkeypatch):
    monkeypatch.setattr(render, "MAX_SETTLE_SECONDS", 1)
    assert "xx" in stage.lines("<p id=p>xx</p><script>setInterval(() => p.append('x'), 20)</script>")[0]


def test_a_script_that_never_arrives_does_not_cost_the_text_after_it(stage, monkeypatch):
    monkeypatch.setattr(render, "MAX_SETTLE_SECONDS", 2)
    done = threading.Event()
    lines = stage.lines("<script src=slow.js></script><p>Danach</p>", {"/slow.js": lambda _: done.wait(60) and None})
    done.set()
    assert lines == ["Danach"]


def test_after_a_hang_or_a_crash_the_next_page_works(stage, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(render, "MAX_RENDER_SECONDS", 2)
        assert stage.render("<script>for (;;);</script>").failure is Failure.TIMEOUT
    crashed = stage.render("<script>for (const all = [];;) all.push(new Array(1e6).fill(0.5))</script>")
    assert (crashed.failure, crashed.body, "crashed" in crashed.detail) == (Failure.TIMEOUT, b"", True)
    stage.run(stage.renderer._chromium._browser.close())
    assert stage.lines("<p>Weiter</p>") == ["Weiter"]


def test_a_page_that_writes_itself_anew_is_read_and_still_stays(stage):
    html = (
        """<script>onload = () => { document.write("<p>Neu</p>"); document.close(); location = "/weiter" }</script>"""
    )
    document = stage.document(html)
    assert (document.lines[1].text, document.links[0].url) == ("Neu", f"{stage.server.url}weiter")


def test_a_page_that_grows_past_the_limit_is_refused(stage, monkeypatch):
    monkeypatch.setattr(render, "MAX_PAGE_BYTES", 1000)
    assert "oversized" in stage.render("<script>document.write('x'.repeat(1000))</script>").detail


def test_other_answers_come_back_as_they_are(stage):
    page = stage.answer("<p>Seite")
    for answer in replace(page, body=b"%PDF-1.4"), replace(page, status=304, body=b""):
        assert stage.run(stage.renderer.render(answer)) is answer


@pytest.mark.parametrize(
    ("chromium", "remedy"), [("/no/such/browser", "Give the path"), ("false", "does not start"), (None, r"\[render\]")]
)
def test_what_is_missing_is_named_with_its_remedy(monkeypatch, chromium, remedy):
    if chromium:
        monkeypatch.setenv("GETESS_CHROMIUM", chromium)
    else:
        monkeypatch.setitem(sys.modules, "playwright.async_api", None)
    with pytest.raises(GetessError, match=remedy):
        asyncio.run(Renderer(Fetcher(Manners())).__aenter__())
