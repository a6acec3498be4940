"""Which of the user's values fit what is known of a thing, and which known ones stay beside them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

from getess.abstracts.defaults.given import Chain
from getess.abstracts.model import Fact, Value
from getess.knowledge import terms
from getess.knowledge.grammar import Grammar
from getess.knowledge.spelling import plain_words

Known: TypeAlias = Mapping[Chain, Sequence[Fact]]

MIN_PARTS_OF_AN_ADDRESS = 2


def is_borrowed(fact: Fact) -> bool:
    """No page says it of this thing: it was taken from another, by `gx:defaultFrom`."""
    return all(evidence.origin == "inference" and evidence.rule == "default" for evidence in fact.evidence)


def stated_chains(known: Known, link: Fact | None, grammars: Sequence[Grammar]) -> set[Chain]:
    """A page may name the lender, its address or one of its rooms. The values are borrowed then, but some are meant."""
    stated = {chain for chain, facts in known.items() if not all(map(is_borrowed, facts))}
    quotes = [e.quote for e in link.evidence if e.origin != "inference"] if link and not stated else ()
    for quote in quotes:
        words, name = set(plain_words(quote)), {chain for chain in known if _is_the_name(chain)}
        quoted = {chain for chain in known.keys() - name if _words(known[chain]) <= words}
        is_a_room = any("part" in found.fields for grammar in grammars for found in grammar.find(quote))
        is_only_an_address = words <= _words(fact for chain in quoted for fact in known[chain])
        if len(quoted) >= MIN_PARTS_OF_AN_ADDRESS:
            stated |= known.keys() - name
        else:
            stated |= quoted if is_a_room or is_only_an_address else quoted | name
    return stated


def fitted(known: Known, stated: set[Chain], given: Mapping[Chain, Fact], grammars: Sequence[Grammar]) -> Known | None:
    """All values once the user's are among them. None where the pages leave no room for any."""
    said, guessed = _words(given.values()), _words(fact for facts in known.values() for fact in facts)

    def agrees(chain: Chain) -> bool:
        if not _is_the_name(chain):
            return any(_are_alike(fact.value, given[chain].value) for fact in known[chain])
        if chain not in stated:
            return _words([given[chain]]) <= guessed
        names = (str(fact.value) for fact in known[chain])
        is_a_room = any("part" in f.fields for name in names for grammar in grammars for f in grammar.find(name))
        return is_a_room or _words(known[chain]) <= said

    differing = {chain for chain in given if chain in known and not agrees(chain)}
    if differing & stated:
        return None
    new = {chain: [fact] for chain, fact in given.items() if chain not in stated}
    # A place that a page gives only by a street or a town may be any. It is the user's if the row bears that out.
    if not (stated <= given.keys() or any(map(_is_the_name, known))):
        new = {} if any(map(_is_the_name, given)) else new
    # What was borrowed was borrowed together: another hall, or one in another town, is not in the lender's street.
    return {**{chain: known[chain] for chain in known if chain in stated or not differing}, **new} if new else None


def _is_the_name(chain: Chain) -> bool:
    return chain[1:] == (terms.NAME,)


def _are_alike(one: Value, other: Value) -> bool:
    """'Frankfurt' and 'Frankfurt am Main' are, 'Ulm' and 'Neu-Ulm' are not."""
    pairs = zip(plain_words(str(one)), plain_words(str(other)), strict=False)
    return one == other or (isinstance(one, str) and all(left == right for left, right in pairs))


def _words(facts: Iterable[Fact]) -> set[str]:
    return {word for fact in facts for word in plain_words(str(fact.value))}
