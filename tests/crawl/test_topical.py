import json
import re
import runpy
import shutil
from pathlib import Path

import pytest

import getess
from getess.crawl.topical import frontier
from getess.errors import GetessError
from getess.run.topics import barn, judge
from tests.pdfs import pdf, stacked
from tests.store.holdings import OTHER, everything_in
from tests.subjects import LOOPBACK, filings, page, text, tree
from tests.web import Reply, redirect

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained")
    getess.Store(folder / "kb", create=True).topics.train(tree(folder / "hobby", "garten", "segeln", "backen"))
    return folder / "kb"


@pytest.fixture
def store(trained, tmp_path):
    return getess.Store(shutil.copytree(trained, tmp_path / "kb"))


@pytest.fixture
def harvest(store):
    def run(*urls, **options):
        return store.topics.crawl(*urls, **LOOPBACK | {"keep_others": 0, "domains": ["companies"]} | options)

    return run


def asked(server):
    return [path for path in server.paths if path != "/robots.txt"]


def chain(*subjects):
    """Each page links to the next."""
    return {
        f"/{n or ''}": page(subject, n, f"/{n + 1}" * (n + 1 < len(subjects))) for n, subject in enumerate(subjects)
    }


def test_pages_on_topic_are_found_across_hosts_and_become_ordinary_pages(serve, store, harvest):
    modified = {"Last-Modified": "Wed, 01 May 2024 10:00:00 GMT"}
    far = serve({"/": Reply(page("segeln", 1), headers=modified), "/schach": page("schach", 2)})
    near = serve(
        {
            "/": page("garten", 3, "/alt"),
            "/alt": redirect("/neu"),
            "/neu": page("garten", 4, far.url, f"{far.url}schach"),
        }
    )
    done = harvest(near.url)
    assert filings(store) == {f"{near.site}/": "garten", f"{near.site}/neu": "garten", f"{far.site}/": "segeln"}
    assert (done.fetched, done.on_topic, done.stored, done.waiting) == (4, 3, 3, 0)
    assert done.topics == {"hobby/garten": 2, "hobby/segeln": 1}
    assert done.requests == len(near.requests) + len(far.requests)
    [row] = store.view("topics", sites=[far.site])
    assert (row["authority"], row["modified_at"]) == (1, "2024-05-01T10:00:00Z")
    assert text("segeln", 1) in store.site(far.site).pages[0].text


@pytest.mark.parametrize(("tunnel", "last"), [(0, "/2"), (1, "/3"), (2, "/7")])
def test_a_tunnel_leads_through_so_many_rejected_pages_in_a_row(serve, harvest, tunnel, last):
    site = serve(chain("garten", "garten", "schach", "schach", "garten", "sterne", "sterne", "sterne", "garten"))
    done = harvest(site.url, tunnel=tunnel)
    assert (asked(site)[-1], done.dropped) == (last, {"beyond the tunnel": 1})


def test_links_of_sure_pages_come_before_those_of_doubtful_ones_and_tunnels_last(serve, harvest):
    end = serve({"*": lambda handler: page("sterne", handler.path), "/robots.txt": ""})
    start = serve(
        {
            "/": page("garten", 0, "/rejected", "/doubtful", "/sure"),
            "/rejected": page("schach", 1, f"{end.url}of-rejected"),
            "/doubtful": page("garten", 2, f"{end.url}of-doubtful", more=f"<p>{text('segeln', 2)}</p>"),
            "/sure": page("garten", 3, f"{end.url}of-sure"),
        }
    )
    harvest(start.url)
    assert asked(end) == ["/of-sure", "/of-doubtful", "/of-rejected"]


