"""Which of the addresses on a site is a subject's seat, and so how far each card is the subject's own."""

from collections import defaultdict
from collections.abc import Sequence

from getess.abstracts.cards import Card, Party
from getess.abstracts.markup import item_address
from getess.abstracts.reading import Reading, Region
from getess.knowledge import terms
from getess.knowledge.ontology import Concept, Use
from getess.language.analysis import Span
from getess.language.values.phone import area_code, is_dialled_in
from getess.language.values.value import Value
from getess.structure.document import Item, Line

# Factors on a card's vote for its address.
LATER_ADDRESS, STATED_AS_OWN, NAMES_THE_SITE, MAIL_AT_THE_SITE, FITS_AREA_CODE = 0.5, 1.2, 1.3, 1.2, 1.25
FURTHER_VOTES = 0.3
MAX_VOTES = 4
CLOSE_RIVAL = 0.75
MIN_VOTE = 0.2
OWN_NAME_SHARE = 0.4

# How far the values on a card are the subject's.
AT_THE_SEAT, WITHOUT_ADDRESS, AT_A_BRANCH = 1.0, 0.8, 0.4
OTHER_AREA_CODE, OTHER_MAIL_HOST, SECOND_TO_THE_SEAT = 0.4, 0.7, 0.8


class Seat:
    def __init__(
        self, concept: Concept, regions: Sequence[Region], items: Sequence[tuple[Reading, Item]], *, listed: bool
    ) -> None:
        self._concept, self._listed = concept, listed
        self.votes: list[tuple[Reading, Card | None, Value, float]] = []
        for region in regions:
            cards = [card for card in region.cards if card.address and card.party is not Party.THIRD]
            for card in cards:
                assert card.address
                self.votes.append((region.reading, card, card.address, self._vote(region.reading, card, cards)))
        for reading, item in items:
            if address := item_address(item, reading):
                self.votes.append((reading, None, address, address.weight * concept.trust.get(terms.MARKUP, 1)))
        self.key = self._elect()
        own = [card for _, card, address, _ in self.votes if card and self.is_at(address)]
        self._values = {value.parsed.value for card in own for value in card.values}
        self._grammars = {value.grammar for card in own for value in card.values}
        self._area_codes = {area_code(str(v.parsed.value)) for card in own for v in card.values if _is_fixed_line(v)}

    def is_at(self, address: Value) -> bool:
        """A postal code without a street agrees with any street."""
        key = address.parsed.key or ""
        return self.key is not None and (self.key == key or self.key.startswith(f"{key} "))

    def belief(self, reading: Reading, line: Line, value: Value | None = None) -> float:
        """How far a line, or a contact value in it, speaks of the subject: from 0 to 1."""
        trust = 1.0 if self._listed else reading.trust(line, self._concept)
        card = reading.card_at(line)
        if card is None:
            return trust
        if card.party is Party.THIRD:
            return 0.0
        if card.address and self.is_at(card.address):
            return trust * AT_THE_SEAT
        if value is None:
            return trust * (AT_A_BRANCH if card.address and card.party is not Party.OWN else 1.0)
        if card.address:
            related = _has_own_mail(reading, card) or any(other.parsed.value in self._values for other in card.values)
            return trust * AT_A_BRANCH * related
        return trust * self._without_address(reading, value)

    def _without_address(self, reading: Reading, value: Value) -> float:
        if value.parsed.value in self._values or self._listed:
            return AT_THE_SEAT
        belief = WITHOUT_ADDRESS * (SECOND_TO_THE_SEAT if value.grammar in self._grammars else 1)
        if _is_fixed_line(value) and self._area_codes and area_code(str(value.parsed.value)) not in self._area_codes:
            return belief * OTHER_AREA_CODE
        host = value.parsed.fields.get("host")
        return belief * (OTHER_MAIL_HOST if host and not reading.site_name.owns(str(host)) else 1)

    def _vote(self, reading: Reading, card: Card, on_page: list[Card]) -> float:
        assert card.address
        lines, analysis = reading.document.lines, reading.analysis
        lead = Span(lines[card.start].start, card.address.start)
        vote = card.address.weight * reading.trust(lines[card.first], self._concept)
        if (
            card is not next((c for c in on_page if c.first not in reading.template), card)
            and card.first not in reading.template
        ):
            vote *= LATER_ADDRESS
        if card.party is Party.OWN:
            vote *= STATED_AS_OWN
        labelled = any(
            analysis.knowledge.ontology.is_a(m.term, self._concept.iri) for m in analysis.mentions(Use.CONCEPT, lead)
        )
        if labelled or reading.site_name.host_share(analysis.quote(lead)) >= OWN_NAME_SHARE:
            vote *= NAMES_THE_SITE
        return vote * (MAIL_AT_THE_SITE if _has_own_mail(reading, card) else 1)

    def _elect(self) -> str | None:
        ballots: dict[str, list[float]] = defaultdict(list)
        towns = {}
        for _, _, address, vote in self.votes:
            ballots[address.parsed.key or ""].append(vote)
            towns[address.parsed.key] = str(address.parsed.fields.get("city", ""))
        scores = {key: max(votes) + FURTHER_VOTES * sum(sorted(votes)[-MAX_VOTES:-1]) for key, votes in ballots.items()}
        for key in scores:
            code, _, street = key.partition(" ")
            scores[key] += scores.get(code, 0) if street else 0
        best = max(scores.values(), default=0)
        rivals = sorted(key for key, score in scores.items() if score >= max(MIN_VOTE, CLOSE_RIVAL * best))
        if len({towns[key] for key in rivals}) > 1:
            phones = [v for _, card, _, _ in self.votes if card for v in card.values if _is_fixed_line(v)][:1]
            for key in rivals:
                if any(is_dialled_in(str(phone.parsed.value), towns[key]) for phone in phones):
                    scores[key] *= FITS_AREA_CODE
        return max(rivals, key=scores.__getitem__, default=None)


def _is_fixed_line(value: Value) -> bool:
    return value.parsed.variant == "fixed"


def _has_own_mail(reading: Reading, card: Card) -> bool:
    return any(reading.site_name.owns(str(v.parsed.fields["host"])) for v in card.values if "host" in v.parsed.fields)
