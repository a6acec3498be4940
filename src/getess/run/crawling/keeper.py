"""Bring a store up to date with walks: read the sites that changed, and lose no fact to a passing fault."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Any

from getess.abstracts.model import Site
from getess.crawl.walked import Start, Walk
from getess.gather.capture import Problem
from getess.knowledge.load import load_knowledge
from getess.run.crawling.aliases import is_orphaned, made_needless_by, stand_in_for
from getess.run.crawling.changes import changes_between
from getess.run.crawling.defaults import defaults_of
from getess.run.crawling.plan import Plan, edition_of, make_plan
from getess.run.crawling.recipe import Recipe
from getess.run.crawling.register import Register
from getess.run.crawling.revise import Revision, revise
from getess.run.crawling.unwritten import Unwritten
from getess.run.crawling.visits import COLLAPSED, INCOMPLETE, OK, REDIRECTED, Visit, visit_node
from getess.run.crawling.yields import has_collapsed, is_the_same_party, verdict_on
from getess.run.crew import Crew
from getess.run.job import Job, Outcome
from getess.store.durations import parse_duration
from getess.store.embedded import EmbeddedStore, SiteUpdate

Analyse = Callable[[Sequence[Job]], Iterable[tuple[Job, Outcome]]]

_COLLAPSE = "it yields far fewer facts than before, and keeps those; see --accept-collapse"


@dataclass
class Tally:
    requests: int = 0
    pages_read: int = 0
    changes: int = 0
    rebuilt: list[str] = field(default_factory=list)


class Keeper:
    def __init__(
        self,
        store: EmbeddedStore,
        register: Register,
        recipe: Recipe,
        crew: Crew,
        *,
        report: Callable[[Problem], None],
        accept_collapse: bool,
        tally: Tally,
    ) -> None:
        self._store, self._register, self._recipe, self._settings = store, register, recipe, recipe.settings()
        self._report, self._accept_collapse, self._tally = report, accept_collapse, tally
        self._ontology, self._edition = load_knowledge(recipe.domains).ontology, recipe.edition()
        self._as_stored, self._expiry = store.policy().apply, parse_duration(recipe.fetching.expire_after)
        self.unwritten = Unwritten(store, recipe.domains, crew)

    def keep(self, walks: Iterable[tuple[Start, Walk]], analyse: Analyse) -> None:
        now, by_site = datetime.now(UTC), defaultdict[str, list[Revision]](list)
        for start, walk in walks:
            revision = revise(self._register.by_key[start.key], walk, now, self._expiry)
            by_site[revision.new.site].append(revision)
            self._tally.requests += walk.requests
        plans = {site: plan for site, revisions in by_site.items() if (plan := self._plan(site, revisions))}
        for job, outcome in analyse([plan.job for plan in plans.values()]):
            self._tally.pages_read += len(job.captures)
            for problem in outcome.problems:
                self._report(problem)
            self._settle(plans[job.site], outcome, now)

    def _plan(self, site: str, revisions: Sequence[Revision]) -> Plan | None:
        """None where nothing has to be read."""
        keys = {one.new.start.key for one in revisions}
        others = [visit for visit in self._register.of_site(site) if visit.start.key not in keys]
        nodes = (visit_node(visit.start) for visit in (*others, *(one.new for one in revisions)))
        defaults = defaults_of(self._store.snapshot().database, nodes)
        edition = edition_of(self._edition, defaults)
        is_outdated = any(one.old.edition != edition and one.fetched for one in revisions)
        if not (is_outdated or any(one.differs or is_orphaned(one.new, self._register) for one in revisions)):
            self._put(replace(one.new, flag=None, redirected_at=None) if one.fetched else one.new for one in revisions)
            return None
        plan = make_plan(revisions, others, self.unwritten.pages(site), self._settings, defaults, edition)
        if plan.lacks_pages and self.unwritten.site(site):
            self._hold_back(plan, INCOMPLETE, "a page gives no answer, and the store does not keep its copy")
        elif not self._accept_collapse and all(one.old.refused == plan.state for one in revisions):
            self._hold_back(plan, COLLAPSED, _COLLAPSE)
        else:
            return plan
        return None

    def _settle(self, plan: Plan, outcome: Outcome, now: datetime) -> None:
        update = SiteUpdate(outcome.site, outcome.pages) if outcome.site else None
        new = self._as_stored(outcome.site) if outcome.site else Site(plan.site, (), (), ())
        earlier = next((one.old for one in plan.revisions if one.old.pages and not one.old.alias_of), None)
        stored = self.unwritten.site(earlier.site) if earlier else None
        old = self._as_stored(stored) if stored else None
        is_another = bool(old and old.name != new.name and not is_the_same_party(old, new))
        since = datetime.fromisoformat(earlier.redirected_at) if earlier and earlier.redirected_at else now
        if plan.job.captures and not update:
            self._hold_back(plan, INCOMPLETE, "; ".join(problem.cause for problem in outcome.problems))
        elif old and update and self._store.would_refuse(update):
            self._hold_back(plan, INCOMPLETE, "it now names someone who was forgotten")
        elif is_another and not self._accept_collapse and now - since < self._expiry:
            detail = f"it now leads to {plan.site}, and keeps its own facts until they expire"
            self._hold_back(plan, REDIRECTED, detail, redirected_at=since.isoformat())
        elif earlier and old and not is_another and self._is_a_collapse(plan, earlier, old, new):
            self._hold_back(plan, COLLAPSED, _COLLAPSE, refused=plan.state)
        elif self._accept(plan, update) and old and (is_another or old.name == new.name):
            changes = changes_between(old, new, self._ontology) if any(one.differs for one in plan.revisions) else ()
            entries = [change.entry(plan.site, now) for change in changes]
            self.unwritten.note(*entries)
            self._tally.changes += len(entries)

    def _is_a_collapse(self, plan: Plan, earlier: Visit, old: Site, new: Site) -> bool:
        """Other domains yield other facts, and pages that are known to be gone take theirs along."""
        if self._accept_collapse or earlier.read_with != self._recipe.reading():
            return False
        doubted = {url for one in plan.revisions for url in one.doubted}
        missing = {page.url for one in plan.revisions for page in one.new.pages if page.missing_since}
        return has_collapsed(old, doubted, new, missing)

    def _accept(self, plan: Plan, update: SiteUpdate | None) -> bool:
        """False where the site turns out to be an alias of another."""
        visits = [self._as_read(one, plan, update.site if update else None) for one in plan.revisions]
        self._put(visits)
        for left in {one.old.site for one in plan.revisions if one.old.pages and not one.old.alias_of} - {plan.site}:
            if not self._register.of_site(left):  # The domain redirects to this site now.
                self._make_alias(left, plan.site)
        for visit in (visit for visit in visits if visit.was_reached):
            fellows = (other for other in self._register.of_site(plan.site) if other.is_like(visit))
            self._put(replace(other, pages=visit.pages) for other in fellows if other.pages != visit.pages)
        if other := stand_in_for(visits[0], self._register):
            self._make_alias(plan.site, other.site)
            return False
        for other in made_needless_by(visits[0], self._register):
            self._make_alias(other.site, plan.site)
        self.unwritten.put(plan.site, update, plan.job)
        self._tally.rebuilt.append(plan.site)
        return True

    def _as_read(self, revision: Revision, plan: Plan, site: Site | None) -> Visit:
        verdict = verdict_on(site, self._ontology, is_a_shell=revision.walk.is_a_shell)
        read = replace(revision.new, verdict=verdict, edition=plan.edition, read_with=self._recipe.reading())
        outcome = verdict if revision.fetched else read.outcome
        return replace(read, outcome=outcome, alias_of=None, flag=None, refused="", redirected_at=None)

    def _hold_back(self, plan: Plan, flag: str, detail: str, **more: Any) -> None:
        """The store keeps the site as it is. A page that went missing still expires in its time."""
        for one in plan.revisions:
            since = {page.key: page.missing_since for page in one.new.pages if flag == INCOMPLETE}
            pages = tuple(replace(p, missing_since=since.get(p.key, p.missing_since)) for p in one.old.pages)
            outcome = one.new.outcome if one.old.pages else verdict_on(None, self._ontology, is_a_shell=False)
            held = replace(one.new, site=one.old.site, pages=pages, outcome=outcome, flag=flag, detail=detail)
            self._put([replace(held, **more)])

    def _make_alias(self, site: str, of: str) -> None:
        visits = (*self._register.of_site(site), *self._register.aliases_of(site))
        self._put(replace(visit, alias_of=of, outcome=OK if visit.was_reached else visit.outcome) for visit in visits)
        self.unwritten.put(site, None)

    def _put(self, visits: Iterable[Visit]) -> None:
        for visit in list(visits):
            self._register.put(visit)
            self.unwritten.note(visit.entry())
