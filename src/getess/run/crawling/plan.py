"""From the revisions of a site's visits to the pages that it is to be read from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from getess.abstracts.model import Defaults
from getess.crawl.glance import digest
from getess.gather.capture import HeldCapture
from getess.gather.page import Page
from getess.gather.urls import page_key
from getess.run.crawling.revise import Revision
from getess.run.crawling.visits import Visit
from getess.run.job import Job
from getess.run.settings import Settings


@dataclass(frozen=True, slots=True)
class Plan:
    revisions: Sequence[Revision]
    job: Job
    edition: str
    lacks_pages: bool
    """Some that are not known to be missing are neither stored nor fetched."""

    @property
    def site(self) -> str:
        return self.job.site

    @property
    def state(self) -> str:
        pages = (page for one in self.revisions for page in one.new.pages if not page.missing_since)
        return digest(self.edition, *sorted(page.checksum for page in pages))


def edition_of(knowledge: str, defaults: Sequence[Defaults]) -> str:
    return digest(knowledge, repr(defaults))


def make_plan(
    revisions: Sequence[Revision],
    others: Sequence[Visit],
    stored: Sequence[Page],
    settings: Settings,
    defaults: tuple[Defaults, ...],
    edition: str,
) -> Plan:
    """`others` are the site's visits that were not walked now."""
    reached = [one for one in revisions if one.new.was_reached]
    idle = [*others, *(one.new for one in revisions if not one.new.was_reached)]
    # Of several addresses that lead to one page, the one that was just walked speaks for all.
    idle = [visit for visit in idle if not any(map(visit.is_like, (one.new for one in reached)))]
    known, wanted = _keys((*others, *(one.old for one in revisions))), _keys((*idle, *(one.new for one in reached)))
    # Pages that `extract` gave stay, and so does the stored copy of one that says the same as before.
    pages = {key: page for page in stored if (key := page_key(page.url)) in wanted or key not in known}
    for one in reached:
        changed = one.changed
        pages |= {key: page for key, page in one.fetched.items() if key in changed or key in wanted - pages.keys()}
    needed = {
        page.key for one in (*idle, *(one.new for one in reached)) for page in one.pages if not page.missing_since
    }
    captures = tuple(map(HeldCapture.of, sorted(pages.values(), key=lambda page: page.url)))
    job = Job(revisions[0].new.site, captures, tuple(stored), settings, defaults)
    return Plan(revisions, job, edition, lacks_pages=not pages.keys() >= needed)


def _keys(visits: Iterable[Visit]) -> set[str]:
    return {page.key for visit in visits for page in visit.pages}
