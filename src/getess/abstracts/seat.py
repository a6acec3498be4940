"""Which of the addresses on a site is a subject's seat, and so how far each card is the subject's own."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from getess.abstracts.cards import Card
from getess.abstracts.markup import item_address
from getess.abstracts.parties import Party
from getess.abstracts.reading import Reading, Region
from getess.knowledge import terms
from getess.knowledge.ontology import Concept, Use
from getess.language.analysis import Span
from getess.language.values.address import NO_CODE, is_a_box, is_complete, same_place
from getess.language.values.phone import area_code, is_dialled_in
from getess.language.values.value import Value
from getess.structure.document import Item, Line

# Factors on a card's vote for its address.
LATER_ADDRESS, STATED_AS_OWN, NAMES_THE_SITE, MAIL_AT_THE_SITE, FITS_AREA_CODE = 0.5, 1.2, 1.3, 1.2, 1.25
ONE_OF_MANY = 0.2
"""Among the venues of a tour or a list of dealers, with nothing to mark it as the site's own."""
FURTHER_VOTES = 0.3
MAX_VOTES = 4
CLOSE_RIVAL = 0.75
MIN_VOTE, MIN_DECISIVE_VOTE = 0.2, 0.9
MAX_PARTIAL_ADDRESSES = 20
MIN_HOST_SHARE = 0.4

# How far the values on a card are the subject's.
AT_THE_SEAT, WITHOUT_ADDRESS, AT_A_BRANCH = 1.0, 0.8, 0.4
OTHER_AREA_CODE, OTHER_MAIL_HOST, SECOND_TO_THE_SEAT = 0.4, 0.7, 0.8
FURTHER_CARD = 0.7
MIN_DIRECTORY_CARDS = 3

Vote = tuple[Reading, Card | None, Value, float]


