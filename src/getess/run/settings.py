"""The options of a run, checked before any page is read."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pyoxigraph import NamedNode
from selectolax.lexbor import LexborHTMLParser, SelectolaxError

from getess.crawl.options import Fetching
from getess.errors import GetessError
from getess.gather.capture import Capture, Problem
from getess.gather.urls import site_spellings, typed_url
from getess.knowledge.domains import find_domains
from getess.knowledge.terms import DEFAULT_BASE_IRI
from getess.run.crew import DEFAULT_CREW, Crew
from getess.run.names import NamesFile

if TYPE_CHECKING:
    from getess.structure.tables.classifier.model import TableModel

# In a selector, "=" stands only inside brackets or quotes, or after a backslash.
_FOR_ONE_SITE = re.compile(r"""([^=\["'\\]+)=(.*)""", re.S)


@dataclass(frozen=True, slots=True)
class Ignored:
    """A part of the pages that the user calls irrelevant."""

    selector: str
    host: str | None = None

    @classmethod
    def parse(cls, text: str) -> "Ignored":
        match = _FOR_ONE_SITE.fullmatch(text)
        rule = cls(match[2].strip(), match[1].strip()) if match else cls(text.strip())
        try:
            LexborHTMLParser("<p>").css(rule.selector)
        except (SelectolaxError, ValueError):
            raise GetessError(
                f'"{rule.selector}" is not a CSS selector. Write it like "#sidebar", or "example.org=div.advert".'
            ) from None
        return rule

    def applies_to(self, site: str) -> bool:
        return self.host is None or site in site_spellings(self.host)


@dataclass(frozen=True, slots=True)
class Settings:
    domains: tuple[str, ...]
    base_url: str | None
    as_of: datetime | None
    base_iri: str
    ignore: tuple[Ignored, ...]
    crew: Crew
    replace: bool
    names: tuple[str, ...]
    """As they were when the run began, so that no site depends on which came before it."""
    names_file: NamesFile | None
    table_model: "TableModel | None"
    fetching: Fetching

    def fetch(self, urls: Sequence[str]) -> dict[str, list[Capture | Problem]]:
        from getess.crawl.sources import fetch_sources  # Only a run with URLs waits for the network's libraries.

        return fetch_sources(urls, self.domains, self.fetching)


def make_settings(
    *,
    domains: Iterable[str | os.PathLike[str]] = (),
    base_url: str | None = None,
    as_of: date | str | None = None,
    base_iri: str = DEFAULT_BASE_IRI,
    ignore: Iterable[str] = (),
    crew: Crew = DEFAULT_CREW,
    replace: bool = False,
    names: str | os.PathLike[str] | None = None,
    add_names: bool = False,
    table_model: str | os.PathLike[str] | None = None,
    **more: Any,
) -> Settings:
    """Raises GetessError for an option that cannot be used."""
    chosen = tuple(os.fspath(name) for name in ([domains] if isinstance(domains, str | os.PathLike) else domains))
    find_domains(chosen)
    crew = crew.taking(more)
    if add_names and names is None:
        raise GetessError("Names can only be added to a file: name it with --names.")
    names_file = None if names is None else NamesFile(Path(names), growing=add_names)
    return Settings(
        domains=chosen,
        base_url=None if base_url is None else typed_url(base_url),
        as_of=None if as_of is None else _moment(as_of),
        base_iri=_base_iri(base_iri),
        ignore=tuple(map(Ignored.parse, [ignore] if isinstance(ignore, str) else ignore)),
        crew=crew,
        replace=replace,
        names=names_file.read() if names_file else (),
        names_file=names_file,
        table_model=None if table_model is None else _table_model(table_model),
        fetching=Fetching(**more),
    )


def _table_model(path: str | os.PathLike[str]) -> "TableModel":
    from getess.structure.tables.classifier.model import load_model  # Queries and exports need no classifier.

    return load_model(path)


def _moment(value: date | str) -> datetime:
    if isinstance(value, str):
        try:
            value = date.fromisoformat(value) if len(value) <= len("2024-05-31") else datetime.fromisoformat(value)
        except ValueError:
            raise GetessError(f'"{value}" is not a date. Write it like 2024-05-31 or 2024-05-31T18:00+02:00.') from None
    if not isinstance(value, datetime):
        return datetime.combine(value, time(12), UTC)  # At noon it is that day in nearly every time zone.
    return value if value.tzinfo else value.replace(tzinfo=UTC)


def _base_iri(text: str) -> str:
    base = text if text.endswith(("/", "#", ":")) else text + "/"
    try:
        NamedNode(base + "site")
    except ValueError:
        raise GetessError(f'"{text}" is not an absolute IRI. Write it like https://data.example.org/id/.') from None
    return base
