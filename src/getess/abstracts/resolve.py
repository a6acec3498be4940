"""The one resolver: agreeing claims add up, denials count against, cardinalities pick winners."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain, starmap

from getess.abstracts import trace
from getess.abstracts.claims import Claim, Node
from getess.abstracts.model import Evidence, Ref
from getess.abstracts.trace import Defeat, Lost
from getess.frozen import frozen
from getess.knowledge import terms
from getess.knowledge.ontology import Ontology, Property
from getess.knowledge.spelling import plain
from getess.language.values.value import Scalar

MIN_CONFIDENCE = 0.5
MIN_CONFIDENCE_OF_THE_BEST = 0.2
"""The best value of a property stands on less than further ones."""
REPEAT_WEIGHT = 0.3
"""The same rule agreeing with itself in another place says less than another rule does."""
MAX_REPEATS = 3
RIVAL_WEIGHT = 0.3
MAX_EVIDENCE = 6
MAX_REJECTED = 5


@frozen
class Verdict:
    property: str
    value: Scalar | Ref | Node
    key: str
    confidence: float
    evidence: tuple[Evidence, ...]
    accepted: bool = False


Verdicts = dict[Node, list[Verdict]]


def resolve(roots: Sequence[Node], claims: Iterable[Claim], ontology: Ontology) -> Verdicts:
    """The verdicts on the roots and on every node that an accepted one leads to."""
    by_node: dict[Node, list[Claim]] = defaultdict(list)
    for claim in claims:
        by_node[claim.subject].append(claim)
    rising = {concept for concept in {root.concept for root in roots} if _has_parts(concept, ontology)}
    for root in roots:
        if root.concept in rising:
            _roll_up(root, by_node, ontology)
    verdicts: Verdicts = {}
    pending = list(roots)
    lost: list[Lost] | None = [] if trace.is_on() else None
    described = {node.path.partition("#")[0] for node in by_node if "#" in node.path}
    for node in pending:
        if node not in verdicts:
            found = _decide(node, by_node[node], ontology, lost)
            found = _yielded(node, _with_superproperties(found, ontology), ontology, lost)
            for verdict in [verdict for verdict in found if verdict.accepted] if node.path in described else ():
                if dependent := by_node.get(node.about(verdict.property, verdict.key)):
                    found += _decide(node, dependent, ontology, lost)
            verdicts[node] = found
            pending += [v.value for v in found if v.accepted and isinstance(v.value, Node)]
    if traced := trace.is_on():
        made = [claim for own in by_node.values() for claim in own]
        traced.resolutions[tuple(roots)] = trace.Resolution(made, verdicts, lost or ())
    return verdicts


def _has_parts(concept: str, ontology: Ontology) -> bool:
    return any(prop.part_of for prop in ontology.properties_of(concept))


def _roll_up(node: Node, by_node: dict[Node, list[Claim]], ontology: Ontology) -> None:
    """What a part has, the whole has; what one part lacks, it need not lack."""
    wholes = {prop.iri for prop in ontology.properties_of(node.concept) if prop.part_of}
    rising = {prop.iri for prop in ontology.properties_of(node.concept) if prop.rolls_up}
    parts = {
        c.value: None for c in by_node[node] if c.property in wholes and isinstance(c.value, Node) and c.value != node
    }
    for part in parts:
        by_node[node] += [
            replace(c, subject=node) for c in by_node[part] if c.property in rising and c.evidence.weight > 0
        ]


def _yielded(node: Node, verdicts: list[Verdict], ontology: Ontology, lost: list[Lost] | None) -> list[Verdict]:
    found, held = [], None
    for verdict in verdicts:
        if others := ontology.properties[verdict.property].yields_to:
            held = held or {(one.property, one.key): one for one in verdicts if one.accepted}
            if winners := [held[other, verdict.key] for other in sorted(others) if (other, verdict.key) in held]:
                if verdict.accepted and lost is not None:
                    lost.append(Lost(node, verdict, Defeat.YIELDED, winners=tuple(winners)))
                verdict = replace(verdict, accepted=False)
        found.append(verdict)
    return found


def _with_superproperties(verdicts: list[Verdict], ontology: Ontology) -> list[Verdict]:
    found = {(verdict.property, verdict.key): verdict for verdict in verdicts}
    for one in verdicts:
        for iri in ontology.properties[one.property].supers if one.accepted else ():
            own = found.get((iri, one.key))
            if iri in ontology.properties and not (own and own.accepted and own.confidence >= one.confidence):
                found[iri, one.key] = Verdict(iri, one.value, one.key, one.confidence, one.evidence, True)
    return list(found.values())


def _decide(node: Node, claims: Iterable[Claim], ontology: Ontology, lost: list[Lost] | None) -> list[Verdict]:
    """`lost` collects the losers for the trace."""
    groups: dict[str, dict[str, list[Claim]]] = defaultdict(dict)
    decisive: dict[str, set[str]] = defaultdict(set)
    for claim in claims:
        key = claim.value.path if isinstance(claim.value, Node) else claim.key or plain(str(claim.value))
        groups[claim.property].setdefault(key, []).append(claim)
        if claim.decisive and claim.evidence.weight >= MIN_CONFIDENCE:
            decisive[claim.property].add(key)
    found: list[Verdict] = []
    for iri in sorted(groups):
        prop, ranked, decided = ontology.properties[iri], [*starmap(_weigh, groups[iri].items())], decisive[iri]
        if len(ranked) > 1:
            ranked.sort(key=lambda v: (v.key not in decided, -round(v.confidence, 6), _place(v), v.key))
        most = ontology.max_count(node.concept, prop)
        if len(ranked) == 1 and most != 0 and (only := ranked[0]).confidence >= MIN_CONFIDENCE:  # The usual case.
            found.append(Verdict(iri, only.value, only.key, only.confidence, only.evidence, True))
        else:
            found += _select(node, ranked, prop, len(decided) if decided and most is None else most, decided, lost)
    return found


def _place(verdict: Verdict) -> int:
    """Of two values that are equally sure, a page gives the more important one first."""
    return verdict.evidence[0].start or 0


def _weigh(key: str, claims: list[Claim]) -> Verdict:
    if len(claims) == 1 and (only := claims[0]).evidence.weight > 0:  # The usual case, with nothing to add up.
        confidence = 1 - (1 - only.evidence.weight)  # To the last bit what `_combine` gives.
        return Verdict(only.property, only.value, key, confidence, (_rounded(only.evidence),))
    evidence = sorted(
        {claim.evidence for claim in claims}, key=lambda e: (-abs(e.weight), e.url, e.start or 0, e.rule, e.quote)
    )
    denying = [e for e in evidence if e.weight < 0]
    support, denial = _combine([e for e in evidence if e.weight > 0]), _combine(denying) if denying else 0
    confidence = 0.0 if denial >= support else support * (1 - denial * RIVAL_WEIGHT)
    kept = tuple(map(_rounded, evidence[:MAX_EVIDENCE]))
    if len(evidence) > MAX_EVIDENCE and (traced := trace.is_on()):
        traced.further[kept] = evidence[MAX_EVIDENCE:]
    return Verdict(claims[0].property, _best_spelling(claims), key, confidence, kept)


def _best_spelling(claims: list[Claim]) -> Scalar | Ref | Node:
    spellings: dict[Scalar | Ref | Node, float] = defaultdict(float)
    for claim in claims:
        spellings[claim.value] += abs(claim.evidence.weight)
    if len(spellings) == 1:
        return claims[0].value
    # 'HRB 12' also says '12', so it has those votes too.
    votes = {one: sum(w for other, w in spellings.items() if f" {one}".endswith(f" {other}")) for one in spellings}
    return max(votes, key=lambda spelling: (round(votes[spelling], 6), len(str(spelling)), str(spelling)))


@lru_cache(maxsize=4096, typed=True)
def to_three_places(weight: float) -> float:
    """`round` goes by way of decimal digits, which is slow, and the same weights come again and again."""
    return round(weight, 3)


def _rounded(e: Evidence) -> Evidence:
    weight = to_three_places(e.weight)
    return e if weight == e.weight else Evidence(e.url, e.rule, e.quote, e.origin, weight, e.start, e.end, e.note)


def _combine(strongest_first: Iterable[Evidence]) -> float:
    """The chance that not all of the evidence is wrong."""
    by_rule: dict[str, list[float]] = {}
    for evidence in strongest_first:
        if (doubts := by_rule.get(evidence.rule)) is None:
            by_rule[evidence.rule] = [1 - abs(evidence.weight)]
        elif len(doubts) <= MAX_REPEATS:
            doubts.append(1 - REPEAT_WEIGHT * abs(evidence.weight))
    return 1 - math.prod(chain.from_iterable(by_rule.values()))


def _select(
    node: Node, ranked: list[Verdict], prop: Property, most: int | None, decided: set[str], lost: list[Lost] | None
) -> Iterator[Verdict]:
    """A field of a value is as sure as the value, so its best spelling stands at any confidence."""
    rejected = 0
    for rank, verdict in enumerate(ranked):
        needed = MIN_CONFIDENCE if rank else 0 if prop.field or prop.iri == terms.NAME else MIN_CONFIDENCE_OF_THE_BEST
        if verdict.confidence > 0 and verdict.confidence >= needed and (most is None or rank < most):
            rival = ranked[most].confidence if most is not None and len(ranked) > most else 0
            confidence = verdict.confidence * (1 - RIVAL_WEIGHT * rival)
            yield Verdict(verdict.property, verdict.value, verdict.key, confidence, verdict.evidence, accepted=True)
            continue
        beaten = most is not None and rank >= most
        if lost is not None:
            outranked = Defeat.OVERRULED if decided and verdict.key not in decided else Defeat.BEATEN
            denied = not verdict.confidence and any(evidence.weight < 0 for evidence in verdict.evidence)
            defeat = Defeat.DENIED if denied else outranked if beaten else Defeat.WEAK
            lost.append(Lost(node, verdict, defeat, needed, tuple(ranked[:most]) if beaten else ()))
        if (rejected := rejected + 1) <= MAX_REJECTED:
            yield replace(verdict, confidence=verdict.confidence * (1 - RIVAL_WEIGHT * ranked[0].confidence * beaten))
