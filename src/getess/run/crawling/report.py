"""What a crawl or a refresh says at its end."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from getess.gather.capture import Problem


@dataclass(frozen=True, slots=True)
class InputReport:
    """A row of the view `inputs`."""

    input: str | None
    site: str | None
    outcome: str
    reached: bool
    """Its first page was fetched, whatever it then yielded."""
    detail: str | None = None
    flag: str | None = None
    final_url: str | None = None
    list: str | None = None
    line: int | None = None


@dataclass(frozen=True, slots=True)
class CrawlReport:
    started_at: datetime
    finished_at: datetime
    inputs: tuple[InputReport, ...]
    """Those of this run, with the ones that the run it resumed had finished."""
    requests: int
    pages_read: int
    sites_rebuilt: tuple[str, ...]
    changes: int
    problems: tuple[Problem, ...]

    @property
    def outcomes(self) -> dict[str, int]:
        return dict(Counter(one.outcome for one in self.inputs).most_common())
