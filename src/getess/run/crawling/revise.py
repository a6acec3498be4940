"""Compare a walk with what was known: which pages are new, changed, moved, missing or expired."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from getess.crawl.walked import Found, Walk, is_withdrawn
from getess.gather.page import Page
from getess.gather.urls import page_key, site_of
from getess.gather.web.answer import Failure
from getess.run.crawling.visits import OK, KnownPage, Visit


@dataclass(frozen=True, slots=True)
class Revision:
    old: Visit
    new: Visit
    """Its outcome is settled only once its pages are read."""
    walk: Walk
    fetched: Mapping[str, Page]
    """By `page_key`, changed or not."""

    @property
    def changed(self) -> set[str]:
        """The keys of the pages that are new or say something else."""
        before = {(page.url, page.checksum) for page in self.old.pages if self.old.site == self.new.site}
        return {page.key for page in self.new.pages if (page.url, page.checksum) not in before}

    @property
    def differs(self) -> bool:
        return bool(self.changed) or len(self.old.pages) != len(self.new.pages)

    @property
    def doubted(self) -> set[str]:
        """The URLs of the pages that were missing before, or are now known to be gone. Their facts may go."""
        gone = self.walk.gone
        return {
            page.url for page in self.old.pages if page.missing_since or page.key in gone or not self.new.was_reached
        }


def revise(old: Visit, walk: Walk, now: datetime, expire_after: timedelta) -> Revision:
    entrance = walk.entrance
    was_reached = not entrance.failure
    site = site_of(entrance.url) if was_reached else old.site
    pages, unlinked = list(map(_known, walk.pages)), {page.key: page for page in map(_known, walk.unlinked)}
    fetched = {page_key(one.page.url): one.page for one in (*walk.pages, *walk.unlinked)}
    # Where the request for a known page failed, those behind it were not reached either, and nothing is known of them.
    known = {page.key for page in old.pages}
    is_complete = not (walk.is_cut_short or walk.unanswered & known) if was_reached else is_withdrawn(entrance)
    newcomers = [page for page in pages if page.key not in known]
    reached = {page_key(url) for one in walk.pages for url in (one.page.url, *one.redirects)}
    for page in (page for page in old.pages if site == old.site and page.key not in reached):
        if now_known := unlinked.get(page.key):
            page = replace(now_known, likeness=page.likeness, missing_since=page.missing_since)
        if not is_complete and page.key not in walk.gone:
            pages.append(page)
        elif successor := next((new for new in newcomers if _succeeds(new, page, old, walk)), None):
            newcomers.remove(successor)
        elif now - (since := datetime.fromisoformat(page.missing_since or now.isoformat())) < expire_after:
            pages.append(replace(page, missing_since=since.isoformat()))
    new = replace(
        old,
        site=site,
        due_since=None,
        was_reached=was_reached,
        entered_by=walk.entered_by if was_reached else old.entered_by,
        final_url=entrance.url if was_reached or entrance.redirects or entrance.status else None,
        attempted_at=now.isoformat(),
        outcome=str(entrance.failure or ((OK if old.alias_of else old.verdict) if fetched else Failure.NOTHING)),
        detail=_remarks(walk, pages),
        pages=tuple(pages),
        points_to=walk.points_to if was_reached else old.points_to,
    )
    return Revision(old, new, walk, fetched)


def _known(found: Found) -> KnownPage:
    return KnownPage(found.page.url, found.checksum, found.likeness, found.validators)


def _succeeds(new: KnownPage, lost: KnownPage, old: Visit, walk: Walk) -> bool:
    """A title tells only where no other page has it, and the lost page is of no known kind."""
    was, now = lost.likeness, new.likeness
    titles = [page.likeness.title for page in old.pages] + [found.likeness.title for found in walk.pages]
    is_its_title = bool(was.title) and was.title == now.title and titles.count(was.title) == 2
    return was.content == now.content or (was.kind == now.kind if was.kind else is_its_title)


def _remarks(walk: Walk, pages: list[KnownPage]) -> str:
    missing = sum(bool(page.missing_since) for page in pages)
    kept = f"{missing} missing page{'s are' if missing > 1 else ' is'} kept until expiry" if missing else ""
    return "; ".join(filter(None, (walk.entrance.detail, walk.remarks, kept)))