def test_a_links_text_counts_and_a_menu_votes_only_once(serve, harvest):
    end = serve({"*": lambda handler: page("sterne", handler.path), "/robots.txt": ""})
    texts = {"other": text("backen", 1)[:60], "mute": "mehr", "ours": text("garten", 1)[:60]}
    links = "".join(f'<p><a href="{end.url}{name}">{words}</a></p>' for name, words in texts.items())
    start = serve({f"/{n}": page("garten", n, f"/{n + 1}", f"{end.url}menu") for n in (1, 2)})
    start.pages["/3"] = page("garten", 3, f"{end.url}menu", more=links)
    start.pages["/0"] = page("garten", 0, "/1", more=f'<a href="{end.url}mute">mehr</a>')
    harvest(f"{start.url}0", topics=["garten"])
    assert asked(end) == ["/ours", "/mute", "/menu", "/other"]


def test_only_the_votes_of_accepted_pages_add_up_and_busy_hosts_are_skipped():
    links = frontier.Frontier(None)
    given = [("a", 0.6, 0), ("b", 0.9, 0), ("c", 0.2, 1), ("c", 0.5, 1), ("d", 0.5, 0), ("d", 0.5, 0)]
    links.add(frontier.Link(f"http://{host}.example/", host, sure, 1, tunnel, False) for host, sure, tunnel in given)
    best = [links.best(learning=False, max_tunnel=2, without=busy).host for busy in ("", "d", "db", "dba")]
    assert best == ["d", "b", "a", "c"]
    assert frontier.host_of("http://x1.falle.example/") == frontier.host_of("https://x2.falle.example:8/")


def test_the_learning_phase_stays_on_the_starting_hosts_to_depth_three_and_retrains(serve, store, harvest):
    far = serve({"/": page("garten", "far")})
    near = serve(chain(*["garten"] * 6))
    near.pages["/"] = page("garten", 0, far.url, "/1")
    done = harvest(near.url)
    assert [request.path for request in near.requests if request.at < far.requests[0].at][1:5] == [
        "/",
        "/1",
        "/2",
        "/3",
    ]
    assert (done.retrainings, done.on_topic) == (1, 7)
    assert store.topics.retrain()[0].archetypes > 0


def test_a_tree_is_retrained_again_as_a_topic_fills(serve, harvest, monkeypatch):
    monkeypatch.setattr(judge, "FULL", 6)
    assert harvest(serve(chain(*["garten"] * 8)).url).retrainings == 2


def test_an_endless_host_gets_its_share_and_the_budget_holds(serve, harvest):
    trap = serve({"*": lambda handler: page("garten", handler.path, f"{handler.path}a", f"{handler.path}b")})
    other = serve(chain(*["segeln"] * 9))
    done = harvest(trap.url, other.url, max_per_host=4, max_requests=9)
    assert len(trap.requests) + len(other.requests) == done.requests == 9
    done = harvest(trap.url, other.url, max_per_host=3, max_requests=100, restart=True)
    assert (done.fetched, done.dropped, done.waiting) == (6, {"host limit": 5}, 0)


def test_each_url_that_is_left_counts_under_its_reason(serve, store, harvest):
    barred, forgotten = serve({"/robots.txt": "User-agent: *\nDisallow: /"}), serve({})
    store.forget(forgotten.site)
    links = ["/a", "/copy", "/back", "/gone", "/bild.png", "/x/x/x/x", "/unlisted", "/closed", "/cut", "/b.pdf"]
    site = serve(
        {
            "/": page("garten", 0, *links, "/a?utm_source=x", barred.url, forgotten.url),
            "/a": page("garten", 1),
            "/copy": page("garten", 1),
            "/back": redirect("/"),
            "/unlisted": page("garten", 2, "/behind", head='<meta name="robots" content="noindex">'),
            "/behind": page("garten", 3),
            "/closed": Reply(page("garten", 4, "/never"), headers={"X-Robots-Tag": "nofollow"}),
            "/cut": "<p>Beet <a hre",
            "/b.pdf": Reply(
                pdf(stacked(50, 50, *text("segeln", 5).split("\n"))), headers={"Content-Type": "application/pdf"}
            ),
        }
    )
    done = harvest(site.url)
    assert {url.partition("/")[2] for url in filings(store)} == {"", "a", "behind", "closed", "b.pdf"}
    assert done.dropped == {"duplicate": 2, "no page": 2} | dict.fromkeys(
        ["nothing found", "noindex", "nofollow", "unreadable", "robots", "forgotten"], 1
    )
    assert (asked(barred), forgotten.requests) == ([], [])
    assert done.requests == len(site.requests) + 1


