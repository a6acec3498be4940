"""The words that readers saw and made no claim of."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from getess.abstracts.claims import Node
from getess.abstracts.trace import Cause, Passed
from getess.knowledge import terms
from getess.workbench.explain.causes import wording_of
from getess.workbench.explain.model import Decision, Status
from getess.workbench.explain.places import Places
from getess.workbench.explain.recording import Recording
from getess.workbench.explain.wording import listed, quoted

ANY_TEXT = "any_text"
"""Every line is a value of this grammar, so none is worth telling."""
COMMON_TYPES = ("text", "person", "integer", "decimal", "flag", "code")
"""A page is full of such values that nobody wants."""
MIN_LABEL_LINE = 3

_ASKS = re.compile(r"[.)]? ?(?::|$)")
"""Without a colon or a line of its own, a label is most often just a word."""


def passed_over(recording: Recording, claimed: Places[Decision]) -> Iterator[Decision]:
    """One decision for the same words and cause, however many terms they might have given."""
    groups: dict[tuple[str | None, bool, Passed], dict[str, Passed]] = defaultdict(dict)
    heads = {iri.removeprefix(recording.trace.site_iri) for iri in recording.site.abstracts}
    for attempt, notes in recording.trace.notes.items():
        subject = attempt.concept if isinstance(attempt, Node) else None
        stands = not isinstance(attempt, Node) or attempt.path in heads
        for note in _decisive([note for note in notes if isinstance(note, Passed) and note.start is not None]):
            if not _is_trivial(note, recording) and not _is_settled(note, subject, recording, claimed):
                groups[subject, stands, replace(note, term="")].setdefault(note.term, note)
    for (subject, stands, _), by_term in groups.items():
        decision = _decision(list(by_term.values()), subject, recording, claimed)
        yield decision if stands else replace(decision, minor=True)
    for seen in recording.site.dropped:
        yield Decision(Status.PASSED, (), seen.quote, (replace(seen, rule="", note=None),), reason=seen.note or "")


def _decision(
    notes: Sequence[Passed], subject: str | None, recording: Recording, claimed: Places[Decision]
) -> Decision:
    note, vocabulary = notes[0], recording.vocabulary
    assert note.start is not None and note.end is not None
    wording, quote = (
        wording_of(note.cause, has_terms=bool(note.because)),
        recording.quote(note.url, note.start, note.end),
    )
    prop = recording.knowledge.ontology.properties.get(note.term)
    concept = recording.knowledge.ontology.concepts.get(note.term)
    # Conditions are inherited, so the annotation to change may be that of a superclass.
    holders = (iri for iri in (concept.ancestors if concept else ()) if vocabulary.position(iri, wording.annotation))
    because = note.because or ((terms.THIRD_PARTY,) if note.cause is Cause.THIRD_PARTY else ())
    by = recording.quote(note.url, *note.by).quote if note.by else None
    blanks = {
        "term": vocabulary.located(next(holders, note.term), wording.annotation) if len(notes) == 1 else "one of these",
        "subject": vocabulary.located(subject, "trust") if subject else "its class",
        "because": vocabulary.names(because),
        "first": vocabulary.located(because[0]) if because else "the context",
        "by": quoted(by or ""),
        "grammars": listed(f'"{name}"' for name in prop.grammars) if prop else "",
    }
    overlapping = list(claimed.at(quote))
    reason = wording.reason.format_map(blanks)
    if taken := [one.terms[0] for one in overlapping if one.status is Status.WON and one.terms[0] != terms.NAME]:
        reason += f"; the words gave {vocabulary.names(taken, 2)}"
    return Decision(
        Status.PASSED,
        tuple(one.term for one in notes),
        quote.quote,
        (quote,),
        reason=reason,
        remedy=wording.remedy.format_map(blanks),
        subject=subject,
        because=because,
        by=by,
        minor=wording.minor or bool(overlapping) or _is_common(note, recording),
    )


def _decisive(notes: Sequence[Passed]) -> Iterator[Passed]:
    """A value that is ruled out has no owner for just that reason."""
    ruled_out = {(note.term, note.url, note.start) for note in notes if note.cause is Cause.RULED_OUT}
    return (n for n in notes if n.cause is not Cause.NO_OWNER or (n.term, n.url, n.start) not in ruled_out)


def _is_settled(note: Passed, subject: str | None, recording: Recording, claimed: Places[Decision]) -> bool:
    """Another reader, or another way of the same one, made the fact of these words; or they made it lose."""
    return any(
        (
            one.concept == note.term and note.cause is Cause.DENIED
            if one.status is Status.LOST
            else note.term in one.terms
        )
        and (not subject or not one.subject or recording.knowledge.ontology.is_a(one.subject, subject))
        for one in claimed.at(recording.quote(note.url, note.start or 0, note.end or 0))
    )


def _is_trivial(note: Passed, recording: Recording) -> bool:
    prop = recording.knowledge.ontology.properties.get(note.term)
    return note.cause is Cause.UNLABELLED and prop is not None and ANY_TEXT in prop.grammars


def _is_common(note: Passed, recording: Recording) -> bool:
    prop = recording.knowledge.ontology.properties.get(note.term)
    if note.cause is Cause.NO_VALUE:
        line = recording.readings[note.url].document.line_at(note.start or 0)
        before, after = line.text[: (note.start or 0) - line.start], line.text[(note.end or 0) - line.start :]
        return not _ASKS.match(after) or (len(line.text) < MIN_LABEL_LINE or (bool(before) and ":" not in after))
    kinds = [recording.knowledge.grammars[name].type for name in (prop.grammars if prop else ())]
    return note.cause in (Cause.UNLABELLED, Cause.NO_OWNER) and all(kind in COMMON_TYPES for kind in kinds)
