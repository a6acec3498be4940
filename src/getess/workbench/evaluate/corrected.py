"""A file of corrections as labels. They are partial: only what the user judged is scored."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pyoxigraph import Store

from getess.abstracts.model import Ref
from getess.errors import GetessError
from getess.knowledge import terms
from getess.review.importing import Compiled, by_site, compile_lines
from getess.review.statements import Subject
from getess.review.text_file import Line
from getess.review.vocabulary import Vocabulary
from getess.store.corrections.apply import read_values
from getess.store.corrections.as_read import site_as_read
from getess.store.corrections.entries import corrected_sites
from getess.store.corrections.model import Record, Said
from getess.store.corrections.wording import are_alike
from getess.store.from_rdf import stored_facts
from getess.store.nodes import site_node
from getess.store.snapshot import Snapshot
from getess.store.to_rdf import evidence_quads, fact_quads
from getess.workbench.evaluate.scores import Outcome, Score, Verdict

VIEW = "corrections"
"""What the score is called."""


def uncorrected(snapshot: Snapshot) -> Snapshot:
    """Labels measure the reading, so a store is compared without its corrections."""
    if not (names := [name for name in corrected_sites(snapshot.database) if snapshot.has(name)]):
        return snapshot
    database = Store()
    database.bulk_extend(snapshot.database)
    for name in names:
        site = site_as_read(snapshot.database, name)
        for quad in list(stored_facts(database, name)):
            database.remove(quad)
        database.remove_graph(site_node(name))
        database.extend(fact_quads(site) + evidence_quads(site))
    return Snapshot(database, None, snapshot.domains)


def score_corrections(
    lines: Sequence[Line], file: str, snapshot: Snapshot, vocabulary: Vocabulary
) -> tuple[Score, list[str]]:
    """With the sites that have no pages. A file keeps their corrections, and they are not scored."""
    stored = set(snapshot.site_names())
    labelled = by_site(lines, stored)
    if not (sites := {site: own for site, own in sorted(labelled.items()) if site in stored}):
        raise GetessError(f"{file} has no corrections{' of a site whose pages are given' * bool(lines)}.")
    verdicts, columns = list[Verdict](), set[str]()
    for site, own in sites.items():
        read = site_as_read(snapshot.database, site)
        compiled = compile_lines({site: own}, file, lambda _: Subject(read, (), vocabulary))  # noqa: B023 - It is called at once.
        verdicts += _site(compiled, Subject(read, [one.record for one in compiled], vocabulary))
        columns |= {_column(one.record) for one in compiled if one.record.property_}
    return Score(VIEW, tuple(sites), tuple(sorted(columns)), (), tuple(verdicts)), sorted(labelled.keys() - stored)


def _site(compiled: Sequence[Compiled], subject: Subject) -> Iterator[Verdict]:
    places = {record.node: record.thing for record in subject.state.records}
    read, counted = {thing.iri for thing in subject.read.things}, set[str]()
    for one in compiled:
        record, path = one.record, one.record.target.whole_path
        iri = place if (place := places[record.node]) in read else None
        name = next((mark.text for mark in record.target.marks if mark.property == terms.NAME), path)
        row = Verdict(Outcome.RIGHT, record.site, name, line=one.line)
        if record.property_ is None and record.action == "reject":
            yield from [replace(row, outcome=Outcome.SPURIOUS)] * bool(iri)
        elif record.property_ is None and path not in counted:
            counted.add(path)
            yield row if iri else replace(row, outcome=Outcome.MISSING)
        elif record.property_:
            yield from _values(record, iri, subject, replace(row, column=_column(record)))


def _values(record: Record, iri: str | None, subject: Subject, about: Verdict) -> Iterator[Verdict]:
    effect, draft = record.effect, subject.draft
    facts = read_values(draft, iri, effect) if iri else []
    # A suggestion is no claim, unless that is what was rejected.
    unclaimed = set(effect.displaces) - ({record.property_} if record.action == "reject" else set())
    found = [draft.said(fact.value) for fact in facts if fact.property not in unclaimed]
    right = None if effect.new is None else draft.said(effect.new)
    wrong = [one for one in found if one != right and record.action != "confirm" and are_alike(one, record.value)]
    if right is not None and effect.is_single:
        wrong = [one for one in found if one != right]
    if right in found:
        yield replace(about, expected=_text(right), found=_text(right))
    elif right is not None:
        outcome, instead = (Outcome.WRONG, wrong.pop(0)) if wrong else (Outcome.MISSING, None)
        yield replace(about, outcome=outcome, expected=_text(right), found=_text(instead))
    yield from (replace(about, outcome=Outcome.SPURIOUS, found=_text(one)) for one in wrong)


def _column(record: Record) -> str:
    return terms.local_name((*record.effect.writes, record.property_ or "")[0])


def _text(words: Said | None) -> str | None:
    return terms.local_name(words.iri) if isinstance(words, Ref) else words
