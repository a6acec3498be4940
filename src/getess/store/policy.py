"""How little a store holds: what it excludes, and how long it keeps pages and history."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime, timedelta
from functools import cached_property, reduce
from operator import or_
from typing import TYPE_CHECKING, Any

from getess.abstracts.model import Site
from getess.errors import GetessError
from getess.knowledge.domains import Domain
from getess.store.catalogue import all_prefixes, to_remember
from getess.store.durations import FOREVER, format_duration, parse_duration
from getess.store.exclusions import Cover, all_terms, cover_of, find_term, ontologies_of, short_name
from getess.store.redaction import Redaction

if TYPE_CHECKING:
    from getess.knowledge.ontology import Ontology

GRACE = 0.1
"""As a share of a time limit. Rebuilding the database at every write would take far longer than the writes."""


@dataclass(frozen=True)
class Policy:
    excluded: Mapping[str, Cover] = field(default_factory=dict)
    """By the IRI of the property or class that the user named."""
    keep_pages: timedelta = FOREVER
    keep_history: timedelta = FOREVER

    def __bool__(self) -> bool:
        return bool(self.excluded) or self.limits_pages or self.limits_history

    @property
    def limits_pages(self) -> bool:
        return self.keep_pages < FOREVER

    @property
    def limits_history(self) -> bool:
        return self.keep_history < FOREVER

    @property
    def rebuild_after(self) -> timedelta:
        """How long the database's files may keep the text of what has expired or was replaced."""
        limits = [limit for limit in (self.keep_pages, self.keep_history) if timedelta(0) < limit < FOREVER]
        return min(limits) * GRACE if limits else FOREVER

    @cached_property
    def cover(self) -> Cover:
        return reduce(or_, self.excluded.values(), Cover())

    @property
    def warning(self) -> str | None:
        if not (self.excluded and self.keep_pages):
            return None
        return "The archived pages still hold what is excluded. To keep no pages, use --keep-pages no."

    def excludes_more_than(self, other: "Policy") -> bool:
        return self.cover | other.cover != other.cover

    def is_stricter_than(self, other: "Policy") -> bool:
        """In any one respect."""
        is_shorter = self.keep_pages < other.keep_pages or self.keep_history < other.keep_history
        return is_shorter or self.excludes_more_than(other)

    def apply(self, site: Site) -> Site:
        """The site as it would be stored now. Applying it again changes nothing."""
        kept = Redaction(site, self.cover).site() if self.excluded else site
        if self.keeps_pages_from(page.fetched_at for page in site.pages):
            return kept
        return replace(kept, pages=tuple(replace(page, text="") for page in kept.pages))

    def keeps_pages_from(self, fetch_times: Iterable[datetime]) -> bool:
        """A site's pages go together, with the oldest: some of them could not be merged into the same facts."""
        return bool(self.keep_pages) and all(is_within(self.keep_pages, time) for time in fetch_times)

    def changed(
        self,
        *,
        exclude: Iterable[str] = (),
        include: Iterable[str] = (),
        keep_pages: timedelta | str | None = None,
        keep_history: timedelta | str | None = None,
        domains: Sequence[Domain] = (),
    ) -> "Policy":
        """Raises GetessError for an unknown term or duration. What is not given stays as it is."""
        policy = Policy(self.excluded, _limit(keep_pages, self.keep_pages), _limit(keep_history, self.keep_history))
        exclude, include = ([names] if isinstance(names, str) else list(names) for names in (exclude, include))
        if not (exclude or include):
            return policy.covering(domains)
        ontologies, prefixes = ontologies_of(domains, built_in=True), all_prefixes(to_remember(domains))
        terms = all_terms(ontologies) | set(self.excluded)
        added, lifted = ({find_term(name, terms, prefixes) for name in names} for names in (exclude, include))
        excluded = {term: cover for term, cover in self.excluded.items() if term not in lifted}
        policy = replace(policy, excluded=dict.fromkeys(added, Cover()) | excluded)._widened(ontologies)
        for term, cover in policy.excluded.items():
            if clash := lifted & (cover.properties | cover.classes):
                inner, outer = short_name(min(clash), prefixes), short_name(term, prefixes)
                raise GetessError(f"{inner} cannot be included while {outer} is excluded. Include that too.")
        return policy

    def covering(self, domains: Sequence[Domain]) -> "Policy":
        """With the sub-properties, subclasses and equivalents that these domains add."""
        return self._widened(ontologies_of(domains)) if self.excluded else self

    def _widened(self, ontologies: Sequence["Ontology"]) -> "Policy":
        excluded = {
            term: reduce(or_, (cover_of(term, ontology) for ontology in ontologies), cover)
            for term, cover in sorted(self.excluded.items())
        }
        return replace(self, excluded=excluded)

    def to_json(self) -> dict[str, Any]:
        excluded = {
            term: {part: sorted(iris) for part, iris in asdict(cover).items()} for term, cover in self.excluded.items()
        }
        pages, history = format_duration(self.keep_pages), format_duration(self.keep_history)
        return {"excluded": excluded, "keep_pages": pages, "keep_history": history}

    @classmethod
    def from_json(cls, content: Mapping[str, Any]) -> "Policy":
        excluded = {
            term: Cover(**{part: frozenset(iris) for part, iris in cover.items()})
            for term, cover in content["excluded"].items()
        }
        return cls(excluded, parse_duration(content["keep_pages"]), parse_duration(content["keep_history"]))


def is_within(limit: timedelta, since: datetime) -> bool:
    return bool(limit) and datetime.now(UTC) - since < limit


def _limit(given: timedelta | str | None, otherwise: timedelta) -> timedelta:
    if given is None:
        return otherwise
    # A timedelta takes the way through text too: it must be one that a manifest can hold.
    return parse_duration(given if isinstance(given, str) else format_duration(given))
