"""All the visits of a store, found by start, by site and by what their first page says."""

from collections import defaultdict
from collections.abc import Iterable

from getess.run.crawling.visits import OK, Visit


class Register:
    def __init__(self, visits: Iterable[Visit]) -> None:
        self.by_key: dict[str, Visit] = {}
        self._by_site, self._by_checksum = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
        for visit in visits:
            self.put(visit)

    def put(self, visit: Visit) -> None:
        """The indexes only grow, so what they give is checked."""
        self.by_key[key := visit.start.key] = visit
        for site in (visit.site, visit.shown_site):
            self._by_site[site].add(key)
        for page in visit.pages[:1]:
            self._by_checksum[page.checksum].add(key)

    def of_site(self, site: str) -> list[Visit]:
        """Those whose pages it holds."""
        return [visit for visit in self._some(self._by_site[site]) if visit.site == site and not visit.alias_of]

    def aliases_of(self, site: str) -> list[Visit]:
        return [visit for visit in self._some(self._by_site[site]) if visit.alias_of == site]

    def twin_of(self, visit: Visit) -> Visit | None:
        """Another site with the same first page, and the same under every other path that both have."""
        others = self._some(self._by_checksum[visit.pages[0].checksum]) if visit.pages else ()
        return next((one for one in others if not (one.alias_of or one.flag) and _are_twins(visit, one)), None)

    def _some(self, keys: Iterable[str]) -> list[Visit]:
        return sorted((self.by_key[key] for key in keys if key in self.by_key), key=lambda visit: visit.number)


def seniority(visit: Visit) -> tuple[bool, int]:
    """Of two twins the lower names the site. One whose links all lead to the other has only its first page."""
    return len(visit.pages) <= 1, visit.number


def _are_twins(one: Visit, other: Visit) -> bool:
    """Parked and empty sites look alike without being one, so each must have facts, or link to the other."""
    if one.site == other.site or one.start.path != other.start.path or not other.pages:
        return False
    mine, theirs = _by_path(one), _by_path(other)
    are_alike = one.pages[0].checksum == other.pages[0].checksum
    are_real = all(
        a.verdict == OK or (a.points_to == b.site and b.verdict == OK) for a, b in ((one, other), (other, one))
    )
    return are_alike and are_real and all(mine[path] == theirs[path] for path in mine.keys() & theirs.keys())


def _by_path(visit: Visit) -> dict[str, str]:
    return {page.key.partition("/")[2]: page.checksum for page in visit.pages if not page.missing_since}
