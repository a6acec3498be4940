"""Who reads the pages of a run, and what one page may take."""

import math
from dataclasses import dataclass, replace
from numbers import Integral, Real
from typing import Any, TypedDict

from getess.errors import GetessError

PAGE_SECONDS = 30
PAGE_MEGABYTES = 500


class Staffing(TypedDict, total=False):
    """Each keyword means what the command line's option of that name does."""

    workers: int | None
    scheduler: str | None
    page_timeout: float | None
    page_memory: int | None


def _is_unset_or_from(least: int, value: float | None, kind: type) -> bool:
    return value is None or (isinstance(value, kind) and least <= value < math.inf)


@dataclass(frozen=True, slots=True)
class Crew:
    """None stands for the default."""

    workers: int | None = None
    scheduler: str | None = None
    page_timeout: float | None = None
    page_memory: int | None = None
    apart: bool = False
    """Even a few pages are read in a process of their own."""

    def __post_init__(self) -> None:
        if not _is_unset_or_from(1, self.workers, Integral):
            raise GetessError(f"The number of workers must be a whole number, 1 or more, not {self.workers!r}.")
        if self.scheduler is not None and not (isinstance(self.scheduler, str) and self.scheduler.strip()):
            raise GetessError(
                f"{self.scheduler!r} is not the address of a Dask scheduler. Write it like tcp://10.0.0.1:8786."
            )
        if not _is_unset_or_from(0, self.page_timeout, Real):
            raise GetessError(
                f"The time for a page must be a number of seconds, or 0 for no limit, not {self.page_timeout!r}."
            )
        if not _is_unset_or_from(0, self.page_memory, Real):
            raise GetessError(
                f"The memory for a page must be a number of megabytes, or 0 for no limit, not {self.page_memory!r}."
            )

    def taking(self, options: dict[str, Any]) -> "Crew":
        """With those of the options that are a crew's. They are removed there."""
        return replace(self, **{name: options.pop(name) for name in Staffing.__optional_keys__ & options.keys()})

    def prepare(self) -> None:
        """Pages will be read soon, so workers may load their libraries while this process loads its own."""
        from getess.run.workers.process import start_spares
        from getess.run.workers.usage import usable_cores

        if not self.scheduler:
            start_spares(min(self.workers or 1, usable_cores()))


DEFAULT_CREW = Crew()
