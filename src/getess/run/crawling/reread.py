"""Read the pages that a store keeps once more, with the ontology as it is now. Nothing is fetched."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from getess.gather.capture import HeldCapture, Problem
from getess.knowledge.load import load_knowledge
from getess.run.crawling.defaults import site_defaults
from getess.run.crawling.plan import edition_of
from getess.run.crawling.recipe import Recipe
from getess.run.crawling.session import Session
from getess.run.crawling.unwritten import Unwritten
from getess.run.crawling.visits import SCRIPT_SHELL, Visit
from getess.run.crawling.yields import verdict_on
from getess.run.job import Job
from getess.store.embedded import SiteUpdate


def reread(session: Session, sites: Sequence[str], visits: Sequence[Visit], options: Mapping[str, Any]) -> None:
    """The visits have their new recipes. A site that `extract` gave has none, and is read with the options alone."""
    for visit in visits:
        session.register.put(visit)
    by_recipe: dict[Recipe, list[str]] = defaultdict(list)
    for site in sites:
        own = session.register.of_site(site)
        by_recipe[own[-1].recipe if own else Recipe().with_options(options)].append(site)
    session.expect(len(sites))
    for recipe, names in by_recipe.items():
        _reread(session, recipe, names)
    idle = [session.register.by_key[visit.start.key].entry() for visit in visits if visit.alias_of or not visit.pages]
    if options and idle:
        session.store.write((), (), entries=idle)


def _reread(session: Session, recipe: Recipe, sites: Sequence[str]) -> None:
    settings, edition, register = recipe.settings(), recipe.edition(), session.register
    batch = Unwritten(session.store, settings.domains, session.crew)
    ontology = load_knowledge(settings.domains).ontology

    def jobs() -> Iterator[Job]:
        for site in sites:
            if pages := tuple(batch.pages(site)):
                yield Job(
                    site,
                    tuple(map(HeldCapture.of, pages)),
                    pages,
                    settings,
                    site_defaults(session.store.snapshot().database, site),
                )
            else:
                session.problem(Problem(site, "its pages are not kept, so it stays as it is"))
                session.advance(1)

    with session.hire() as workers:
        for job, outcome in workers.run(jobs()):
            for problem in outcome.problems:
                session.problem(problem)
            if outcome.site:
                batch.put(job.site, SiteUpdate(outcome.site, outcome.pages), job)
                session.tally.rebuilt.append(job.site)
                session.tally.pages_read += len(outcome.pages)
                for visit in register.of_site(job.site):
                    verdict = verdict_on(outcome.site, ontology, is_a_shell=visit.verdict == SCRIPT_SHELL)
                    read = replace(visit, verdict=verdict, outcome=verdict if visit.was_reached else visit.outcome)
                    batch.note(
                        replace(read, edition=edition_of(edition, job.defaults), read_with=recipe.reading()).entry()
                    )
            session.advance(1)
            if batch.is_ripe:
                batch.write()
    batch.write()
