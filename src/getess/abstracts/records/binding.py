"""Which labels of a line go with which of its values: 'Einlass 19 Uhr, Beginn 20 Uhr', but '7pm doors 8pm show'."""

import re
from collections.abc import Callable, Sequence

from getess.knowledge.ontology import Use
from getess.language.mentions import Mention
from getess.language.values.value import Value

MAX_GAP_BEFORE, MAX_GAP_AFTER = 22, 14
MAX_EXCLUDING_GAP = 8
"""A word that rules a value out stands closer to it than others."""

_SEPARATOR = re.compile(r"[|/;•·]|,(?!\d)|\s[-–]\s|[a-zäöü]{5}[.!] ")
_PER = re.compile(r" ?(?:[a-z]{1,8} ?)?/ ?")  # '15 € brutto / Stunde'
_CLOSING = re.compile(r" ?(?:$|[\n|/;•·(),.!–-])")


def bind(
    text: str, values: Sequence[Value], labels: Sequence[Mention], excludes: Callable[[Mention], bool]
) -> list[list[Mention]]:
    """For each value, its labels. One between two values goes with the punctuation, else with the line's habit."""
    bound: list[list[Mention]] = [[] for _ in values]
    labels_trail = bool(labels) and labels[0].start > values[0].start and labels[-1].start > values[-1].start
    for label in labels:
        index = sum(value.start < label.start for value in values)
        before = text[values[index - 1].end : label.start] if index else None
        after = text[label.end : values[index].start] if index < len(values) else None
        reach = MAX_EXCLUDING_GAP if excludes(label) else MAX_GAP_BEFORE
        leads = after is not None and len(after) <= reach and not _SEPARATOR.search(after)
        leads = leads and not (excludes(label) and _is_cut_off(label, labels, values[index], excludes))
        trails = before is not None and _trails(text, label, before, is_last=after is None, excludes=excludes(label))
        if trails and (not leads or ("(" not in (before or "") and (labels_trail or "(" in (after or "")))):
            bound[index - 1].append(label)
        elif leads:
            bound[index].append(label)
    return bound


def _is_cut_off(label: Mention, labels: Sequence[Mention], value: Value, excludes: Callable[[Mention], bool]) -> bool:
    """In 'zzgl. Gebühr AK 30 €' the value has a label of its own."""
    return any(label.end <= other.start < value.start and not excludes(other) for other in labels)


def _trails(text: str, label: Mention, gap: str, *, is_last: bool, excludes: bool) -> bool:
    if _PER.fullmatch(gap) and is_last and label.use is Use.CUE and not excludes:
        return True
    if _SEPARATOR.search(gap) or text[label.end : label.end + 1] == ":":
        return False
    if excludes:
        return len(gap) <= 1 and bool(_CLOSING.match(text, label.end))
    return len(gap) <= MAX_GAP_AFTER * (2 if is_last and label.use is Use.CUE else 1)
