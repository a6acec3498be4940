"""What a run says while it works, and at its end."""

from dataclasses import dataclass

from getess.gather.capture import Problem


@dataclass(frozen=True, slots=True)
class Report:
    sites: tuple[str, ...]
    """The names of the sites that were read."""
    pages: int
    """Those that were given and read. Stored pages that were merged anew are not counted."""
    refused: int
    abstracts: int
    problems: tuple[Problem, ...]
    unread_sources: tuple[str, ...]
    """The sources of which not one page could be read."""
    added_names: tuple[str, ...] = ()
    """What was appended to the file of known names."""


class Listener:
    """Hears nothing. A front overrides what it shows."""

    def progress(self, done: int, total: int) -> None:
        """In pages."""

    def sites(self, done: int, total: int) -> None:
        """A crawl's progress."""

    def requests(self, done: int, total: int, found: int) -> None:
        """A focused crawl's progress, with the number of pages on topic."""

    def remark(self, text: str) -> None:
        """A step of a long run."""

    def problem(self, problem: Problem) -> None:
        """As soon as it is known. The report has them all again."""