def test_neither_a_link_nor_a_proposal_nor_the_crawl_for_facts_opens_a_private_address(serve, store, harvest):
    linked, proposed = serve({"/": page("garten", 1)}), serve({"/": page("garten", 2)})
    start = serve({"/": page("garten", 0, linked.url)})
    store.topics.propose_page(proposed.url)
    assert harvest(start.url, allow_networks=[]).dropped == {"blocked": 2}
    assert linked.requests == proposed.requests == []
    assert len(harvest(start.url, restart=True, extract=True).extracted_sites) == 3
    outcomes = {one.site: one.reached for one in store.refresh(allow_networks=[]).inputs}
    assert outcomes == {start.site: True, linked.site: False, proposed.site: False}
    assert store.topics.propose() == []


def test_a_proposed_page_is_stored_though_it_was_rejected_before_and_can_become_an_example(serve, store, harvest):
    site = serve(chain("garten", "schach"))
    harvest(site.url)
    proposal = store.topics.propose_page(f"{site.url}1", "backen")
    harvest()
    assert filings(store)[f"{site.site}/1"] == "OTHERS"
    store.topics.accept(proposal.id)
    assert filings(store)[f"{site.site}/1"] == "backen"


def test_same_host_and_a_choice_of_topics_narrow_the_crawl(serve, store, harvest):
    far = serve({"/": page("garten", 9)})
    near = serve(chain("garten", "segeln", "garten") | {"/2": page("garten", 2, far.url)})
    done = harvest(near.url, same_host=True, topics=["garten"], keep_others=50)
    assert (done.dropped, far.requests) == ({"other host": 1}, [])
    assert filings(store) == {f"{near.site}/": "garten", f"{near.site}/2": "garten"}


def test_rejected_pages_are_kept_in_bounded_number_also_over_several_runs(serve, store, harvest):
    others = [serve({"/": page("schach", number)}) for number in range(5)]
    start = serve({"/": page("garten", 0, *(one.url for one in others))})
    for _ in range(2):
        harvest(start.url, keep_others=3, restart=True)
        assert sorted(filings(store).values()) == ["OTHERS", "OTHERS", "OTHERS", "garten"]


def test_a_run_that_is_cut_off_loses_one_batch_and_the_next_goes_on(serve, store, harvest, monkeypatch):
    site, write, writes = serve(chain(*["garten"] * 7)), barn.Barn.write, iter(range(3))

    def dying(self):
        if next(writes) == 1:
            raise MemoryError
        return write(self)

    with monkeypatch.context() as patch, pytest.raises(MemoryError):
        patch.setattr(barn, "BATCH_PAGES", 2)
        patch.setattr(barn.Barn, "write", dying)
        harvest(site.url)
    assert len(filings(store)) == 2
    site.requests.clear()
    harvest()
    assert (asked(site), len(filings(store))) == (["/2", "/3", "/4", "/5", "/6"], 7)
    assert harvest(site.url).requests == 0


def test_a_page_that_gave_no_answer_is_asked_for_by_the_next_run(serve, store, harvest):
    site = serve({"/": page("garten", 0, "/1"), "/1": Reply("", 403)})
    assert harvest(site.url).dropped == {"blocked": 1}
    site.pages["/1"] = page("garten", 1)
    assert harvest().on_topic == 1


def test_what_is_forgotten_during_a_crawl_does_not_come_back_with_its_frontier(serve, store, harvest, tmp_path):
    waiting = serve({})

    def forgetting(handler):
        getess.Store(tmp_path / "kb").forget(waiting.site)
        return page("garten", 1)

    site = serve({"/": page("garten", 0, "/1", waiting.url), "/1": forgetting})
    harvest(site.url)
    assert waiting.requests == []
    assert waiting.site not in everything_in(tmp_path / "kb", archives=False)


