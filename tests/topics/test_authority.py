from getess.topics.authority import Rank, hits


def url(host, page=""):
    return f"https://{host}.example/{page}"


def test_pages_that_good_hubs_link_to_are_authorities():
    links = [(url(hub), url(target)) for hub in ("h1", "h2", "h3") for target in ("a", "b")]
    links += [(url("h1"), url("c")), (url("allein"), url("d"))]
    ranks = hits(links)
    a, b, c, d, hub = (ranks[url(host)] for host in ("a", "b", "c", "d", "h1"))
    assert 1 == a.authority == b.authority > c.authority > d.authority > hub.authority == 0
    assert 1 == hub.hub > ranks[url("h2")].hub > ranks[url("allein")].hub > a.hub == 0
    assert hits(reversed(links + links)) == ranks


def test_a_host_cannot_make_its_own_page_an_authority():
    links = [(url("www.gross", number), url("gross")) for number in range(5000)]
    ranks = hits([*links, (url("fremd"), url("klein"))])
    assert ranks[url("gross")].authority < 0.2 < ranks[url("klein")].authority


def test_a_link_in_every_footer_is_one_vote():
    links = [(url("kunde", number), url("agentur")) for number in range(100)]
    ranks = hits([*links, (url("eins"), url("amt")), (url("zwei"), url("amt"))])
    assert ranks[url("agentur")].authority < ranks[url("amt")].authority


def test_links_within_a_host_order_pages_where_there_are_no_others():
    ranks = hits([(url("a", 1), url("a")), (url("a", 2), url("a")), (url("a"), url("a", 1))])
    assert ranks[url("a")].authority > ranks[url("a", 1)].authority > ranks[url("a", 2)].authority


def test_without_links_no_page_is_an_authority():
    assert hits([]) == {}
    assert hits([(url("a"), url("a"))], [url("b")]) == {url("a"): Rank(0, 0), url("b"): Rank(0, 0)}