class Seat:
    def __init__(
        self, concept: Concept, regions: Sequence[Region], items: Sequence[tuple[Reading, Item]], *, listed: bool
    ) -> None:
        self._concept, self._listed = concept, listed
        self._cards = {(r.reading.number, index): card for r in regions for card in r.cards for index in card.lines}
        self._ranks = {card: rank for region in regions for rank, card in _in_a_directory(region)}
        self.votes: list[Vote] = []
        for region in regions:
            cards = [card for card in region.cards if _is_addressed(card) and card.party is not Party.THIRD]
            first = next((card for card in cards if card.first not in region.reading.template), None)
            crowded = len({card.address.parsed.key for card in cards if card.address}) >= MIN_DIRECTORY_CARDS
            for card in cards:
                assert card.address
                vote = self._vote(region.reading, card, first, crowded=crowded)
                self.votes.append((region.reading, card, card.address, vote))
        for reading, item in items:
            if address := item_address(item, reading):
                self.votes.append((reading, None, address, address.weight * concept.trust.get(terms.MARKUP, 1)))
        self.key = self._decided() or self._elect(self.votes)
        own = [card for _, card, address, _ in self.votes if card and self.is_at(address)]
        self._values = {value.parsed.value for card in own for value in card.values}
        self._grammars = {value.grammar for card in own for value in card.values}
        self.fixed_lines = sorted({str(v.parsed.value) for card in own for v in card.values if _is_fixed_line(v)})
        self._area_codes = set(map(area_code, self.fixed_lines))

    def is_at(self, address: Value) -> bool:
        return same_place(self.key, address.parsed.key)

    def belief(self, reading: Reading, line: Line, value: Value | None = None) -> float:
        """How far a line, or a contact value in it, speaks of the subject: from 0 to 1."""
        trust = 1.0 if self._listed else reading.trust(line, self._concept)
        card = self._cards.get((reading.number, line.index))
        if card is None:
            return trust
        if card.party is Party.THIRD:
            return 0.0
        if card.address and self.is_at(card.address):
            return trust * AT_THE_SEAT
        elsewhere = card.address and _is_a_place(card.address)
        if value is None:
            return trust * (AT_A_BRANCH if elsewhere and card.party is not Party.OWN else 1.0)
        if elsewhere and not self._is_dialled_at_the_seat(value, card):
            only_source = card.party is Party.OWN and value.grammar not in self._grammars
            return trust * AT_A_BRANCH * (only_source or self._is_related(reading, card))
        return trust * self._without_address(reading, value) * FURTHER_CARD ** self._ranks.get(card, 0)

    def _is_dialled_at_the_seat(self, value: Value, card: Card) -> bool:
        """A number below a branch's address may be the main line after all. Its area code tells."""
        if not _is_fixed_line(value) or self.fixed_lines or not card.address:
            return False
        number, branch = str(value.parsed.value), str(card.address.parsed.fields.get("city", ""))
        towns = {str(address.parsed.fields.get("city", "")) for _, _, address, _ in self.votes if self.is_at(address)}
        return any(is_dialled_in(number, town) for town in towns) and not is_dialled_in(number, branch)

    def _is_related(self, reading: Reading, card: Card) -> bool:
        return _has_own_mail(reading, card) or any(other.parsed.value in self._values for other in card.values)

    def _without_address(self, reading: Reading, value: Value) -> float:
        if value.parsed.value in self._values or self._listed:
            return AT_THE_SEAT
        belief = WITHOUT_ADDRESS * (SECOND_TO_THE_SEAT if value.grammar in self._grammars else 1)
        if _is_fixed_line(value) and self._area_codes and area_code(str(value.parsed.value)) not in self._area_codes:
            return belief * OTHER_AREA_CODE
        host = value.parsed.fields.get("host")
        return belief * (OTHER_MAIL_HOST if host and not reading.site_name.owns(str(host)) else 1)

    def _vote(self, reading: Reading, card: Card, first_on_page: Card | None, *, crowded: bool) -> float:
        assert card.address
        lines, analysis = reading.document.lines, reading.analysis
        lead = Span(lines[card.start].start, card.address.start)
        vote = card.address.weight * reading.trust(lines[card.first], self._concept)
        if card.first not in reading.template and card is not first_on_page:
            vote *= LATER_ADDRESS
        if card.party is Party.OWN:
            vote *= STATED_AS_OWN
        labelled = any(
            analysis.knowledge.ontology.is_a(m.term, self._concept.iri) for m in analysis.mentions(Use.CONCEPT, lead)
        )
        named = labelled or reading.site_name.host_share(analysis.quote(lead)) >= MIN_HOST_SHARE
        mailed = _has_own_mail(reading, card)
        kinds = self._concept.trust.keys() & reading.kinds_at(lines[card.first])
        if crowded and not (self._listed or mailed or card.party is Party.OWN or kinds - {terms.HOME_PAGE}):
            vote *= ONE_OF_MANY
        return vote * (NAMES_THE_SITE if named else 1) * (MAIL_AT_THE_SITE if mailed else 1)

    def _decided(self) -> str | None:
        """The choice among the addresses on the kind of page that has the last word, where it gives a whole one."""
        kinds = self._concept.decided_on.get(terms.ADDRESS, frozenset())
        return self._elect(
            [
                (reading, card, address, vote)
                for reading, card, address, vote in self.votes
                if card and is_complete(address.parsed.key) and vote >= MIN_DECISIVE_VOTE
                if kinds.intersection(reading.kinds_at(reading.document.lines[card.first]))
            ]
        )

    def _elect(self, cast: Sequence[Vote]) -> str | None:
        ballots: dict[str, list[float]] = defaultdict(list)
        towns = {}
        for _, _, address, vote in cast:
            ballots[address.parsed.key or ""].append(vote)
            towns[address.parsed.key] = str(address.parsed.fields.get("city", ""))
        scores = {key: max(votes) + FURTHER_VOTES * sum(sorted(votes)[-MAX_VOTES:-1]) for key, votes in ballots.items()}
        partial = [(key, score) for key, score in scores.items() if not is_complete(key)][:MAX_PARTIAL_ADDRESSES]
        for key in filter(is_complete, ballots):
            scores[key] += sum(score for other, score in partial if same_place(key, other))
        best = max(scores.values(), default=0)
        rivals = sorted(key for key, score in scores.items() if score >= max(MIN_VOTE, CLOSE_RIVAL * best))
        if len({towns[key] for key in rivals}) > 1:
            phones = [v for _, card, _, _ in self.votes if card for v in card.values if _is_fixed_line(v)][:1]
            for key in rivals:
                if any(is_dialled_in(str(phone.parsed.value), towns[key]) for phone in phones):
                    scores[key] *= FITS_AREA_CODE
        return max(rivals, key=scores.__getitem__, default=None)


def _in_a_directory(region: Region) -> Iterator[tuple[int, Card]]:
    """The cards of a page that lists people or departments. The first is the likeliest to be the main line."""
    cards = [card for card in region.cards if not card.address and card.first not in region.reading.template]
    return enumerate(cards if len(cards) >= MIN_DIRECTORY_CARDS else ())


def _is_addressed(card: Card) -> bool:
    """A street alone is an address only beside a town or other contact data."""
    return card.address is not None and (len(card.address.parsed.fields) > 1 or len(card.values) > 1)


def _is_a_place(address: Value) -> bool:
    """Neither a post office box nor a street alone says that a card is about somewhere else."""
    return not is_a_box(address.parsed) and not (address.parsed.key or "").startswith(NO_CODE)


def _is_fixed_line(value: Value) -> bool:
    return value.parsed.variant == "fixed"


def _has_own_mail(reading: Reading, card: Card) -> bool:
    return any(reading.site_name.owns(str(v.parsed.fields["host"])) for v in card.values if "host" in v.parsed.fields)
