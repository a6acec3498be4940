"""A focused crawl into a store: learn on the starting hosts, retrain, harvest, and read the sites that were found."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from getess.crawl.glance import digest
from getess.crawl.lists import row_of
from getess.crawl.rows import Row
from getess.crawl.topical.loop import run_apart
from getess.crawl.topical.reach import Reach
from getess.crawl.topical.single import sites_named
from getess.errors import GetessError
from getess.gather.capture import Problem
from getess.gather.urls import site_of
from getess.run.crawling.crawl import crawl
from getess.run.crawling.recipe import Recipe
from getess.run.crawling.session import only_crawler
from getess.run.crawling.visits import read_visits
from getess.run.crew import DEFAULT_CREW, Crew
from getess.run.report import Listener
from getess.run.topics.barn import Barn
from getess.run.topics.choice import find_topics
from getess.run.topics.judge import TopicJudge
from getess.run.topics.season import Harvest, Season
from getess.run.workers.pool import hire
from getess.store.embedded import EmbeddedStore
from getess.store.folder import JOURNAL
from getess.store.topics.feedback import Proposal


def harvest(
    store: EmbeddedStore,
    rows: Sequence[Row],
    recipe: Recipe,
    reach: Reach,
    listener: Listener,
    *,
    topics: Sequence[str] = (),
    extract: bool = False,
    restart: bool = False,
    crew: Crew = DEFAULT_CREW,
) -> Harvest:
    """Without rows it starts at the examples. Proposed pages are starts either way."""
    sought = find_topics(store, topics)
    judge = TopicJudge(store, sought)
    urls = [row.urls[0] for row in rows if row.urls]
    for row in (row for row in rows if not row.urls):
        listener.problem(Problem(row.text, f"invalid: {row.fault}"))
    if rows and not urls:
        raise GetessError("None of the starting points is a web address.")
    given = [] if urls else judge.examples()
    # Anyone who can use the page may have proposed a URL, so it opens no private address.
    named = sites_named([*urls, *(url for url, is_named in judge.examples() if is_named)])
    proposed = {one.id: one.url for one in store.feedback.proposals() if one.url and _is_a_start(one, judge)}
    starts = [*urls, *(url for url, _ in given), *proposed.values()]
    path = store.path and store.path / JOURNAL / f"frontier-{digest(*map('/'.join, sought))}.sqlite"
    if not starts and (restart or not (path and path.exists())):
        raise GetessError("There is nowhere to start: no example of these topics is a web page. Give some URLs.")
    crew = replace(crew, apart=True)
    with only_crawler(store), hire(crew, listener) as readers:
        barn = Barn(store, recipe, crew, readers, judge.trees, reach.keep_others)
        run = Season(store, judge, barn, recipe, reach, listener, set(proposed.values()))
        done, homes = run_apart(lambda: run.work(path, starts, named, resume=not restart))
    for one in store.feedback.proposals():  # One that names a topic still waits for somebody to accept that.
        if one.id in proposed and not one.topic and one.url in run.reached:
            store.feedback.dismiss(one.id)
    return _extracted(done, store, homes, named, recipe, listener, crew) if extract else done


def _is_a_start(proposal: Proposal, judge: TopicJudge) -> bool:
    tree, topic = proposal.tree, proposal.topic
    return proposal.kind == "page" and (not (tree and topic) or judge.is_sought(tree, topic))


def _extracted(
    done: Harvest,
    store: EmbeddedStore,
    homes: Sequence[str],
    named: Collection[str],
    recipe: Recipe,
    listener: Listener,
    crew: Crew,
) -> Harvest:
    """A site that was crawled before is left to `refresh`."""
    snapshot = store.snapshot()
    visits = [visit for visit in read_visits(snapshot.database).values() if not visit.due_since]
    crawled = {name for visit in visits for name in (visit.site, visit.start.site)}
    new = {site: home for home in homes if (site := site_of(home)) not in crawled and snapshot.has(site)}
    for by_link in (False, True):
        if rows := [row_of(home) for site, home in new.items() if (site not in named) == by_link]:
            report = crawl(rows, store, replace(recipe, by_link=by_link), listener, crew=crew)
            sites = tuple(sorted({*done.extracted_sites, *report.sites_rebuilt}))
            done = replace(done, extracted_sites=sites, problems=done.problems + report.problems)
    return done
