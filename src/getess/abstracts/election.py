"""Which of the addresses on a site is a subject's seat. Each card and each embedded object has a vote."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from getess.abstracts.cards import Card
from getess.abstracts.markup import item_address
from getess.abstracts.parties import Party
from getess.abstracts.reading import Reading, Region
from getess.frozen import frozen
from getess.knowledge import terms
from getess.knowledge.ontology import Concept, Use
from getess.language.analysis import Span
from getess.language.values.address import is_a_box, is_complete, same_place
from getess.language.values.phone import is_dialled_in
from getess.language.values.value import Value
from getess.structure.document import Item, Zone

# Factors on a card's vote.
LATER_ADDRESS, STATED_AS_OWN, NAMES_THE_SITE, MAIL_AT_THE_SITE, A_BRANCH = 0.5, 1.2, 1.3, 1.2, 0.6
ONE_OF_MANY = 0.2
"""Among the venues of a tour or a list of dealers, with nothing to mark it as the site's own."""
MIN_CROWD = 3
MIN_HOST_SHARE = 0.4

FURTHER_VOTES = 0.3
MAX_VOTES = 4
MIN_VOTE, MIN_DECISIVE_VOTE = 0.2, 0.9
MIN_RIVAL = 0.4
"""An address with this share of the leader's score wins if the area code is its own and not the leader's."""
MAX_PARTIAL_ADDRESSES = 20


@frozen
class Vote:
    reading: Reading
    card: Card | None
    address: Value
    weight: float


def cast_votes(
    concept: Concept, regions: Sequence[Region], items: Sequence[tuple[Reading, Item]], *, listed: bool
) -> Iterator[Vote]:
    for region in regions:
        reading = region.reading
        cards = [(c, c.address) for c in region.cards if c.address and _is_addressed(c) and c.party is not Party.THIRD]
        in_the_text = (card for card, _ in cards if reading.document.lines[card.first].zone is not Zone.FOOTER)
        own = [card for card in in_the_text if card.first not in reading.template]
        # A box right above a street address is only the way in which mail gets there.
        own = own[1:] if len(own) > 1 and _is_a_box(own[0]) and own[1].start <= own[0].last + 1 else own
        first = min(own, key=lambda card: _standing(reading, card), default=None)
        crowded = not listed and len({address.parsed.key for _, address in cards}) >= MIN_CROWD
        for card, address in cards:
            weight = _weight(concept, reading, card, address, crowded=crowded)
            later = card is not first and card in own
            yield Vote(reading, card, address, weight * (LATER_ADDRESS if later else 1))
    for reading, item in items:
        if given := item_address(item, reading):
            yield Vote(reading, None, given, given.weight * concept.trust.get(terms.MARKUP, 1))


def elect(concept: Concept, votes: Sequence[Vote]) -> str | None:
    """The seat's key. The kind of page that has the last word decides alone, where it gives a whole address."""
    kinds = concept.decided_on.get(terms.ADDRESS, frozenset())
    decisive = [
        vote
        for vote in votes
        if vote.card and is_complete(vote.address.parsed.key)
        if kinds.intersection(vote.reading.kinds_at(vote.reading.document.lines[vote.card.first]))
    ]
    scores = _scores(decisive if any(vote.weight >= MIN_DECISIVE_VOTE for vote in decisive) else votes)
    ranked = sorted((key for key in scores if scores[key] >= MIN_VOTE), key=lambda key: (-scores[key], key))
    rivals = [key for key in ranked if scores[key] >= MIN_RIVAL * scores[ranked[0]]]
    return _by_area_code(rivals, votes) if rivals else None


def _is_addressed(card: Card) -> bool:
    """A street alone is an address only beside a town or other contact data."""
    return card.address is not None and (len(card.address.parsed.fields) > 1 or len(card.values) > 1)


def _is_a_box(card: Card) -> bool:
    return card.address is not None and is_a_box(card.address.parsed)


def _standing(reading: Reading, card: Card) -> int:
    """0 for a card that is called the head office, 2 for a branch."""
    assert card.address
    lead = Span(reading.document.lines[card.start].start, card.address.start)
    said = [cue.term for cue in reading.analysis.mentions(Use.CUE, lead) if cue.term in (terms.SEAT, terms.BRANCH)]
    return 1 if not said else 0 if said[-1] == terms.SEAT else 2


def _weight(concept: Concept, reading: Reading, card: Card, address: Value, *, crowded: bool) -> float:
    analysis, line = reading.analysis, reading.document.lines[card.first]
    lead = Span(reading.document.lines[card.start].start, address.start)
    labelled = any(analysis.knowledge.ontology.is_a(m.term, concept.iri) for m in analysis.mentions(Use.CONCEPT, lead))
    named = labelled or reading.site_name.host_share(analysis.quote(lead)) >= MIN_HOST_SHARE
    mailed, stated = card.has_mail_at(reading.site_name), card.party is Party.OWN
    in_its_place = concept.trust.keys() & set(reading.kinds_at(line)) - {terms.HOME_PAGE}
    weight = address.weight * reading.trust(line, concept)
    for applies, factor in (
        (stated, STATED_AS_OWN),
        (named, NAMES_THE_SITE),
        (mailed, MAIL_AT_THE_SITE),
        (_standing(reading, card) > 1, A_BRANCH),
        (crowded and not (mailed or stated or in_its_place), ONE_OF_MANY),
    ):
        weight *= factor if applies else 1
    return weight


def _scores(votes: Sequence[Vote]) -> dict[str, float]:
    ballots: dict[str, list[float]] = defaultdict(list)
    for vote in votes:
        ballots[vote.address.parsed.key or ""].append(vote.weight)
    scores = {key: max(cast) + FURTHER_VOTES * sum(sorted(cast)[-MAX_VOTES:-1]) for key, cast in ballots.items()}
    partial = [(key, score) for key, score in scores.items() if not is_complete(key)][:MAX_PARTIAL_ADDRESSES]
    for key in filter(is_complete, ballots):
        scores[key] += sum(score for other, score in partial if same_place(key, other))
    return scores


def _by_area_code(rivals: list[str], votes: Sequence[Vote]) -> str:
    """A village often shares the code of the next town, so only an address in another postal zone can overrule."""
    leader, far = rivals[0], [key for key in rivals if key[:1] != rivals[0][:1] and is_complete(key)]
    own = (vote.card for vote in votes if vote.card and vote.address.parsed.key == leader)
    phones = [str(value.parsed.value) for card in own for value in card.fixed_lines][:1]
    towns = {vote.address.parsed.key: str(vote.address.parsed.fields.get("city", "")) for vote in votes}
    fitting = (key for key in (leader, *far) for phone in phones if far and is_dialled_in(phone, towns[key]))
    return next(fitting, leader)
