"""Where a walk starts, and what it comes back with."""

from dataclasses import dataclass, field

from getess.crawl.glance import digest
from getess.gather.page import Page
from getess.gather.urls import site_of
from getess.gather.web.answer import Answer, Failure, Validators


@dataclass(frozen=True, slots=True)
class Start:
    urls: tuple[str, ...]
    path: str = ""

    @property
    def site(self) -> str:
        return site_of(self.urls[0])

    @property
    def key(self) -> str:
        return digest(*sorted(self.urls), self.path)


@dataclass(frozen=True, slots=True)
class Held:
    """A stored page, for a conditional request."""

    page: Page
    validators: Validators


@dataclass(frozen=True, slots=True)
class Likeness:
    """Digests by which a page is known again under another URL. One that it lacks is empty."""

    content: str
    title: str
    kind: str


@dataclass(frozen=True, slots=True)
class Found:
    page: Page
    validators: Validators
    checksum: str
    likeness: Likeness
    redirects: tuple[str, ...]


@dataclass(slots=True)
class Walk:
    entrance: Answer
    """Without its body. If it has a failure, nothing else was asked for."""
    entered_by: str | None = None
    pages: list[Found] = field(default_factory=list)
    unlinked: list[Found] = field(default_factory=list)
    """Stored pages that are still there, though the walk no longer leads to them."""
    gone: set[str] = field(default_factory=set)
    """The `page_key` of each page that is not found, or no longer to be read by robots."""
    unanswered: set[str] = field(default_factory=set)
    is_cut_short: bool = False
    """The server stopped answering, or failed on a sitemap."""
    unindexed: int = 0
    forbidden: int = 0
    beyond_budget: int = 0
    is_a_shell: bool = False
    points_to: str = ""
    """The site that most links of the first page lead to."""
    requests: int = 1
    """With that for robots.txt, and without retries."""

    @property
    def remarks(self) -> str:
        counts = {
            "left out for noindex": self.unindexed,
            "forbidden by robots.txt": self.forbidden,
            "without an answer": len(self.unanswered),
            "beyond --max-requests": self.beyond_budget,
        }
        said = [f"{count} page{'s' * (count > 1)} {what}" for what, count in counts.items() if count]
        return "; ".join(["scripts build the page, so try --render"] * self.is_a_shell + said)


def page_of(answer: Answer) -> Page:
    modified = answer.validators.last_modified
    return Page(site_of(answer.url), answer.url, answer.body, answer.fetched_at, answer.content_type, modified)


def is_withdrawn(answer: Answer) -> bool:
    """The page is gone, or its owner no longer wants robots to read it."""
    return answer.is_gone or answer.is_forbidden


def is_passing(answer: Answer) -> bool:
    """The failure says nothing about the page, which may well be there tomorrow."""
    is_the_servers = answer.failure is Failure.BLOCKED and answer.status is not None
    is_unanswered = answer.failure in (Failure.DNS, Failure.TLS, Failure.TIMEOUT, Failure.ROBOTS)
    return is_the_servers or (is_unanswered and not answer.is_forbidden)
