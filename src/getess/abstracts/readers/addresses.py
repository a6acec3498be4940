"""The address of the seat. Other addresses that were in the running stay as claims that lose."""

from collections.abc import Iterator
from dataclasses import replace

from getess.abstracts.claims import Claim, value_claims
from getess.abstracts.subject import Subject

MAX_WEIGHT = 0.9
LOSER_WEIGHT = 0.1


def read_addresses(subject: Subject) -> Iterator[Claim]:
    seat = subject.seat
    for reading, card, address, vote in seat.votes:
        weight = min(MAX_WEIGHT, vote) if seat.is_at(address) else min(LOSER_WEIGHT, vote) / len(seat.votes)
        if card:
            evidence = reading.evidence(address.start, address.end, "card", weight)
        else:
            evidence = reading.hidden_evidence(str(address.parsed.value), "markup", "markup", weight)
        if seat.is_at(address):
            address = replace(address, parsed=replace(address.parsed, key=seat.key))
        for prop in subject.properties:
            if address.grammar in prop.grammars:
                yield from value_claims(subject.node, prop, address, evidence, subject.ontology)
