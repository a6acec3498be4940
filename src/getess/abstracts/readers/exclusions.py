"""Which values are of something else, as the price of the cleaning is no room's."""

from __future__ import annotations

import re

from getess.abstracts.readers.surroundings import Surroundings
from getess.abstracts.readers.wording import Wording
from getess.abstracts.reading import Reading
from getess.abstracts.subject import Subject
from getess.knowledge import terms
from getess.knowledge.ontology import Property, Reach, Use
from getess.language.analysis import Span
from getess.language.mentions import Mention
from getess.structure.document import Line

_AND_SO_MANY = re.compile(r"\d [^\W\d]+\.?(?:,| [+&]| [a-z]{1,4}) \d(?:-\d)? $")


class Exclusions:
    def __init__(self, prop: Property, reading: Reading, subject: Subject, wording: Wording) -> None:
        self._reading, self._analysis, self._subject, self._wording = reading, reading.analysis, subject, wording
        # A listed thing may well be 'nearby', although a site's own thing never is.
        allowed = subject.concept.conditions.excluded_by if subject.listed else frozenset()
        self._foreign = prop.conditions.excluded_by - allowed

    def foreign_sections(self, line: Line) -> frozenset[str]:
        return self._foreign.intersection(self._reading.contexts.of_section(line))

    def is_added(self, lead: Span) -> bool:
        """'zzgl. 30 €', '+ 6 €' and 'Exklusive Endreinigung (60 €)'; but not 'ohne Frühstück 60 €'."""
        cues = self._analysis.mentions(Use.CUE, lead)
        excluding = [cue for cue in cues if cue.term in self._foreign]
        opens = any(cue.term == terms.WITHOUT and not self._wording.words(Span(lead.start, cue.start)) for cue in cues)
        last = any(cue.term == terms.WITHOUT and not self._wording.words(Span(cue.end, lead.end)) for cue in cues)
        return bool(excluding and (opens or last)) or self._analysis.quote(lead).strip() == "+"

    def is_in_an_aside(self, around: Surroundings) -> bool:
        """'Endreinigung (Top 1 60 €, Top 2 80 €)'."""
        before, bracket, inside = self._analysis.quote(Span(around.sentence.start, around.lead.end)).rpartition("(")
        end = around.sentence.start + len(before)
        words = self._wording.words(Span(around.sentence.start, end))[-1:] if bracket and ")" not in inside else []
        return any(
            cue.term in self._foreign for word in words for cue in self._analysis.mentions(Use.CUE, Span(*word.span()))
        )

    def is_excluded(self, span: Span) -> bool:
        return self.excluding_word(span) is not None

    def excluding_word(self, span: Span) -> Mention | None:
        for cue in self._analysis.mentions(Use.CUE, span):
            if (
                cue.term in self._foreign
                and cue.term in self._reading.contexts.at(cue)
                and not self._describes(cue, span)
            ):
                return cue
        return None

    def _describes(self, cue: Mention, label: Span) -> bool:
        """It tells more of the thing named before it: 'Suite (Hunde erlaubt)', 'Studio für 2 Erwachsene + 2 Kinder'."""
        text, before = self._reading.document.text, Span(label.start, cue.start)
        opening, closing = text.rfind("(", label.start, cue.start), text.find(")", cue.end, label.end)
        in_brackets = opening >= 0 and closing >= 0 and " " in text[opening:closing]
        inclusions = [other for other in self._analysis.mentions(Use.CUE, label) if other.term == terms.INCLUDED]
        # 'Kurtaxe inklusive' and 'inkl. Strom und Heizung beträgt', but not 'inkl. Frühstück, Kurtaxe'.
        last = self._wording.words(label)[-1]
        ends_in_a_verb = last[0] in self._subject.knowledge.grammars.words("copula")
        is_included = bool(inclusions) and (ends_in_a_verb or inclusions[-1].start == last.start())
        is_counted = _AND_SO_MANY.search(text, label.start, cue.start) is not None
        is_no_label = self._subject.ontology.contexts[cue.term].reach is not Reach.LABEL
        return is_counted or ((in_brackets or is_included or is_no_label) and bool(self._wording.able(before)))
