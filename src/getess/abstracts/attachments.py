"""What a site's PDF and XML documents count for beside its HTML pages, which its operator keeps and visitors see."""

from collections.abc import Sequence

from getess.abstracts.reading import Reading
from getess.knowledge import terms

ATTACHMENT_TRUST = 0.35
"""So little that any number of old flyers loses to one page, and enough to fill a gap."""

_ON_THE_OPERATOR = frozenset((terms.LEGAL_NOTICE, terms.CONTACT_PAGE))


def weigh_attachments(readings: Sequence[Reading]) -> None:
    """Sets their `standing`. A legal notice or contact page that exists only as a document keeps its full one."""
    attachments = [reading for reading in readings if reading.document.is_attachment]
    pages = [reading for reading in readings if not reading.document.is_attachment]
    if not (attachments and pages):
        return
    lacking = _ON_THE_OPERATOR.difference(*(page.page_contexts for page in pages))
    in_place_of_pages = [reading for reading in attachments if reading.page_contexts & lacking]
    known = {datum for reading in (*pages, *in_place_of_pages) for datum in _contact_data(reading)}
    for reading in attachments:
        if reading not in in_place_of_pages:
            reading.standing = 0.0 if _is_of_others(reading, known) else ATTACHMENT_TRUST


def _is_of_others(reading: Reading, known: set[object]) -> bool:
    """A supplier's data sheet or an authority's form has contact data, and none of them is the site's."""
    data = _contact_data(reading)
    return bool(data) and known.isdisjoint(data) and not any(c.has_mail_at(reading.site_name) for c in reading.cards)


def _contact_data(reading: Reading) -> set[object]:
    addresses = {card.address.parsed.key for card in reading.cards if card.address}
    values = {value.parsed.value for card in reading.cards for value in card.values if value is not card.address}
    return {datum for datum in (*addresses, *values) if datum is not None}