def test_a_store_that_keeps_no_pages_gets_all_of_a_sites_batches(serve, store, harvest, tmp_path):
    store.hold(keep_pages="no")
    harvest(serve(chain(*["garten"] * 6)).url)
    assert list(filings(store).values()) == ["garten"] * 6
    assert "spaten" not in everything_in(tmp_path / "kb")


def test_the_sites_that_were_found_are_read_for_facts_which_join_their_topics_and_survive_a_refresh(
    serve, store, harvest
):
    notice = '<footer><a href="/impressum">Impressum</a></footer>'
    firm = serve({"/": f"<title>Start</title>{notice}", "/tipps": page("garten", 1), "/impressum": OTHER})
    club = serve({"/": page("schach", 2, more=notice), "/impressum": OTHER})
    done = harvest(serve({"/": page("sterne", 0, f"{firm.url}tipps", club.url)}).url, extract=True, tunnel=0)
    query = """SELECT ?name { ?page gx:topic/skos:notation "garten" ; gx:site ?site .
                              ?firm schema:legalName ?name ; gx:site ?site }"""
    assert (done.extracted_sites, store.query(query)) == ((firm.site,), [{"name": "Flunkerwerk GmbH"}])
    [documented] = re.findall(r"```sparql\n(.*?)```", (ROOT / "docs/focused-crawl.md").read_text("utf-8"), re.DOTALL)
    assert [row["firm"] for row in store.query(documented)] == ["Flunkerwerk GmbH"]
    firm.pages["/impressum"] = OTHER.replace("Flunkerwerk", "Beetwerk")
    store.refresh()
    assert store.query(query) == [{"name": "Beetwerk GmbH"}]


def test_bookmarks_are_fetched_as_examples_and_are_where_the_crawl_starts(serve, store, tmp_path):
    site = serve({"*": lambda handler: page(handler.path[1:7], handler.path, "/sterne-neu"), "/robots.txt": ""})
    folders = (
        f"<DT><H3>{name}</H3><DL>" + "".join(f'<DT><A HREF="{site.url}{name}{n}">x</A>' for n in range(4)) + "</DL>"
        for name in ("sterne", "schach")
    )
    (marks := tmp_path / "marks.html").write_text(f"<!DOCTYPE NETSCAPE-Bookmark-file-1><DL>{''.join(folders)}</DL>")
    store.topics.train(marks, delay=0)
    assert store.topics.crawl(topics=["marks/sterne"], delay=0, domains=["companies"]).topics == {"marks/sterne": 5}
    [held] = store.forget(site.site).held
    assert {find.place for find in held.finds} == {"examples"}
    assert site.site not in everything_in(tmp_path / "kb")


def test_a_crawl_without_a_start_or_a_tree_says_what_to_do(store):
    with pytest.raises(GetessError, match="Give some URLs"):
        store.topics.crawl()
    with pytest.raises(GetessError, match="getess topics train"):
        getess.Store().topics.crawl("https://beet.example/")


def test_the_benchmark_finds_more_with_focus_on_a_small_web(serve, tmp_path, monkeypatch, capsys):
    names = {"garten": "hobby", "segeln": "fern", "backen": "fern", "sterne": "fern"}
    lines = (json.dumps({"topic": f"{names[one]}/{one}", "text": text(one, n)}) for one in names for n in range(40))
    (documents := tmp_path / "documents.jsonl").write_text("\n".join(lines))
    monkeypatch.setattr("sys.argv", ["focused.py", str(documents), "--trees", "hobby", "--webs", "1", "--quick"])
    runpy.run_path(str(ROOT / "benchmarks" / "focused.py"), run_name="__main__")
    name, requests, to_find, breadth_first, focused, *_ = capsys.readouterr().out.splitlines()[-1].split()
    assert (name, requests, to_find) == ("all", "40", "28")
    assert int(focused) > int(breadth_first) > 0
