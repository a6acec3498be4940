"""What is wrong or doubtful in a domain's files: where, what, and what to do about it."""

import difflib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from getess.errors import KnowledgeError

MAX_SHOWN = 10


@dataclass(frozen=True, slots=True)
class Position:
    path: Path
    line: int | None = None

    def __str__(self) -> str:
        return f"{self.path}:{self.line}" if self.line else str(self.path)


@dataclass(frozen=True, slots=True)
class Finding:
    kind: str
    position: Position | None
    message: str
    remedy: str
    severity: Literal["error", "warning", "note"] = "error"

    def __str__(self) -> str:
        return f"{f'{self.position}: ' if self.position else ''}{self.message} {self.remedy}"


class Mistakes(KnowledgeError):
    """The findings that keep a domain from being used. They are its arguments, so that it can leave a worker."""

    def __str__(self) -> str:
        more = [f"And {len(self.args) - MAX_SHOWN} more: see getess ontology check."] * (len(self.args) > MAX_SHOWN)
        return "\n".join([*map(str, self.args[:MAX_SHOWN]), *more])


def suggest(name: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(name, list(known), n=1)
    return f' Did you mean "{close[0]}"?' if close else ""


def guess(name: str, known: Iterable[str], otherwise: str) -> str:
    """A remedy for an unknown name."""
    return suggest(name, known).strip() or otherwise


def in_order(findings: Iterable[Finding]) -> list[Finding]:
    def place(finding: Finding) -> tuple[bool, str, int]:
        at = finding.position
        return at is None, str(at.path) if at else "", (at.line or 0) if at else 0

    return sorted(dict.fromkeys(findings), key=place)
