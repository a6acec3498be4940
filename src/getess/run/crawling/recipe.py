"""The options of a crawl, as a store remembers them for its refreshes."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from importlib.metadata import version
from os import fspath
from pathlib import Path
from typing import Any

from getess.crawl.glance import digest
from getess.crawl.options import Fetching
from getess.knowledge.domains import built_in_domains, find_domains
from getess.knowledge.load import load_knowledge
from getess.knowledge.terms import DEFAULT_BASE_IRI
from getess.run.settings import Settings, make_settings

FETCHING = frozenset(one.name for one in fields(Fetching))


@dataclass(frozen=True, slots=True)
class Recipe:
    domains: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    base_iri: str = DEFAULT_BASE_IRI
    names: str | None = None
    table_model: str | None = None
    fetching: Fetching = field(default_factory=Fetching)
    by_link: bool = False
    """A focused crawl found the site. The user did not name it, so it may not have a private address."""

    def with_options(self, options: Mapping[str, Any]) -> "Recipe":
        """Paths become absolute, for a refresh may run in another folder."""
        reading = {name: value for name, value in options.items() if name not in FETCHING}
        for name in reading.keys() & {"domains", "ignore"}:
            reading[name] = tuple(
                map(fspath, [reading[name]] if isinstance(reading[name], str | Path) else reading[name])
            )
        if "domains" in reading:
            find_domains(reading["domains"])
            reading["domains"] = tuple(
                one if one in built_in_domains() else _absolute(one) for one in reading["domains"]
            )
        for name in reading.keys() & {"names", "table_model"}:
            reading[name] = reading[name] and _absolute(reading[name])
        fetching = replace(self.fetching, **{name: value for name, value in options.items() if name in FETCHING})
        return replace(self, fetching=fetching, **reading)

    def settings(self) -> Settings:
        reading = {name: value for name, value in asdict(self).items() if name not in ("fetching", "by_link")}
        return make_settings(**reading, replace=True)

    def check(self) -> None:
        load_knowledge(self.settings().domains)

    def reading(self) -> str:
        """A digest of the user's choice of what is read."""
        return digest(*self.domains, "", *self.ignore)

    def edition(self) -> str:
        """It changes with whatever can change the facts of a page that did not."""
        domains = find_domains(self.domains)
        paths = [path for domain in domains for path in (*domain.ontologies, *domain.grammars)]
        paths += map(Path, filter(None, (self.names, self.table_model)))
        return digest(version("getess"), self.base_iri, *self.ignore, *(path.read_bytes().hex() for path in paths))

    @classmethod
    def of(cls, state: Mapping[str, Any]) -> "Recipe":
        lists = {name: tuple(state[name]) for name in ("domains", "ignore")}
        return cls(**{**state, **lists, "fetching": Fetching(**state["fetching"])})


def _absolute(path: str | Path) -> str:
    return str(Path(path).absolute())
