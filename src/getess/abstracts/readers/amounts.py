"""Values that need no label, such as prices and capacities: each goes to the nearest thing that can have it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from getess.abstracts import trace
from getess.abstracts.claims import Claim, Node, key_of, value_claims, value_node, words_of
from getess.abstracts.parts import Phrases
from getess.abstracts.readers.bare_amounts import bare_amounts
from getess.abstracts.readers.owners import OwnerFinder
from getess.abstracts.readers.price_lists import PricedItem, settle, without_translations
from getess.abstracts.readers.qualifiers import Qualifiers
from getess.abstracts.readers.relations import relate
from getess.abstracts.readers.stretches import MAX_DISTANCE
from getess.abstracts.readers.surroundings import surroundings_of
from getess.abstracts.reading import Region
from getess.abstracts.subject import Subject
from getess.abstracts.trace import Cause
from getess.knowledge import terms
from getess.knowledge.ontology import Property, Reach, Use
from getess.language.analysis import Span
from getess.language.values.value import Value

LABELLED_WEIGHT = 0.85
NOTES_PER_PAGE = 20
NAME_WEIGHT = 0.7


def read_amounts(subject: Subject, pages: Sequence[tuple[Region, Phrases]]) -> Iterator[Claim]:
    for prop in subject.attached_properties:
        by_page = [list(_entries(prop, region, subject, phrases)) for region, phrases in pages]
        entries = [entry for page in without_translations(by_page) for entry in page]
        # A site with no other rates may keep them under 'Angebote'.
        regular = settle([entry for entry in entries if not entry.among_extras], prop)
        kept = regular or settle([e for e in entries if e.among_extras and e.is_qualified and e.has_a_part], prop)
        if trace.is_on():
            _note_the_dropped(prop, [entry for page in by_page for entry in page], set(entries), set(kept))
        for entry in kept:
            yield from _claims(entry, prop, subject)


def _note_the_dropped(
    prop: Property, found: list[PricedItem], original: set[PricedItem], kept: set[PricedItem]
) -> None:
    for entry in (entry for entry in found if entry not in kept):
        document = entry.reading.document
        if entry not in original:
            trace.passed(Cause.TRANSLATION, prop.iri, document.url, entry.value)
        elif entry.among_extras:
            sections = entry.reading.contexts.of_section(document.line_at(entry.value.start))
            trace.passed(
                Cause.IN_CONTEXT,
                prop.iri,
                document.url,
                entry.value,
                prop.conditions.excluded_by.intersection(sections),
            )
        else:
            cause = Cause.UNLIKE_ITS_LIST if entry.candidates else Cause.NO_OWNER
            trace.passed(cause, prop.iri, document.url, entry.value)


def _entries(prop: Property, region: Region, subject: Subject, phrases: Phrases) -> Iterator[PricedItem]:
    reading = region.reading
    if not (values := _values(prop, region, subject)):
        return
    qualifiers = Qualifiers(prop, reading, phrases, subject.ontology)
    finder = OwnerFinder(prop, reading, subject, phrases, qualifiers)
    notes = _page_notes(prop, values, region)
    notes = [note for note in notes if not finder.exclusions.foreign_sections(reading.document.line_at(note.start))]
    for position, value in enumerate(values):
        line = reading.document.line_at(value.start)
        sections = finder.exclusions.foreign_sections(line)
        if not region.holds(line):
            continue
        if any(subject.ontology.contexts[iri].reach is not Reach.LABEL for iri in sections):
            trace.passed(Cause.IN_CONTEXT, prop.iri, reading.document.url, value, sections)
            continue
        around = surroundings_of(value, values[max(0, position - 1) : position + 2], reading)
        weight = prop.unlabelled or LABELLED_WEIGHT * any(
            map(finder.wording.is_announced, (around.lead, *around.labels))
        )
        if weight and (candidates := list(finder.candidates(value, around))):
            named = list(qualifiers.nearest(around, notes))
            yield PricedItem(
                reading,
                value,
                around,
                candidates,
                named,
                weight,
                is_qualified=finder.is_vouched_for(around),
                is_announced=finder.wording.is_announced(around.tail),
                is_for_an_option=finder.is_for_an_option(around),
                among_extras=bool(sections),
            )
        else:
            trace.passed(Cause.NO_OWNER if weight else Cause.UNLABELLED, prop.iri, reading.document.url, value)


def _values(prop: Property, region: Region, subject: Subject) -> list[Value]:
    scanner, grammars = region.reading.scanner, subject.knowledge.grammars
    values = [value for name in prop.grammars for value in scanner.starting_in(name, *region.bounds)]
    labels = region.reading.analysis.mentions(Use.INDICATOR, region.extent)
    if any(grammars[name].type == "money" for name in prop.grammars):
        values += bare_amounts(region, values, announced=any(m.term == prop.iri for m in labels))
    return sorted(values, key=lambda value: value.start)


def _claims(entry: PricedItem, prop: Property, subject: Subject) -> Iterator[Claim]:
    reading, value, owners = entry.reading, entry.value, entry.candidates[0]
    evidence = reading.evidence(value.start, value.end, owners.rule, entry.weight * value.weight)
    nodes: Sequence[Node] = owners.nodes
    if entry.own_name:
        concept = nodes[0].concept if nodes else prop.names_parts or ""
        kind = subject.ontology.path(subject.concept.iri, concept)[-1].range or ""
        named = reading.evidence(entry.own_name.start, entry.own_name.end, owners.rule, NAME_WEIGHT)
        nodes = [subject.node.part(concept, words_of(kind), named.quote)]
        yield from relate(subject.node, nodes[0], named.quote, named, reading, subject)
    elif owners.name and len(nodes) == 1 and entry.around.cell and prop.names_parts:
        named = reading.evidence(owners.name.start, owners.name.end, owners.rule, NAME_WEIGHT)
        yield Claim(nodes[0], terms.NAME, named.quote, named, decisive=True)
    # A column's header lies outside the row of a listed thing, where nothing else finds it.
    for phrase in owners.phrases if subject.listed and not entry.own_name else ():
        named = reading.evidence(phrase.mention.start, phrase.mention.end, owners.rule, NAME_WEIGHT)
        yield from relate(subject.node, phrase.node, phrase.name, named, reading, subject)
    said = (one.value if isinstance(one.value, str) else words_of(one.value.concept) for one in entry.qualifiers)
    keyed = replace(value, parsed=replace(value.parsed, key=" ".join([str(value.parsed.value), *said])))
    for owner in nodes:
        yield from value_claims(owner, prop, keyed if prop.range else value, evidence, subject.ontology)
        for qualifier in entry.qualifiers:
            stated = reading.evidence(qualifier.span.start, qualifier.span.end, "qualifier", evidence.weight)
            yield Claim(value_node(owner, prop, key_of(keyed.parsed)), qualifier.prop.iri, qualifier.value, stated)


def _page_notes(prop: Property, values: Sequence[Value], region: Region) -> list[Span]:
    """Sentences that speak of the property without giving a value: 'All prices are per night.'"""
    analysis = region.reading.analysis
    labels = [mention for mention in analysis.mentions(Use.INDICATOR, region.extent) if mention.term == prop.iri]
    sentences = {analysis.sentence_at(mention.start): None for mention in labels[:NOTES_PER_PAGE]}
    short = [s for s in sentences if s.end - s.start <= MAX_DISTANCE and not _is_a_header(s, region)]
    return [span for span in short if not any(span.holds(value.start) for value in values)]


def _is_a_header(span: Span, region: Region) -> bool:
    """It speaks for its row or column alone."""
    grid = region.reading.analysis.grid
    cell = grid.content_cell(region.reading.document.line_at(span.start))
    return cell is not None and grid.table(cell).role(cell) in ("row_header", "column_header")
