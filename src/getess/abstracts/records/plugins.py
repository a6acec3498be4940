"""What readers from other packages find in records."""

from bisect import bisect_right

from getess.abstracts.readers.plugins import proposals
from getess.abstracts.reading import Reading
from getess.abstracts.records.kind import Kind
from getess.abstracts.records.page import Mined
from getess.abstracts.records.statements import Statement


def add_proposals(page: Mined, reading: Reading, kind: Kind) -> None:
    props = [prop for prop in kind.knowledge.ontology.properties_of(kind.concept.iri) if prop.readers]
    spans = sorted(page.spans, key=lambda span: span.start) if props else []
    for draft in page.drafts if spans else ():
        record = spans[max(0, bisect_right(spans, draft.anchor.position, key=lambda span: span.start) - 1)]
        draft.statements += [Statement(prop, *found) for prop in props for found in proposals(prop, reading, record)]
