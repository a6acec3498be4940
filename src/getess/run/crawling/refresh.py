"""Visit again what a store has crawled, or only read its pages anew."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from getess.errors import GetessError
from getess.gather.urls import site_spellings
from getess.run.crawling.inputs import stored_inputs
from getess.run.crawling.recipe import FETCHING, Recipe
from getess.run.crawling.report import CrawlReport
from getess.run.crawling.reread import reread
from getess.run.crawling.session import Session, only_crawler
from getess.run.crawling.visits import Visit, visit_node
from getess.run.crew import DEFAULT_CREW, Crew
from getess.run.report import Listener
from getess.store import vocabulary as v
from getess.store.durations import parse_duration
from getess.store.embedded import EmbeddedStore


def refresh(
    store: EmbeddedStore,
    options: Mapping[str, Any],
    listener: Listener,
    *,
    sites: Sequence[str] = (),
    offline: bool = False,
    crew: Crew = DEFAULT_CREW,
    accept_collapse: bool = False,
) -> CrawlReport:
    """Options that say how pages are read stay with the sites; the others hold for this run."""
    reading = {name: value for name, value in options.items() if name not in FETCHING}
    with only_crawler(store):
        session = Session(store, listener, crew=crew, accept_collapse=accept_collapse)
        visits = _chosen(list(session.register.by_key.values()), sites, store.site_names() if offline else ())
        recipes = _usable({visit.recipe for visit in visits}, reading)
        stuck = [(visit, fault) for visit in visits if isinstance(fault := recipes[visit.recipe], GetessError)]
        session.flag(stuck)
        visits = [replace(one, recipe=new) for one in visits if isinstance(new := recipes[one.recipe], Recipe)]
        if offline:
            names = {name for name in store.site_names() if not sites or _is_meant({name}, sites)}
            names -= {visit.site for visit, _ in stuck}
            reread(session, sorted({*names, *(one.shown_site for one in visits if one.pages)}), visits, reading)
            return session.report(())
        if not session.register.by_key:
            raise GetessError("The store has crawled nothing. Use getess crawl first, or --offline for saved pages.")
        due = [visit for visit in (visits if reading else session.left_undone(visits)) if _is_due(visit, options)]
        session.begin(due)
        named = {visit.start.site for visit in session.register.by_key.values() if not visit.recipe.by_link}
        session.work(due, options, named)
        done = {visit_node(visit.start).value for visit in (*due, *(visit for visit, _ in stuck))}
        return session.report(e for e in stored_inputs(store.snapshot().database) if e.text(v.INPUT_VISIT) in done)


def _usable(recipes: Collection[Recipe], options: Mapping[str, Any]) -> dict[Recipe, Recipe | GetessError]:
    """A file that some sites were crawled with may be gone. That stops the run only if no site is left."""
    found: dict[Recipe, Recipe | GetessError] = {}
    for recipe in recipes:
        try:
            (new := recipe.with_options(options)).check()
            found[recipe] = new
        except GetessError as error:
            found[recipe] = error
    faults = [one for one in found.values() if isinstance(one, GetessError)]
    if faults and len(faults) == len(found):
        raise faults[0]
    return found


def _chosen(visits: list[Visit], sites: Sequence[str], others: Sequence[str]) -> list[Visit]:
    names = [{visit.start.site, visit.site, visit.shown_site} for visit in visits]
    for site in sites:
        if not any(_is_meant(some, [site]) for some in (*names, set(others))):
            raise GetessError(f'The store has not crawled "{site}". The view inputs shows what it has.')
    return [visit for visit, some in zip(visits, names, strict=True) if not sites or _is_meant(some, sites)]


def _is_meant(names: set[str], sites: Sequence[str]) -> bool:
    return any(names & site_spellings(site) for site in sites)


def _is_due(visit: Visit, options: Mapping[str, Any]) -> bool:
    """One that failed is tried at every refresh."""
    wait = options.get("refresh_after", visit.recipe.fetching.refresh_after)
    if visit.due_since or not (visit.was_reached and visit.attempted_at):
        return True
    return datetime.now(UTC) - datetime.fromisoformat(visit.attempted_at) >= (
        parse_duration(wait) if isinstance(wait, str) else wait
    )
