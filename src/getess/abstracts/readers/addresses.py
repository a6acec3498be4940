"""The address of the seat. Other addresses that were in the running stay as claims that lose."""

from collections.abc import Iterator
from dataclasses import replace

from getess.abstracts import trace
from getess.abstracts.claims import Claim, value_claims
from getess.abstracts.parties import Party
from getess.abstracts.subject import Subject
from getess.knowledge import terms
from getess.language.values.address import is_a_box
from getess.language.values.phone import without_district
from getess.language.values.value import Value

MAX_WEIGHT = 0.9
LOSER_WEIGHT = 0.1
BOX_WEIGHT = 0.7


def read_addresses(subject: Subject) -> Iterator[Claim]:
    seat = subject.seat
    for region in subject.regions if trace.is_on() else ():
        for address in (card.address for card in region.cards if card.address and card.party is Party.THIRD):
            trace.passed(trace.Cause.THIRD_PARTY, terms.ADDRESS, region.reading.document.url, address)
    for vote in seat.votes:
        reading, card, address = vote.reading, vote.card, vote.address
        weight = min(LOSER_WEIGHT, vote.weight) / len(seat.votes)
        if seat.is_at(address):
            weight, address = min(MAX_WEIGHT, vote.weight), _as_the_seat(address, subject)
        elif card and is_a_box(address.parsed):  # With a postal code of its own, it is a second address.
            weight = BOX_WEIGHT * seat.belief(reading, reading.document.lines[card.first])
            address = replace(address, parsed=replace(address.parsed, variant="box"))
        elif card:
            trace.passed(trace.Cause.NOT_THE_SEAT, terms.ADDRESS, reading.document.url, address)
        if card:
            evidence = reading.evidence(address.start, address.end, "card", weight)
        else:
            evidence = reading.hidden_evidence(str(address.parsed.value), "markup", "markup", weight)
        for prop in subject.properties:
            if address.grammar in prop.grammars and prop.contact:
                yield from value_claims(subject.node, prop, address, evidence, subject.ontology)


def _as_the_seat(address: Value, subject: Subject) -> Value:
    fields = dict(address.parsed.fields)
    if "city" in fields:
        fields["city"] = without_district(str(fields["city"]), subject.seat.fixed_lines)
    return replace(address, parsed=replace(address.parsed, key=subject.seat.key, fields=fields))
