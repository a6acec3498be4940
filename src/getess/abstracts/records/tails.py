"""Lines such as 'date - act - venue': where enough of them end in a place, so do the others with that divider."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from getess.abstracts.records.fields import Field
from getess.abstracts.records.rows import Content
from getess.abstracts.records.scene import Scene
from getess.abstracts.records.words import has_small_words
from getess.frozen import frozen
from getess.knowledge.ontology import Property
from getess.language.analysis import Span

MIN_LINES = 4
MIN_SHARE_DIVIDED = 0.7
MIN_SHARE_OF_PLACES = 0.5
"""Of the tails, so many look like a place or follow different titles."""
MIN_KNOWN = 2
"""So many tails look like one: 'OmU' and 'Premiere' recur too."""
MAX_TAIL_LENGTH = 50
TAIL_ROLE = 0.6

_LAST_DIVIDER = re.compile(r"(.*\S)(\s[-–—]\s?|[-–—]\s|,\s)(\w(?:.*[^ !*])?)[ !*]*", re.DOTALL)
_DASHES = str.maketrans("–—", "--")


@frozen
class _Line:
    content: Content
    fields: Sequence[Field]
    """The one or two that hold its head and its tail."""
    head: Span
    divider: str
    tail: Span


def settle_tails(contents: Sequence[Content], scene: Scene) -> None:
    if len(contents) < MIN_LINES or scene.kind.place is None:
        return
    text = scene.document.text
    by_divider: dict[str, list[_Line]] = defaultdict(list)
    for line in filter(None, (_divided(content, scene) for content in contents)):
        by_divider[line.divider].append(line)
    lines = max(by_divider.values(), key=len, default=[])
    if len(lines) < MIN_SHARE_DIVIDED * len(contents):
        return
    tails = [text[line.tail.start : line.tail.end] for line in lines]
    pairs = {(text[line.head.start : line.head.end], tail) for line, tail in zip(lines, tails, strict=True)}
    titles_before = Counter(tail for _, tail in pairs)
    looks = [_place_by_look(tail, scene) for tail in tails]
    signs = sum(bool(look) or titles_before[tail] > 1 for tail, look in zip(tails, looks, strict=True))
    for role, known in Counter(filter(None, looks)).most_common(1):
        if known >= MIN_KNOWN and signs >= MIN_SHARE_OF_PLACES * len(lines):
            for line, tail, look in zip(lines, tails, looks, strict=True):
                is_a_name = (not tail.islower() or titles_before[tail] > 1) and not has_small_words(tail)
                if look or (is_a_name and not scene.looks.roles(tail) and scene.looks.is_a_title_anywhere(tail)):
                    _cut(line, look or role, scene)


def _divided(content: Content, scene: Scene) -> _Line | None:
    """The line of its anchor, at the last divider."""
    if content.spot is None or content.in_prose:
        return None
    own = scene.document.line_at(content.spot.anchor.start)
    fields = [
        field
        for field in content.fields
        if field.line.index == own.index and scene.looks.is_a_title_anywhere(field.text)
    ]
    elsewhere = (field for field in content.fields if field.line.index != own.index)
    if not fields or fields[-1].labelled or any(field.role is scene.kind.place for field in elsewhere):
        return None
    last = fields[-1]
    if len(fields) > 1:
        gap = scene.document.text[fields[-2].end : last.start].strip()
        line = _Line(content, fields[-2:], _span(fields[-2]), gap.translate(_DASHES), _span(last))
    elif found := _LAST_DIVIDER.fullmatch(last.text):
        head, tail = (Span(last.start + found.start(group), last.start + found.end(group)) for group in (1, 3))
        line = _Line(content, [last], head, found[2].strip().translate(_DASHES), tail)
    else:
        return None
    return line if line.divider and line.tail.end - line.tail.start <= MAX_TAIL_LENGTH else None


def _place_by_look(text: str, scene: Scene) -> Property | None:
    """The place or a part of its address. A room says nothing about other houses."""
    looks = scene.looks.roles(text).items()
    places = [prop for prop, found in looks if (prop is scene.kind.place or prop.field) and "part" not in found.fields]
    return max(places, key=lambda prop: prop.unlabelled, default=None)


def _cut(line: _Line, role: Property, scene: Scene) -> None:
    fields, spot = line.content.fields, line.content.spot
    assert spot
    if len(line.fields) == 1:
        index = fields.index(line.fields[0])
        head, tail = (scene.reader.fields.field(span, spot.anchor.start) for span in (line.head, line.tail))
        fields[index : index + 1] = [head, tail]
    else:
        head, tail = line.fields
    if head.role is not role or sum(field.line is head.line for field in fields) == 2:
        head.roles.pop(role, None)
        tail.roles[role] = max(tail.roles.get(role, 0), TAIL_ROLE)


def _span(field: Field) -> Span:
    return Span(field.start, field.end)
