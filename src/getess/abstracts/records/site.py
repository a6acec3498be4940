"""The things of a site whose classes occur as records, and the pages that list them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from getess.abstracts.abstract import Abstract
from getess.abstracts.claims import Node
from getess.abstracts.model import Evidence, Thing
from getess.abstracts.records.assemble import claims_of, nodes_of
from getess.abstracts.records.join import join
from getess.abstracts.records.kind import Kind, kind_of
from getess.abstracts.records.listings import find_listings
from getess.abstracts.records.markup import markup_drafts
from getess.abstracts.records.own_page import complete
from getess.abstracts.records.page import Mined, mine_page
from getess.abstracts.records.places import Places
from getess.abstracts.records.plugins import add_proposals
from getess.abstracts.records.scene import Scene
from getess.abstracts.records.statements import Draft
from getess.abstracts.records.titled import mine_by_titles
from getess.abstracts.records.zones import site_zone
from getess.abstracts.resolve import Verdict, Verdicts, resolve
from getess.abstracts.survey import Survey
from getess.abstracts.things import things_from
from getess.gather.attention import turn_to
from getess.knowledge import terms
from getess.knowledge.load import Knowledge
from getess.knowledge.ontology import Occurs
from getess.knowledge.spelling import plain
from getess.language.analysis import Span

SURE_NAME = 0.8
"""A name of this confidence may join the user's list."""


@dataclass
class Records:
    things: list[Thing] = field(default_factory=list)
    abstracts: list[str] = field(default_factory=list)
    listings: set[int] = field(default_factory=set)
    """The pages that list what is coming up."""
    dropped: list[Evidence] = field(default_factory=list)
    names: set[str] = field(default_factory=set)


def mine_records(
    survey: Survey, knowledge: Knowledge, lenders: Sequence[Abstract], known: Sequence[str], site_iri: str
) -> Records:
    records, known = Records(), tuple(name for name in known if name.strip())
    taken: dict[int, list[Span]] = defaultdict(list)
    kinds = [kind_of(c.iri, knowledge) for c in knowledge.ontology.subjects if c.occurs is Occurs.AS_RECORDS]
    # What is said in a dated record is about that record: 'every Friday' in a party's description.
    for kind in sorted(kinds, key=lambda kind: not kind.is_dated) if survey.readings else ():
        pages = _mine_pages(survey, kind, known, taken if kind.is_timed else defaultdict(list))
        for reading, page in zip(survey.readings, pages, strict=True):
            add_proposals(page, reading, kind)
        records.dropped += [evidence for page in pages for evidence in page.dropped]
        marked = [reading for reading in survey.readings if reading.document.items]
        if not any(page.drafts for page in pages) and not marked:
            continue
        zone = site_zone(survey.readings, knowledge.grammars)
        drafts = sorted((draft for page in pages for draft in page.drafts), key=lambda draft: draft.listed is None)
        drafts += [draft for reading in marked for draft in markup_drafts(reading, kind, zone, records.dropped)]
        things = join(drafts, (draft for page in pages for draft in page.doubtful), kind)
        nodes = nodes_of(things, kind)
        claims = [
            claim for node, joined in zip(nodes, things, strict=True) for claim in claims_of(node, joined, kind, zone)
        ]
        if kind.place:
            places = Places(survey, kind, kind.place, lenders, things)
            claims += [
                claim for node, joined in zip(nodes, things, strict=True) for claim in places.claims(node, joined)
            ]
        verdicts = resolve(nodes, claims, knowledge.ontology)
        types = {node: _type(joined, kind) for node, joined in zip(nodes, things, strict=True)}
        emitted = {thing.iri for thing in records.things}
        records.things += [
            t for t in things_from(types, verdicts, knowledge.ontology, site_iri) if t.iri not in emitted
        ]
        records.abstracts += [site_iri + node.path for node in nodes]
        records.listings.update(find_listings(things, pages, survey, kind) if kind.concept.listed_under else ())
        records.names.update(_new_names(nodes, verdicts, kind, known))
    return records


def _mine_pages(survey: Survey, kind: Kind, known: tuple[str, ...], taken: dict[int, list[Span]]) -> list[Mined]:
    scenes = [Scene(reading, kind) for reading in survey.readings]
    mine = mine_by_titles if kind.is_titled else mine_page
    pages = []
    for number, scene in enumerate(scenes):
        turn_to(scene.reading.document.url)
        pages.append(mine(scene, known, taken[number]))
    linked: dict[int | None, list[Draft]] = defaultdict(list)
    for draft in (draft for page in pages for draft in page.drafts):
        linked[survey.links.page(draft.link[0]) if draft.link else None].append(draft)
    for number in (n for n in linked if n is not None):
        turn_to(scenes[number].reading.document.url)
        if kind.is_titled and all(draft.listed for draft in pages[number].drafts):
            titles = {str(draft.title.value) for draft in linked[number]}
            pages[number] = mine_by_titles(scenes[number], known, taken[number], titles)
        elif not pages[number].drafts and not pages[number].doubtful:
            pages[number] = mine_page(scenes[number], known, taken[number], is_linked=True)
            if not pages[number].drafts and not pages[number].doubtful:
                complete(linked[number], scenes[number])
    for number, page in enumerate(pages):
        taken[number] = sorted([*taken[number], *page.spans], key=lambda span: span.start)
    return pages


def _type(drafts: Sequence[Draft], kind: Kind) -> Verdict:
    evidence = drafts[0].title.evidence
    doubt = 1.0
    for draft in drafts[:3]:
        doubt *= 1 - draft.title.evidence.weight * draft.anchor.evidence.weight
    return Verdict(terms.TYPE, kind.concept.iri, kind.concept.iri, 1 - doubt, (evidence,), accepted=True)


def _new_names(nodes: Sequence[Node], verdicts: Verdicts, kind: Kind, known: Sequence[str]) -> Iterator[str]:
    old = set(map(plain, known))
    for node in nodes if kind.names else ():
        for verdict in verdicts[node]:
            if (
                kind.names
                and verdict.accepted
                and verdict.property == kind.names.iri
                and verdict.confidence >= SURE_NAME
            ):
                named = verdicts[verdict.value] if isinstance(verdict.value, Node) else [verdict]
                yield from (str(v.value) for v in named if v.accepted and plain(str(v.value)) not in old)
