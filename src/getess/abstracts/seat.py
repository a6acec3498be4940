"""How far each line and each contact value is a subject's own, by how close it stands to the subject's seat."""

from collections.abc import Iterator, Sequence

from getess.abstracts import trace
from getess.abstracts.cards import Card
from getess.abstracts.election import MIN_CROWD, cast_votes, elect
from getess.abstracts.parties import Party
from getess.abstracts.reading import Reading, Region
from getess.knowledge import terms
from getess.knowledge.ontology import Concept
from getess.language.values.address import NO_CODE, is_a_box, same_place
from getess.language.values.phone import area_code, is_dialled_in
from getess.language.values.value import Value
from getess.structure.document import Item, Line

WITHOUT_ADDRESS, AT_A_BRANCH = 0.8, 0.4
OTHER_AREA_CODE, OTHER_MAIL_HOST, SECOND_TO_THE_SEAT, FURTHER_CARD = 0.4, 0.7, 0.8, 0.7


class Seat:
    def __init__(
        self, concept: Concept, regions: Sequence[Region], items: Sequence[tuple[Reading, Item]], *, listed: bool
    ) -> None:
        self._concept, self._listed = concept, listed
        self._cards = {(r.reading.number, index): card for r in regions for card in r.cards for index in card.lines}
        self._ranks = {card: rank for region in regions for rank, card in _in_a_directory(region)}
        self.votes = list(cast_votes(concept, regions, items, listed=listed))
        self.key = elect(concept, self.votes)
        winning = [vote for vote in self.votes if self.is_at(vote.address)]
        own = [vote.card for vote in winning if vote.card]
        self.fixed_lines = sorted({str(value.parsed.value) for card in own for value in card.fixed_lines})
        self._towns = " ".join({str(vote.address.parsed.fields.get("city", "")) for vote in winning})
        self._values = {value.parsed.value for card in own for value in card.values}
        self._grammars = {value.grammar for card in own for value in card.values}
        self._area_codes = set(map(area_code, self.fixed_lines))

    def is_at(self, address: Value) -> bool:
        return same_place(self.key, address.parsed.key)

    def belief(self, reading: Reading, line: Line, value: Value | None = None) -> float:
        """How far a line, or a contact value in it, speaks of the subject: from 0 to 1."""
        trust = 1.0 if self._listed else reading.trust(line, self._concept)
        card = self._cards.get((reading.number, line.index))
        if card and card.party is Party.THIRD:
            return 0.0
        if card is None or (card.address and self.is_at(card.address)):
            return trust
        elsewhere = card.address and _is_a_place(card.address)
        if value is None:
            return trust * (AT_A_BRANCH if elsewhere and card.party is not Party.OWN else 1.0)
        if elsewhere and not self._is_next_door(value, card) and not self._is_dialled_at_the_seat(value, card):
            only_source = card.party is Party.OWN and value.grammar not in self._grammars
            return trust * AT_A_BRANCH * (only_source or self._is_related(reading, card))
        return trust * self._without_address(reading, value) * FURTHER_CARD ** self._ranks.get(card, 0)

    def note_disbelief(self, reading: Reading, line: Line, prop: str, value: Value) -> None:
        """Why `belief` gave 0."""
        card, url = self._cards.get((reading.number, line.index)), reading.document.url
        if card and card.party is Party.THIRD:
            trace.passed(trace.Cause.THIRD_PARTY, prop, url, value)
        elif card and card.address and (self._listed or reading.trust(line, self._concept)):
            trace.passed(trace.Cause.OTHER_ADDRESS, prop, url, value, by=card.address)
        else:
            kinds = [kind for kind in reading.kinds_at(line) if self._concept.trust.get(kind) == 0]
            trace.passed(trace.Cause.DISTRUSTED, prop, url, value, kinds or [terms.OTHER_PAGE])

    def _is_next_door(self, value: Value, card: Card) -> bool:
        """An office with the seat's postal code, which has the kind of contact that the seat lacks."""
        code = card.address and card.address.parsed.key and card.address.parsed.key.partition(" ")[0]
        return value.grammar not in self._grammars and (self.key or "").startswith(f"{code} ")

    def _is_dialled_at_the_seat(self, value: Value, card: Card) -> bool:
        """A number below a branch's address may be the main line after all. Its area code tells."""
        if value.parsed.variant != "fixed" or self.fixed_lines or not card.address:
            return False
        number, branch = str(value.parsed.value), str(card.address.parsed.fields.get("city", ""))
        return is_dialled_in(number, self._towns) and not is_dialled_in(number, branch)

    def _is_related(self, reading: Reading, card: Card) -> bool:
        return card.has_mail_at(reading.site_name) or any(other.parsed.value in self._values for other in card.values)

    def _without_address(self, reading: Reading, value: Value) -> float:
        if value.parsed.value in self._values or self._listed:
            return 1.0
        belief = WITHOUT_ADDRESS * (SECOND_TO_THE_SEAT if value.grammar in self._grammars else 1)
        fixed = value.parsed.variant == "fixed"
        if fixed and self._area_codes and area_code(str(value.parsed.value)) not in self._area_codes:
            return belief * OTHER_AREA_CODE
        host = value.parsed.fields.get("host")
        return belief * (OTHER_MAIL_HOST if host and not reading.site_name.owns(str(host)) else 1)


def _in_a_directory(region: Region) -> Iterator[tuple[int, Card]]:
    """The cards of a page that lists people or departments. The first is the likeliest to be the main line."""
    cards = [card for card in region.cards if not card.address and card.first not in region.reading.template]
    return enumerate(cards if len(cards) >= MIN_CROWD else ())


def _is_a_place(address: Value) -> bool:
    """Neither a post office box nor a street alone says that a card is about somewhere else."""
    return not is_a_box(address.parsed) and not (address.parsed.key or "").startswith(NO_CODE)
