"""Find the thing that a correction is about, also where a new reading has given it another IRI.

| Mark | The thing |
|---|---|
| key | has all these values; or the one thing that nearly has them, as with a longer name |
| exact | must have it, because another thing was nearly the same |
| sign | is the only one with it, like the address of its own page |
| hint | is preferred for it among several with one key |
| via | is the only value of this property of its owner |

A value counts as it was read, and as the user corrected it: the page may have been put right since.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

from getess.abstracts.model import Ref, Site, Thing
from getess.knowledge.spelling import plain_words
from getess.store.corrections.model import Mark, Record, Target
from getess.store.corrections.wording import are_alike, text_of


def base_of(site: Site) -> str:
    """What the IRIs of its things begin with. That of a head adds its class and its key."""
    return next((head.rsplit("/", 2)[0] + "/" for head in site.abstracts), "")


def kin_of(iri: str, things: Mapping[str, Thing]) -> list[Thing]:
    """Those with the same owner and kind, and the thing itself if it is there."""
    stem = iri.rpartition("/")[0]
    return [thing for other, thing in things.items() if other.rpartition("/")[0] == stem]


def texts_of(thing: Thing, prop: str, things: Mapping[str, Thing]) -> list[str]:
    return sorted(text_of(fact.value, things) for fact in thing.facts if fact.property == prop)


def nearly(one: str, other: str) -> bool:
    """Where words were added to a name, or taken away. Numbers must be the same."""
    if not (any(map(str.isalpha, one)) and any(map(str.isalpha, other))):
        return one == other
    fewer, more = sorted((set(plain_words(one)), set(plain_words(other))), key=len)
    return fewer <= more


class Locator:
    def __init__(
        self, base: str, known: Mapping[str, Thing], current: Mapping[str, Thing], records: Iterable[Record]
    ) -> None:
        """`known` has the things before they were corrected, `current` as they are now."""
        self._base, self._known, self._current = base, known, current
        self._corrected: dict[tuple[str, str], list[str]] = defaultdict(list)
        for record in records:
            if (new := record.effect.new) is not None:
                for prop in record.effect.writes:
                    self._corrected[record.target.whole_path, prop].append(text_of(new, {}))

    def find(self, target: Target) -> str | None:
        owner = self.find(target.owner) if target.owner else None
        if target.owner and not owner:
            return None
        iri = f"{owner}/{target.path}" if owner else self._base + target.path
        keys, exact, signs, hints, ways = (
            [mark for mark in target.marks if mark.role == role] for role in ("key", "exact", "sign", "hint", "via")
        )
        if owner and (linked := self._linked(owner, ways)):
            return linked

        def has(thing: Thing, mark: Mark, agree: Callable[[str, str], bool] = are_alike) -> bool:
            wanted = (mark.text, *self._corrected.get((target.whole_path, mark.property), ()))
            return any(agree(text, one) for text in texts_of(thing, mark.property, self._known) for one in wanted)

        if iri in self._known and all(has(self._known[iri], mark) for mark in (*keys, *exact, *hints)):
            return iri
        kin = [thing for thing in kin_of(iri, self._known) if all(has(thing, mark) for mark in exact)]
        keyed = [thing for thing in kin if (keys or exact) and all(has(thing, mark) for mark in keys)]
        hinted = [thing for thing in keyed if all(has(thing, mark) for mark in hints)]
        # A site may give the address of a page to another thing, of which no part of the key is the same.
        possible = [thing for thing in kin if len(keys) < 2 or any(has(thing, mark, nearly) for mark in keys)]
        for found in (
            hinted,
            [thing for thing in possible if thing.iri == iri] if len(keyed) != 1 else keyed,
            [thing for thing in possible if any(has(thing, mark) for mark in signs)],
            [thing for thing in kin if keys and all(has(thing, mark, nearly) for mark in keys)],
        ):
            if len(found) == 1:
                return found[0].iri
        return None

    def _linked(self, owner: str, ways: Sequence[Mark]) -> str | None:
        facts = self._current[owner].facts if owner in self._current else ()
        values = (fact.value for fact in facts if any(fact.property == way.property for way in ways))
        return next((value.iri for value in values if isinstance(value, Ref) and value.iri in self._known), None)
