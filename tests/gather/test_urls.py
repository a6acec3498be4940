import os
from pathlib import PurePath
from urllib.parse import urljoin

import pytest
from pyoxigraph import NamedNode

from getess.errors import GetessError
from getess.gather.urls import file_url, host_root, local_root, site_of, typed_url, web_url


@pytest.mark.parametrize(
    ("url", "clean", "site"),
    [
        ("HTTP://WWW.A.example:80", "http://www.a.example/", "a.example"),
        ("https://user:secret@a.example:8443/x#top", "https://a.example:8443/x", "a.example:8443"),
        ("https://Müller.example./ü b", "https://xn--mller-kva.example/%C3%BC%20b", "xn--mller-kva.example"),
        ("http://a.example/<%>?q=[1]|%20%\x01x", "http://a.example/%3C%25%3E?q=%5B1%5D%7C%20%25%01x", "a.example"),
        ("http://[::1]:8000/", "http://[::1]:8000/", "[::1]:8000"),
    ],
)
def test_odd_urls_become_valid_iris(url, clean, site):
    assert NamedNode(web_url(url)).value == clean
    assert site_of(clean) == site


@pytest.mark.parametrize("text", ["ftp://a.example/", "http://a b/", 'http://a"b/', "http://a.example:99999/", ""])
def test_what_is_no_web_address_is_refused(text):
    with pytest.raises(GetessError, match="not a web address"):
        typed_url(text)


@pytest.mark.parametrize(
    ("name", "rest"),
    [
        ("Über uns/100% <gut> #1.html", "%C3%9Cber%20uns/100%25%20%3Cgut%3E%20%231.html"),
        ("U\u0308ber.html", "%C3%9Cber.html"),
        ("page.php?id=3&q=a%2Fb %", "page.php?id=3&q=a%2Fb%20%25"),
        (os.fsdecode(b"gr\xfc\x1b.html"), "gr%FC%1B.html"),
    ],
)
def test_odd_file_names_become_valid_iris(name, rest):
    assert NamedNode(file_url("https://a.example/", PurePath(name))).value == "https://a.example/" + rest


def test_links_resolve_against_a_local_page():
    root = local_root("Meine Seite", b"one")
    assert urljoin(root + "de/a.html", "b.html") == root + "de/b.html"
    assert urljoin(root + "de/a.html", "/b.html") == root + "b.html"


@pytest.mark.parametrize(
    ("name", "root"),
    [
        ("www.a.example", "https://www.a.example/"),
        ("localhost:8000", "https://localhost:8000/"),
        ("127.0.0.1+8000", "https://127.0.0.1:8000/"),
        ("jquery.fancybox", None),
        ("index.php", None),
        ("v1.2", None),
        ("de", None),
    ],
)
def test_only_a_real_top_level_domain_makes_a_folder_a_host(name, root):
    assert host_root(name) == root
