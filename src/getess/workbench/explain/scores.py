"""Why a class was found or not: its score, cue by cue."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from getess.abstracts.claims import words_of
from getess.abstracts.trace import Cause, Outcome, Passed, Scored, Tally
from getess.knowledge.ontology import Cue, Measure, Occurs, Place, Use
from getess.knowledge.plural import counted
from getess.workbench.explain.model import Points, Weighing
from getess.workbench.explain.recording import Recording
from getess.workbench.explain.wording import Vocabulary, figure, listed

_SUMMARIES = {
    Outcome.FOUND: "score {total}, threshold {threshold}",
    Outcome.LISTED: "it stands in a list of its kind, and needs no score",
    Outcome.TOO_LOW: "score {total}, short of the threshold {threshold}",
    Outcome.UNREAD: "score {total}, too far short of the threshold {threshold} to be read",
    Outcome.EXCLUDED: "excluded by the context {excluding}",
    Outcome.DOUBTFUL: "score {total}, short of the threshold {threshold}, so it only adds to a thing of another page",
    Outcome.OUTSCORED: "score {total}, but another subclass has more",
    Outcome.ONLY_LISTS: "score {total}, but the site lists such things and is not itself named as one",
    Outcome.AMONG_THE_LISTED: "score {total}, but it has the address of a listed thing, and is taken for that",
}
_TOO_LOW = (Outcome.TOO_LOW, Outcome.UNREAD, Outcome.DOUBTFUL)
_MEASURES = {
    Measure.PAGES: "pages",
    Measure.WORDS: "words",
    Measure.LINKS: "links within the site",
    Measure.RECORDS: "records",
    Measure.OWN_PAGE: "the page is about this one record",
    Measure.UPCOMING: "dates still to come",
    Measure.YEARLESS: "dates without a year",
    Measure.WEEKDAYS: "dates with a weekday",
    Measure.NEWEST_FIRST: "the newest date comes first",
}


def weighings(recording: Recording) -> Iterator[tuple[Scored, Weighing]]:
    for notes in recording.trace.notes.values():
        yield from ((note, _weighing(note, recording)) for note in notes if isinstance(note, Scored))


def unanchored(recording: Recording) -> Iterator[Weighing]:
    """The classes of records that no page, or not the page in question, has an anchor for."""
    notes = (note for notes in recording.trace.notes.values() for note in notes if isinstance(note, Passed))
    lacking = Counter(n.term for n in notes if n.cause is Cause.NO_ANCHOR and recording.page in (None, n.url))
    ontology, vocabulary = recording.knowledge.ontology, recording.vocabulary
    for iri in (iri for iri, pages in lacking.items() if recording.page or pages == len(recording.readings)):
        if anchor := ontology.concepts[iri].anchor:
            grammars = listed(f'"{name}"' for name in ontology.properties[anchor].grammars)
            remedy = f"Each record needs a match of the grammar {grammars}: see {vocabulary.located(anchor)}."
            yield Weighing(iri, False, f"no usable value of its anchor, {vocabulary.name(anchor)}", remedy=remedy)
        else:
            yield Weighing(iri, False, "no heading or list could give the titles of its records")


def _weighing(scored: Scored, recording: Recording) -> Weighing:
    vocabulary, concept = recording.vocabulary, recording.knowledge.ontology.concepts[scored.concept]
    excluding = vocabulary.names(sorted(scored.contexts & concept.conditions.excluded_by))
    summary = _SUMMARIES[scored.outcome].format(
        total=figure(scored.total), threshold=figure(concept.threshold), excluding=excluding
    )
    is_subclass = scored.node is not None and scored.node.concept != concept.iri
    if is_subclass and scored.outcome is Outcome.TOO_LOW and scored.total >= concept.threshold:
        lack = "but no sign of it" if scored.total > concept.threshold else "and a subclass must exceed its threshold"
        summary = f"score {figure(scored.total)}, {lack}"
    if scored.node and concept.occurs is Occurs.ONCE_OR_LISTED and scored.outcome in _TOO_LOW:
        summary = f"as the site's own, {summary}"
    points = [_points(tally, vocabulary) for tally in scored.tallies]
    if concept.bias:
        points.append(Points(concept.bias, "gx:bias", position=vocabulary.position(concept.iri, "bias")))
    points.sort(key=lambda one: (not one.points, one.points is None, -abs(one.points or 0), one.position, one.cue))
    remedy = ""
    if scored.outcome in _TOO_LOW:
        remedy = f"Add a gx:cue, or lower gx:threshold of {vocabulary.located(concept.iri, 'threshold')}."
    elif scored.outcome is Outcome.EXCLUDED:
        remedy = f"See gx:excludedBy of {vocabulary.located(concept.iri, 'excludedBy')}."
    stands = scored.outcome in (Outcome.FOUND, Outcome.LISTED)
    url = scored.url or ""
    return Weighing(
        concept.iri,
        stands,
        f"{counted(len(scored.records), 'record')}, {summary}" if scored.records else summary,
        scored.total,
        () if scored.outcome in (Outcome.LISTED, Outcome.EXCLUDED) else tuple(points),
        tuple(replace(recording.quote(url, start, end), end=end) for start, end in scored.records),
        remedy,
        minor=is_subclass and not stands,
    )


def _points(tally: Tally, vocabulary: Vocabulary) -> Points:
    signs = tuple(replace(sign, rule="") for sign in tally.signs)
    if tally.cue:
        return Points(tally.points, _described(tally.cue, vocabulary), signs, vocabulary.position(tally.cue.id))
    in_markup = any(sign.origin == "markup" for sign in signs)
    return Points(tally.points, "its type in embedded markup" if in_markup else "a word for this class", signs)


def _described(cue: Cue, vocabulary: Vocabulary) -> str:
    signs = []
    if words := vocabulary.words(cue.id, Use.CUE):
        signs.append(f"the words {listed(words, 3)}")
    if cue.labels_of:
        signs.append(f"a word for {vocabulary.name(cue.labels_of)}")
    if signs and cue.places != frozenset(Place):
        places = (words_of(place.value).lower().removeprefix("in ") for place in Place if place in cue.places)
        signs[-1] += f" in the {' or '.join(places)}"
    if cue.fact:
        values = f" with the value {listed(sorted(cue.values), 3)}" if cue.values else ""
        signs.append(f"a fact of {vocabulary.name(cue.fact)}{values}")
    if cue.under:
        signs.append(f"under a heading or on a page of {vocabulary.names(sorted(cue.under))}")
    signs += [f'a match of the grammar "{name}"' for name in cue.grammars]
    limits = [f"at least {figure(cue.at_least)}"] * bool(cue.at_least)
    limits += [f"at most {figure(cue.at_most)}"] * math.isfinite(cue.at_most)
    is_a_count = cue.measure in (Measure.PAGES, Measure.WORDS, Measure.LINKS, Measure.RECORDS)
    if cue.measure:
        signs.append(f"{' and '.join(limits) if is_a_count else ''} {_MEASURES[cue.measure]}".strip())
    among = f", among {' and '.join(limits)} records" if limits and not is_a_count else ""
    return f"{' or '.join(signs)}{among} (weight {figure(cue.weight)})"
