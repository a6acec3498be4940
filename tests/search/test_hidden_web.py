import pytest

from getess import GetessError
from tests.search.stores import TREES, page, stored, write
from tests.web import Reply, redirect

FORM = "<form action=/suche><input type=hidden name=art value=alle><input type=search name=q></form>"
OTHERS = """<form action=/login><input name=user><input type=password name=pw></form>
<form action=/bestellen><input name=q></form><form action=/post method=post><input type=search name=q></form>"""
ANSWER = """<h1>2 Treffer</h1><ul><li><h2><a href=/a>Möwen am Hafen</a></h2><p>Klaus Zwirbelbart zählt die Möwen.
<li><h2><a href=https://vogel.example/b>Die Möwe im Winter</a></h2><p>Wohin sie fliegt, wenn es kalt wird.</ul>"""
ASKED = "/suche?art=alle&q=M%C3%B6we"


@pytest.fixture
def site(serve):
    return serve({ASKED: ANSWER, "/suche?art=alle&q=Adler": "<p>Leider nichts gefunden."})


@pytest.fixture
def store(site):
    return stored(page(site.url, "Vögel", "Archiv", html=OTHERS + FORM))


def test_a_query_goes_through_the_form_and_its_results_are_read(site, store):
    (form,) = store.forms()
    assert (form.site, form.title, form.action, form.field) == (site.site, "Archiv", f"{site.url}suche", "q")
    answer = store.send_form(form.id, " Möwe\n", delay=0, allow_networks=["127.0.0.1/32"])
    assert [(result.title, result.url, result.snippet) for result in answer.results] == [
        ("Möwen am Hafen", f"{site.url}a", "Klaus Zwirbelbart zählt die Möwen."),
        ("Die Möwe im Winter", "https://vogel.example/b", "Wohin sie fliegt, wenn es kalt wird."),
    ]
    assert site.paths == ["/robots.txt", ASKED]
    assert store.site_names() == [site.site]


def test_queries_keep_the_sites_pace_and_read_its_robots_txt_once(site, store):
    assert [len(store.send_form(site.site, words, delay=0.05).results) for words in ("Möwe", "Adler")] == [2, 0]
    assert site.paths == ["/robots.txt", ASKED, "/suche?art=alle&q=Adler"]
    assert site.requests[2].at - site.requests[1].at >= 0.05


def test_robots_txt_is_obeyed(site, store):
    site.pages["/robots.txt"] = "User-agent: *\nDisallow: /suche"
    with pytest.raises(GetessError, match=r"robots\.txt forbids it"):
        store.send_form(site.site, "Möwe", delay=0)
    assert site.paths == ["/robots.txt"]


def test_a_private_address_is_only_asked_if_the_user_names_it(site, store, serve):
    with pytest.raises(GetessError, match="private address"):
        store.send_form(store.forms()[0].id, "Möwe", delay=0)
    other = serve({})
    write(store, page(site.url, "Vögel", html=FORM.replace("/suche", other.url)))
    with pytest.raises(GetessError, match="private address"):
        store.send_form(site.site, "Möwe", delay=0)
    with pytest.raises(GetessError, match="--same-host"):
        store.send_form(site.site, "Möwe", delay=0, same_host=True, allow_networks=["127.0.0.1/32"])
    assert site.paths == other.paths == []


def test_what_was_forgotten_is_neither_asked_nor_shown(site, store, serve):
    other = serve({})
    store.forget(people=["Klaus Zwirbelbart"])
    assert [each.url for each in store.send_form(site.site, "Möwe", delay=0).results] == ["https://vogel.example/b"]
    store.forget(other.site, "vogel.example")
    assert store.send_form(site.site, "Möwe", delay=0).results == ()
    site.pages[ASKED] = redirect(other.url)
    with pytest.raises(GetessError, match="told to forget"):
        store.send_form(site.site, "Möwe", delay=0, allow_networks=["127.0.0.1/32"])
    assert other.paths == []


def test_a_site_that_is_not_in_utf_8_gets_the_words_in_its_charset(site):
    store = stored(page(site.url, "Vögel", html=FORM.replace("<form", "<form accept-charset=iso-8859-1")))
    site.pages["/suche?art=alle&q=M%F6we"] = Reply(ANSWER.encode("latin-1"), 200, {"Content-Type": "text/html"})
    assert store.send_form(site.site, "Möwe", delay=0).results[0].title == "Möwen am Hafen"


def test_only_a_stored_search_form_can_be_sent(site):
    store = stored(page(site.url, "Vögel", html=OTHERS))
    for name, message in ((site.site, "have no search form"), ("abc123", "getess forms list")):
        with pytest.raises(GetessError, match=message):
            store.send_form(name, "Möwe")
    assert (store.forms(), site.paths) == ([], [])


@pytest.mark.parametrize(("words", "message"), [(" ", "from 1 to 300"), ("a" * 301, "from 1 to 300"), ("x", "404")])
def test_a_query_that_fails_says_why(site, store, words, message):
    with pytest.raises(GetessError, match=message):
        store.send_form(site.site, words, delay=0)


def test_a_form_is_filed_by_its_page_or_else_by_its_site_and_listed_once():
    def filed(url, topic, html=FORM):
        return page(url, "Text", html=html, topics={"Handwerk": (topic, 0.8)})

    store = stored(
        filed("brot.example/", "Essen"),
        filed("dach.example/", "OTHERS"),
        filed("dach.example/a", "Essen", FORM.replace("alle", "seite-a")),
        filed("dach.example/b", "Bau/Dach", "<form><input name=s></form>"),
        filed("dach.example/c", "Bau/Dach", "<form><input name=s></form>"),
        trees=TREES,
    )
    assert [(form.url, form.topics[0].topic) for form in store.forms()] == [
        ("https://dach.example/", "Bau/Dach"),
        ("https://dach.example/b", "Bau/Dach"),
        ("https://brot.example/", "Essen"),
    ]
    assert [len(store.forms(topic=topic)) for topic in ("Bau", "Bau/Holz", "Essen")] == [2, 0, 1]


def test_the_commands_list_and_send(command, site, tmp_path):
    stored(page(site.url, "Vögel", html=FORM), path=tmp_path / "kb")
    (row,) = command("forms", "list", "--store", "kb", "--format", "jsonl").rows()
    assert row["id"] in command("forms", "list", "--store", "kb").out
    run = command("forms", "send", row["id"], "Möwe", "--store", "kb", "--delay", 0, "--allow-network", "127.0.0.1/32")
    assert run.out.startswith(f"1. Möwen am Hafen\n   {site.url}a\n   Klaus")
    assert run.err == [f"Read 2 results from {site.url[:-1]}{ASKED}"]
