"""Whom a line speaks of: the site's own people, or a third party such as its designer or a chamber."""

import re
from enum import Enum

from getess.abstracts.site_name import SiteName
from getess.knowledge import terms
from getess.knowledge.ontology import Use
from getess.language.analysis import Analysis, Span
from getess.structure.document import LABEL_LINE, Line, Zone

MAX_NAME_LINE_LENGTH = 100
OWN_NAME_SHARE = 0.6
"""A line that spells this much of the host name is the site's own name, whatever trade it mentions."""
MAX_TOPIC_LENGTH = 90
"""Within a line, a third party is the topic for so many characters."""

MAX_CREDIT_LINES = 12

_NEW_TOPIC = re.compile(r"[|•·©]|[a-zäöüß)]{5}\.\s")


class Party(Enum):
    OWN = terms.OWN_PARTY
    THIRD = terms.THIRD_PARTY
    UNSTATED = None


def stated_party(analysis: Analysis, site_name: SiteName, line: Line, until: int) -> Party:
    """Whom the line announces before `until`. 'Responsible for the design' announces a third party."""
    if line.zone is Zone.NAVIGATION or (line.zone is Zone.QUOTATION and ":" not in line.text):
        return Party.UNSTATED
    span = Span(line.start, until)
    cues = analysis.mentions(Use.CUE, span) + (analysis.mentions(Use.HEADING, span) if line.level else [])
    named = {mention.term for mention in cues}
    if terms.THIRD_PARTY in named:
        return Party.UNSTATED if _is_own_name(line, until, site_name) else Party.THIRD
    return Party.OWN if terms.OWN_PARTY in named else Party.UNSTATED


def is_third_partys(analysis: Analysis, site_name: SiteName, start: int, end: int) -> bool:
    """A third party is announced between a label's `start` and its value at `end`, or shortly before in the line."""
    line, text = analysis.document.line_at(start), analysis.document.text
    is_one_credit = len(line.text) <= 2 * MAX_TOPIC_LENGTH
    window = Span(line.start if is_one_credit else max(line.start, start - MAX_TOPIC_LENGTH), min(line.end, end))
    cues = [cue for cue in analysis.mentions(Use.CUE, window) if cue.term == terms.THIRD_PARTY]
    if not cues:
        return _is_in_a_credit(line, analysis, site_name)
    if _is_own_name(line, window.end, site_name):
        return False
    if cues[-1].start >= start:
        return ":" not in text[start : cues[-1].start]
    between = text[cues[-1].end : start]
    return (
        between.count(":") <= 1 or (is_one_credit and ":" not in text[line.start : cues[0].start])
    ) and not _NEW_TOPIC.search(between)


def _is_in_a_credit(line: Line, analysis: Analysis, site_name: SiteName) -> bool:
    """It is in the first paragraph under a heading that announces a third party, below the name of that party."""
    if line.heading is None or not 1 < line.index - line.heading <= MAX_CREDIT_LINES:
        return False
    heading, first, *rest = analysis.document.lines[line.heading : line.index + 1]
    if any(other.opens or stated_party(analysis, site_name, other, other.end) is Party.OWN for other in rest):
        return False
    named = ":" not in first.text and site_name.host_share(first.text) < OWN_NAME_SHARE
    return (
        named and heading.level < LABEL_LINE and stated_party(analysis, site_name, heading, heading.end) is Party.THIRD
    )


def _is_own_name(line: Line, until: int, site_name: SiteName) -> bool:
    lead = line.text[: until - line.start].partition(":")[0]
    labels_something = ":" in line.text and len(lead.split()) <= 2
    return not labels_something and len(lead) <= MAX_NAME_LINE_LENGTH and site_name.host_share(lead) >= OWN_NAME_SHARE
