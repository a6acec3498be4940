"""What the engine's lexicons and grammars see on a page, whatever becomes of it."""

from collections.abc import Iterator
from dataclasses import replace

from getess.abstracts.reading import Reading
from getess.export.tables import plain
from getess.knowledge.ontology import Use
from getess.language.mentions import Mention, find_mentions
from getess.workbench.explain.model import Sighting
from getess.workbench.explain.passed import COMMON_TYPES
from getess.workbench.explain.recording import Recording


def sightings_on(reading: Reading, recording: Recording) -> list[Sighting]:
    knowledge, analysis = recording.knowledge, reading.analysis
    mentions = [m for use in (Use.CONCEPT, Use.INDICATOR, Use.CUE) for m in analysis.mentions(use)]
    mentions += [m for m in analysis.mentions(Use.HEADING) if reading.document.line_at(m.start).level]
    found = dict.fromkeys((*_of_words(mentions, recording), *_of_values(reading, recording)))
    in_records = find_mentions(reading.document.text, analysis.language, knowledge, in_record=True)
    found |= {
        replace(one, meaning=f"{one.meaning}, within a record", only_in_records=True): None
        for one in _of_words(in_records, recording)
        if one not in found
    }
    return sorted(found, key=lambda one: (one.start, -one.end))


def _of_words(mentions: list[Mention], recording: Recording) -> Iterator[Sighting]:
    ontology, name = recording.knowledge.ontology, recording.vocabulary.name
    options = {option.id: prop.iri for prop in ontology.properties.values() for option in prop.options}
    cues = {cue.id: concept.iri for concept in ontology.concepts.values() for cue in concept.cues}
    for mention in mentions:
        start, end, term = mention.start, mention.end, mention.term
        if mention.use is Use.CONCEPT:
            yield Sighting(start, end, "concept", term, f"a word for {name(term)}")
        elif mention.use is Use.INDICATOR:
            yield Sighting(start, end, "label", term, f"a label of {name(term)}")
        elif term in options and mention.use is Use.CUE:
            yield Sighting(start, end, "label", options[term], f"an option of {name(options[term])}")
        elif term in ontology.contexts and mention.use in (Use.CUE, Use.HEADING):
            yield Sighting(start, end, "context", term, f"a word of the context {name(term)}")
        elif term in cues and mention.use is Use.CUE:
            yield Sighting(start, end, "context", cues[term], f"a word of a cue of {name(cues[term])}")


def _of_values(reading: Reading, recording: Recording) -> Iterator[Sighting]:
    """Without the kinds that only a label tells from any other words."""
    knowledge = recording.knowledge
    anchors = {concept.anchor for concept in knowledge.ontology.subjects}
    names = {
        name
        for prop in knowledge.ontology.properties.values()
        for name in prop.grammars
        if prop.iri in anchors or knowledge.grammars[name].type not in COMMON_TYPES
    }
    for name in sorted(names):
        for value in reading.scanner.everywhere(name):
            meaning = f'a value of the grammar "{name}": {plain(value.parsed.value)}'
            yield Sighting(value.start, value.end, "value", name, meaning)
