import select
import socket
import ssl
from base64 import b64encode
from datetime import datetime

import pytest
import trustme

from getess.gather.web.answer import Failure
from tests.fake_dns import FakeResolver
from tests.gather.web.fetching import fetch, fetch_all
from tests.web import Reply, redirect

ONLY_A = {"named_sites": frozenset({"a.example"}), "allowed_networks": ()}


@pytest.fixture(autouse=True)
def _no_inherited_exceptions(monkeypatch):
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def secure(serve, tmp_path, monkeypatch):
    """Starts a server with a certificate, by default one from the authority in SSL_CERT_FILE."""
    trusted = trustme.CA()
    trusted.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))

    def start(name="a.example", authority=trusted, **options):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        authority.issue_cert(name, **options).configure_cert(context)
        return serve({"/": "home"}, tls=context)

    return start


@pytest.fixture
def proxy(serve, monkeypatch):
    """Answers plain requests itself, and leads every tunnel to its `target`."""
    server = serve({"*": "from the proxy"})

    class Tunnelling(server.RequestHandlerClass):
        def do_CONNECT(self):
            server.tunnels.append((self.path, self.headers["Proxy-Authorization"]))
            self.close_connection = True
            self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n" if server.target else b"HTTP/1.1 502 No\r\n\r\n")
            if server.target:
                with socket.create_connection(server.target.server_address) as far:
                    ends = {self.connection: far, far: self.connection}
                    while data := (end := select.select(list(ends), [], [])[0][0]).recv(65536):
                        ends[end].sendall(data)

    server.RequestHandlerClass, server.tunnels, server.target = Tunnelling, [], None
    for name in ("http_proxy", "https_proxy"):
        monkeypatch.setenv(name, f"http://user:p%40ss@{server.site}")
    return server


CREDENTIALS = f"Basic {b64encode(b'user:p@ss').decode()}"


def test_a_redirect_to_https_is_verified_against_ssl_cert_file(serve, secure):
    plain = serve({"*": lambda handler: redirect(f"https://a.example{handler.path}")})
    answer = fetch("http://a.example/", {"a.example": [plain, secure()]})
    assert (answer.url, answer.body) == ("https://a.example/", b"home")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"name": "b.example"}, "mismatch"),
        ({"authority": trustme.CA()}, "issuer"),
        ({"not_after": datetime(2020, 1, 1)}, "expired"),
    ],
)
def test_a_bad_certificate_is_refused_after_one_attempt(secure, options, cause):
    server = secure(**options)
    resolver = FakeResolver({"a.example": server})
    answer = fetch("https://a.example/", resolver)
    assert (answer.failure, server.requests, resolver.asked) == (Failure.TLS, [], ["a.example"])
    assert cause in answer.detail


@pytest.mark.parametrize("reply", [b"HTTP/1.1 400 Bad Request\r\n\r\n", b""])
def test_a_server_without_tls_is_a_tls_failure(serve, reply):
    server = serve({})
    server.finish_request = lambda connection, _: connection.recv(65536) and connection.sendall(reply)
    assert fetch(f"https://{server.site}/").failure is Failure.TLS


def test_all_sites_share_one_tls_context(secure, monkeypatch):
    server, made, make = secure("*.a.example"), [], ssl.create_default_context
    monkeypatch.setattr(ssl, "create_default_context", lambda: made.append(make()) or made[-1])
    names = {"x.a.example": server, "y.a.example": server}
    assert all(answer.body for answer in fetch_all([f"https://{name}/" for name in names], names))
    assert len(made) == 1


def test_http_goes_through_the_proxy_even_if_only_it_knows_the_name(proxy):
    assert fetch("http://b.example/x", **ONLY_A).body == b"from the proxy"
    assert proxy.paths == ["http://b.example/robots.txt", "http://b.example/x"]
    assert proxy.requests[-1].headers["Proxy-Authorization"] == CREDENTIALS


def test_https_is_tunnelled_and_the_site_sees_no_password(proxy, secure):
    proxy.target = secure()
    assert fetch("https://a.example/", **ONLY_A).body == b"home"
    assert proxy.tunnels[0] == ("a.example:443", CREDENTIALS)
    assert not any("Authorization" in str(request.headers) for request in proxy.target.requests)


def test_a_tunnel_is_verified_too(proxy, secure):
    proxy.target = secure("b.example")
    assert fetch("https://a.example/").failure is Failure.TLS


def test_a_proxy_may_have_a_private_name_and_no_scheme(proxy, monkeypatch):
    monkeypatch.setenv("http_proxy", f"proxy.example:{proxy.server_port}")
    assert fetch("http://b.example/", {"proxy.example": proxy}, **ONLY_A).body == b"from the proxy"


def test_no_proxy_exempts_a_domain(proxy, serve, monkeypatch):
    monkeypatch.setenv("no_proxy", "other.example, a.example")
    assert fetch("http://www.a.example/", {"www.a.example": serve({"/": "home"})}).body == b"home"
    assert proxy.requests == []


def test_the_proxy_is_not_asked_for_what_is_private_here(proxy, serve):
    inner = serve({"*": "secret"})
    answers = fetch_all([inner.url, "http://inner.example/"], {"inner.example": inner}, **ONLY_A)
    assert {answer.failure for answer in answers} == {Failure.BLOCKED}
    assert proxy.requests == inner.requests == []


def test_a_proxy_that_refuses_is_named_as_the_cause(proxy):
    proxy.pages["*"] = Reply("", 407)
    assert [(answer.failure, answer.detail) for answer in fetch_all(["http://a.example/", "https://a.example/"])] == [
        (Failure.TIMEOUT, f"the proxy answers {status} when asked for a.example") for status in (407, 502)
    ]


@pytest.mark.parametrize("value", ["socks5://user:secret@p.example", "http://user:secret@p.example", "http://[secret"])
def test_an_unusable_proxy_is_not_passed_by(serve, monkeypatch, value):
    server = serve({"/": "home"})
    monkeypatch.setenv("http_proxy", value)
    answer = fetch(server.url)
    assert (answer.failure, server.requests) == (Failure.TIMEOUT, [])
    assert "proxy" in answer.detail and "secret" not in answer.detail


def test_neither_netrc_nor_a_url_lends_a_site_a_password(serve, tmp_path, monkeypatch):
    (tmp_path / "netrc").write_text("default login user password secret\n")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    server = serve({"/": "home"})
    assert fetch(f"http://user:secret@{server.site}/").url == server.url
    assert [request.headers["Authorization"] for request in server.requests] == [None, None]
