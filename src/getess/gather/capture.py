"""A page that is known but not yet loaded, so that an index of many sites stays small."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import overload

from getess.errors import GetessError, PageError
from getess.gather.page import MAX_PAGE_BYTES, OVERSIZED, Page


@dataclass(frozen=True, slots=True)
class Problem:
    """One line for the user."""

    subject: str
    """A source, a file, a URL or a site."""
    cause: str

    def __str__(self) -> str:
        return printable(f"{self.subject}: {self.cause}")


@dataclass(frozen=True, slots=True)
class Capture(ABC):
    site: str
    url: str
    fetched_at: datetime
    label: str
    """The page's name in messages: the path of a file, or the URL of a record."""
    path: Path
    last_modified: str | None = field(default=None, kw_only=True)

    def load(self) -> Page:
        """Raises PageError."""
        try:
            body, content_type = self._read()
        except OSError as error:
            raise PageError(cause_of(error)) from None
        if len(body) > MAX_PAGE_BYTES:
            raise PageError(OVERSIZED)
        return Page(self.site, self.url, body, self.fetched_at, content_type, self.last_modified)

    @abstractmethod
    def _read(self) -> tuple[bytes, str | None]:
        """The body, of which one byte past the limit is enough, and its content type."""


@dataclass(frozen=True, slots=True)
class HeldCapture(Capture):
    """A page that is in memory already."""

    page: Page

    @classmethod
    def of(cls, page: Page) -> "HeldCapture":
        return cls(page.site, page.url, page.fetched_at, page.url, Path(), page, last_modified=page.last_modified)

    def _read(self) -> tuple[bytes, str | None]:
        return self.page.body, self.page.content_type


@dataclass(frozen=True, slots=True)
class FailedCapture(Capture):
    """It stands for a page that could not be loaded, on a machine that lacks its file."""

    cause: str

    def _read(self) -> tuple[bytes, str | None]:
        raise PageError(self.cause)


@dataclass(frozen=True, slots=True)
class LoadedOnDemand(Sequence[Page]):
    """The pages of a site that is too large to hold. Each has been loaded before."""

    captures: tuple[Capture, ...]

    def __len__(self) -> int:
        return len(self.captures)

    @overload
    def __getitem__(self, place: int) -> Page: ...
    @overload
    def __getitem__(self, place: slice) -> Sequence[Page]: ...
    def __getitem__(self, place: int | slice) -> Page | Sequence[Page]:
        if isinstance(place, slice):
            return LoadedOnDemand(self.captures[place])
        try:
            return self.captures[place].load()
        except PageError as error:
            cause = f"{self.captures[place].label} has changed since it was read: {error}."
            raise GetessError(f"{printable(cause)} Run the command again.") from None


def printable(text: str) -> str:
    """One line that a terminal shows and does not obey. Names of files and URLs can hold anything."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def cause_of(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
