"""All the visits of a store, found by start, by site and by what their first page says."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from getess.run.crawling.visits import OK, Visit

_Index = tuple[str, ...]


class Register:
    def __init__(self, visits: Iterable[Visit]) -> None:
        self.by_key: dict[str, Visit] = {}
        self._keys = defaultdict[_Index, set[str]](set)
        for visit in visits:
            self.put(visit)

    def put(self, visit: Visit) -> None:
        self.remove(visit)
        self.by_key[key := visit.start.key] = visit
        for index in _indexes(visit):
            self._keys[index].add(key)

    def remove(self, visit: Visit) -> None:
        if old := self.by_key.pop(key := visit.start.key, None):
            for index in _indexes(old):
                self._keys[index].discard(key)

    def of_site(self, site: str) -> list[Visit]:
        """Those whose pages it holds."""
        return self._some(("site", site))

    def aliases_of(self, site: str) -> list[Visit]:
        return self._some(("alias", site))

    def look_alikes(self, visit: Visit) -> list[Visit]:
        """Of other sites with the same first page. Parked and empty sites look alike without being one, so each of two
        must have facts, or link to the other, which has."""
        if not visit.pages:
            return []
        checksum = visit.pages[0].checksum
        found = self._some(("first page", checksum, ""), ("first page", checksum, visit.site))
        if visit.verdict != OK:
            found = [other for other in found if other.site == visit.points_to and other.verdict == OK]
        return [other for other in found if other.site != visit.site]

    def _some(self, *indexes: _Index) -> list[Visit]:
        keys = (key for index in indexes for key in self._keys.get(index, ()))
        return sorted(map(self.by_key.__getitem__, keys), key=lambda visit: visit.number)


def _indexes(visit: Visit) -> Iterator[_Index]:
    yield ("alias", visit.alias_of) if visit.alias_of else ("site", visit.site)
    if visit.pages and not (visit.alias_of or visit.flag):
        yield "first page", visit.pages[0].checksum, "" if visit.verdict == OK else visit.points_to or visit.site
