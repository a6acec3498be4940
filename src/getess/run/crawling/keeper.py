"""Bring a store up to date with walks: read the sites that changed, and lose no fact to a passing fault."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from getess.abstracts.model import Defaults, Site
from getess.crawl.glance import digest
from getess.crawl.spider import Walked
from getess.gather.capture import HeldCapture, Problem
from getess.gather.urls import page_key
from getess.knowledge.load import load_knowledge
from getess.run.crawling.batch import Batch
from getess.run.crawling.changes import changes_between
from getess.run.crawling.recipe import Recipe
from getess.run.crawling.register import Register, seniority
from getess.run.crawling.revise import Revision, revise
from getess.run.crawling.visits import COLLAPSED, INCOMPLETE, OK, Visit
from getess.run.crawling.yields import has_collapsed, verdict_on
from getess.run.job import Job, Outcome
from getess.run.settings import Settings
from getess.store.durations import parse_duration
from getess.store.embedded import SiteUpdate

Analyse = Callable[[Sequence[Job]], Iterable[tuple[Job, Outcome]]]


@dataclass
class Tally:
    requests: int = 0
    pages_read: int = 0
    changes: int = 0
    rebuilt: list[str] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class _Plan:
    site: str
    revisions: Sequence[Revision]
    job: Job
    edition: str

    @property
    def state(self) -> str:
        pages = (page for one in self.revisions for page in one.new.pages if not page.missing_since)
        return digest(self.edition, *sorted(page.checksum for page in pages))


def edition_of(knowledge: str, defaults: Sequence[Defaults]) -> str:
    return digest(knowledge, repr(defaults))


class Keeper:
    def __init__(
        self,
        register: Register,
        batch: Batch,
        recipe: Recipe,
        settings: Settings,
        *,
        defaults: Callable[[Iterable[Visit]], tuple[Defaults, ...]],
        as_stored: Callable[[Site], Site],
        report: Callable[[Problem], None],
        accept_collapse: bool,
        tally: Tally,
    ) -> None:
        self._register, self._batch, self._recipe, self._settings = register, batch, recipe, settings
        self._defaults, self._as_stored, self._report = defaults, as_stored, report
        self._accept_collapse, self._tally = accept_collapse, tally
        self._ontology, self._edition = load_knowledge(settings.domains).ontology, recipe.edition()

    def keep(self, walked: Iterable[Walked], analyse: Analyse) -> None:
        now = datetime.now(UTC).replace(microsecond=0)
        expire_after = parse_duration(self._recipe.fetching.expire_after)
        by_site: dict[str, list[Revision]] = defaultdict(list)
        for start, walk in (pair for group in walked for pair in group):
            revision = revise(self._register.by_key[start.key], walk, now, expire_after)
            by_site[revision.new.site].append(revision)
            self._tally.requests += walk.requests
        plans = {site: plan for site, revisions in by_site.items() if (plan := self._plan(site, revisions))}
        for job, outcome in analyse([plan.job for plan in plans.values()]):
            self._settle(plans[job.site], outcome, now)

    def _plan(self, site: str, revisions: Sequence[Revision]) -> _Plan | None:
        """None where nothing has to be read."""
        keys = {one.new.start.key for one in revisions}
        others = [visit for visit in self._register.of_site(site) if visit.start.key not in keys]
        visits = [*others, *(one.new for one in revisions)]
        defaults = self._defaults(visits)
        edition = edition_of(self._edition, defaults)
        is_outdated = any(one.old.edition != edition and one.fetched for one in revisions)
        if not (is_outdated or any(one.differs or self._is_orphaned(one.new) for one in revisions)):
            self._put(replace(one.new, flag=None) if one.fetched else one.new for one in revisions)
            return None
        stored = self._batch.pages(site)
        known = {page.key for visit in (*others, *(one.old for one in revisions)) for page in visit.pages}
        wanted = {page.key for visit in visits for page in visit.pages}
        # Pages that `extract` gave stay, and so does the stored copy of one that says the same as before.
        pages = {key: page for page in stored if (key := page_key(page.url)) in wanted or key not in known}
        for one in revisions:
            pages |= {key: page for key, page in one.fetched.items() if key in one.changed or key not in pages}
        captures = tuple(map(HeldCapture.of, sorted(pages.values(), key=lambda page: page.url)))
        plan = _Plan(site, revisions, Job(site, captures, tuple(stored), self._settings, defaults), edition)
        if wanted - pages.keys() and self._batch.site(site):
            self._hold_back(
                plan, INCOMPLETE, "a page that is neither kept nor to be had now is needed to read it again"
            )
        elif not self._accept_collapse and all(one.old.refused == plan.state for one in revisions):
            self._hold_back(plan, COLLAPSED, revisions[0].old.detail)
        else:
            return plan
        return None

    def _is_orphaned(self, visit: Visit) -> bool:
        """An alias whose site no longer has the same pages is a site of its own again."""
        return bool(visit.alias_of and visit.was_reached and not self._register.twin_of(visit))

    def _settle(self, plan: _Plan, outcome: Outcome, now: datetime) -> None:
        self._tally.pages_read += len(plan.job.captures)
        for problem in outcome.problems:
            self._report(problem)
        if plan.job.captures and not outcome.site:
            self._hold_back(plan, INCOMPLETE, "; ".join(problem.cause for problem in outcome.problems))
            return
        revisions, site = plan.revisions, outcome.site and self._as_stored(outcome.site)
        earlier = next((one.old for one in revisions if one.old.pages and not one.old.alias_of), None)
        old = self._batch.site(earlier.site) if earlier else None
        if earlier and old and self._is_a_collapse(plan, earlier, old, site):
            detail = "it yields far fewer facts than before, and keeps those; see --accept-collapse"
            self._hold_back(plan, COLLAPSED, detail, refused=plan.state)
            return
        visits = [self._as_read(one, plan, outcome.site) for one in revisions]
        self._put(visits)
        for left in {one.old.site for one in revisions if one.old.pages and not one.old.alias_of} - {plan.site}:
            self._leave(left, plan.site)
        twin = self._register.twin_of(visits[0])
        if twin and self._is_alone(plan.site, visits) and seniority(twin) < seniority(visits[0]):
            self._make_alias(plan.site, twin.site)
            return
        if twin and self._is_alone(twin.site, [twin]) and seniority(visits[0]) < seniority(twin):
            self._make_alias(twin.site, plan.site)
        self._batch.put(plan.site, SiteUpdate(outcome.site, outcome.pages) if outcome.site else None, plan.job)
        self._tally.rebuilt.append(plan.site)
        if old and old.name == plan.site and any(one.differs for one in revisions):
            changes = list(changes_between(self._as_stored(old), site or Site(plan.site, (), (), ()), self._ontology))
            self._batch.note(*(change.entry(plan.site, now) for change in changes))
            self._tally.changes += len(changes)

    def _is_a_collapse(self, plan: _Plan, earlier: Visit, old: Site, new: Site | None) -> bool:
        """Other domains yield other facts, and pages that are known to be gone take theirs along."""
        if self._accept_collapse or earlier.read_with != self._recipe.reading():
            return False
        doubted = {url for one in plan.revisions for url in one.doubted}
        missing = {page.url for one in plan.revisions for page in one.new.pages if page.missing_since}
        return has_collapsed(old, doubted, new, missing)

    def _as_read(self, revision: Revision, plan: _Plan, site: Site | None) -> Visit:
        verdict = verdict_on(site, self._ontology, is_a_shell=revision.walk.is_a_shell)
        return replace(
            revision.new,
            outcome=verdict if revision.fetched else revision.new.outcome,
            verdict=verdict,
            edition=plan.edition,
            read_with=self._recipe.reading(),
            alias_of=None,
            flag=None,
            refused="",
        )

    def _hold_back(self, plan: _Plan, flag: str, detail: str, refused: str | None = None) -> None:
        """The store keeps the site as it is. A page that went missing still expires in its time."""
        for one in plan.revisions:
            since = {page.key: page.missing_since for page in one.new.pages if flag == INCOMPLETE}
            pages = tuple(
                replace(page, missing_since=since.get(page.key, page.missing_since)) for page in one.old.pages
            )
            outcome = one.new.outcome if one.old.pages else verdict_on(None, self._ontology, is_a_shell=False)
            held = replace(one.new, site=one.old.site, pages=pages, outcome=outcome, flag=flag, detail=detail)
            self._put([replace(held, refused=held.refused if refused is None else refused)])

    def _is_alone(self, site: str, visits: Sequence[Visit]) -> bool:
        """No other start leads into another part of the site."""
        return all(visit.start.path == visits[0].start.path for visit in self._register.of_site(site))

    def _make_alias(self, site: str, of: str) -> None:
        visits = (*self._register.of_site(site), *self._register.aliases_of(site))
        self._put(replace(visit, alias_of=of, outcome=OK if visit.was_reached else visit.outcome) for visit in visits)
        self._batch.put(site, None)

    def _leave(self, old: str, new: str) -> None:
        """A domain now redirects to another. Its facts are under that name."""
        if not self._register.of_site(old):
            self._make_alias(old, new)

    def _put(self, visits: Iterable[Visit]) -> None:
        for visit in list(visits):
            self._register.put(visit)
            self._batch.note(visit.entry())
