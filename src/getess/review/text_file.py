"""Corrections as a text file that a person can read, edit and keep under version control."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import cast, get_args

from getess.abstracts.model import Ref
from getess.errors import GetessError
from getess.gather.text_files import decode, plain_text
from getess.knowledge.findings import suggest
from getess.review.statements import Statement
from getess.store.catalogue import built_in
from getess.store.corrections.model import Action, Mark, Record, Role, Said, Target
from getess.store.exclusions import short_name
from getess.store.nodes import clean

HEADER, VERSION = "getess corrections", "1"
MAX_BYTES = 16 * 1024 * 1024
MAX_LISTED_MISTAKES = 20
MAX_PART_DEPTH = 8
ARROW, THING = "->", "thing"

_ADVICE = """\
# Under each thing: confirm PROPERTY "value", correct PROPERTY "old" -> "new", reject PROPERTY "value",
# add PROPERTY "value", confirm thing or reject thing. The other lines say how the thing is found again."""
_FORMS = {
    "prefix": "prefix NAME: <IRI>",
    "site": "site HOST",
    THING: "thing PATH CLASS",
    "part": "part PATH CLASS",
    "via": "via PROPERTY",
    **{role: f'{role} PROPERTY "value"' for role in get_args(Role) if role != "via"},
    **{action: f'{action} PROPERTY "value"' for action in ("confirm", "reject", "add")},
    "correct": f'correct PROPERTY "old" {ARROW} "new"',
}
_TOKEN = re.compile(r'\s*(?:("(?:[^"\\]|\\.)*+")|#.*|([^\s"]++)|("))')
_FIRST_LINE = re.compile(rf"(?:\s*+#.*+)*+\s*+{HEADER}\b")


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    site: str
    statement: Statement


def read_bytes(path: Path) -> bytes:
    """Enough of them to tell that a file is too large."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise GetessError(f"{path} cannot be read: {error.strerror}.") from None


def is_a_corrections_file(data: bytes) -> bool:
    try:
        return _FIRST_LINE.match(plain_text(decode(data, "")[0])) is not None
    except GetessError:
        return False


def write_text(records: Iterable[Record], prefixes: Mapping[str, str]) -> str:
    """The same corrections always give the same text."""
    used: dict[str, str] = {}

    def name(iri: str) -> str:
        prefix = (short := short_name(iri, prefixes)).partition(":")[0]
        if short != iri and prefix not in built_in().prefixes:
            used[prefix] = prefixes[prefix]
        return f"<{iri}>" if short == iri else short

    def words(value: Said) -> str:
        return name(value.iri) if isinstance(value, Ref) else _quoted(value)

    def told(record: Record) -> str:
        values = f" {ARROW} ".join(words(value) for value in (record.value, record.new) if value is not None)
        return f"{record.action} {name(record.property_)} {values}" if record.property_ else f"{record.action} {THING}"

    body: list[str] = []
    ordered = sorted(
        records, key=lambda r: (r.site, [(t.path, repr(t)) for t in r.target.line], r.property_ or "", told(r))
    )
    for site, own in groupby(ordered, key=lambda record: record.site):
        body += ["", f"site {_bare(site)}"]
        above: tuple[Target, ...] = ()
        for record in own:
            for depth, target in enumerate(record.target.line):
                if target not in above:
                    path = target.whole_path.removeprefix(f"{target.line[0].path}/")
                    begins = f"{'  ' * depth}part" if depth else f"\n{THING}"
                    body.append(f"{begins} {_bare(path)} {name(target.concept)}")
                    marks = (f"{m.role} {name(m.property)} {_quoted(m.text) * (m.role != 'via')}" for m in target.marks)
                    body += ["  " * (depth + 1) + mark.rstrip() for mark in marks]
            above = record.target.line
            body.append("  " * len(above) + told(record))
    declared = [f"prefix {prefix}: <{iri}>" for prefix, iri in sorted(used.items())]
    return "\n".join([f"{HEADER} {VERSION}", _ADVICE, *declared, *body]) + "\n"


def read_text(data: bytes, file: str | None, prefixes: Mapping[str, str]) -> list[Line]:
    """Raises GetessError with each line that cannot be read."""
    name = file or "The file"
    if len(data) > MAX_BYTES:
        raise GetessError(f"{name} is larger than {MAX_BYTES // 2**20} MB. Split it by sites.")
    text = plain_text(decode(data, name)[0])
    if not _FIRST_LINE.match(text):
        raise GetessError(f'{name} does not begin with the line "{HEADER} {VERSION}". Name a file of corrections.')
    reader, mistakes = _Reader(dict(prefixes)), []
    for number, line in enumerate(text.split("\n"), start=1):
        try:
            reader.read(number, list(_tokens(line)))
        except GetessError as error:
            mistakes.append(f"{where(file, number)}: {error}")
    refuse(mistakes)
    return [Line(n, block.site, Statement(block.target(), *said)) for n, block, said in reader.statements]


def where(file: str | None, line: int) -> str:
    return f"{file}:{line}" if file else f"line {line}"


def refuse(mistakes: Sequence[str]) -> None:
    if mistakes:
        more = len(mistakes) - MAX_LISTED_MISTAKES
        raise GetessError("\n".join([*mistakes[:MAX_LISTED_MISTAKES], *[f"… and {more:,} more."] * (more > 0)]))


@dataclass(frozen=True, slots=True)
class _Token:
    text: str
    is_quoted: bool


@dataclass
class _Block:
    site: str
    path: str
    """From the thing, for a part."""
    concept: str
    owner: "_Block | None" = None
    marks: list[Mark] = field(default_factory=list)

    def target(self) -> Target:
        path = self.path.removeprefix(f"{self.owner.path}/") if self.owner and self.owner.owner else self.path
        return Target(path, self.concept, tuple(self.marks), self.owner.target() if self.owner else None)


class _Reader:
    def __init__(self, prefixes: dict[str, str]) -> None:
        self._prefixes, self._site, self._open = prefixes, "", list[_Block]()
        self.statements: list[tuple[int, _Block, tuple[Action, str | None, Said | None, Said | None]]] = []

    def read(self, number: int, tokens: list[_Token]) -> None:
        texts = [token.text for token in tokens]
        if not tokens or texts == [*HEADER.split(), VERSION]:
            return
        word, is_whole = texts[0].lower(), texts[1:] == [THING] and texts[0].lower() in ("confirm", "reject")
        if " ".join(texts[:2]) == HEADER:
            raise GetessError(f"This getess reads version {VERSION} of the format. Upgrade getess.")
        if word not in _FORMS:
            advice = suggest(word, _FORMS) or f" A line begins with one of: {', '.join(_FORMS)}."
            raise GetessError(f'"{texts[0][:40]}" means nothing here.{advice}')
        if not is_whole and (len(texts) != len(_FORMS[word].split()) or (word == "correct" and texts[3] != ARROW)):
            raise GetessError(f"Write this line as: {_FORMS[word]}")
        if not all(text.strip() and clean(text) == text for text in texts):
            raise GetessError("This line has an empty value, or a control character. Remove it.")
        if word == "prefix":
            self._prefixes[texts[1].removesuffix(":")] = texts[2].strip("<>")
        elif word == "site":
            self._site, self._open = texts[1], []
        elif word == THING and self._site:
            self._open = [_Block(self._site, texts[1].strip("/"), self._iri(texts[2]))]
        elif not self._open:
            raise GetessError(f"Put a line above this one: {_FORMS[THING if self._site else 'site']}")
        elif word == "part":
            self._part(texts[1].strip("/"), self._iri(texts[2]))
        elif word in get_args(Role):
            self._open[-1].marks.append(Mark(cast(Role, word), self._iri(texts[1]), *texts[2:]))
        else:
            values: list[Said | None] = [*[None] * (word == "add"), *map(self._said, tokens[2::2]), None, None]
            prop = None if is_whole else self._iri(texts[1])
            self.statements.append((number, self._open[-1], (cast(Action, word), prop, values[0], values[1])))

    def _part(self, path: str, concept: str) -> None:
        self._open[1:] = [block for block in self._open[1:] if path.startswith(f"{block.path}/")]
        if len(self._open) > MAX_PART_DEPTH:
            raise GetessError(f"Parts can be nested {MAX_PART_DEPTH} deep.")
        self._open.append(_Block(self._site, path, concept, self._open[-1]))

    def _iri(self, name: str) -> str:
        prefix, colon, rest = name.partition(":")
        return self._prefixes[prefix] + rest if colon and prefix in self._prefixes else name.strip("<>")

    def _said(self, token: _Token) -> Said:
        return token.text if token.is_quoted or self._iri(token.text) == token.text else Ref(self._iri(token.text))


def _tokens(line: str) -> Iterator[_Token]:
    for quoted, bare, unclosed in _TOKEN.findall(line.strip()):
        if unclosed or bare.startswith(tuple("„“”‚‘")):
            raise GetessError('A value stands between two plain quotation marks, and one within it is written \\".')
        try:
            yield from [_Token(json.loads(quoted, strict=False) if quoted else bare, bool(quoted))] * bool(
                quoted or bare
            )
        except ValueError:
            raise GetessError("A backslash within a value is written \\\\.") from None


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _bare(text: str) -> str:
    return text if re.fullmatch(r'[^\s"#][^\s"]*', text) else _quoted(text)
