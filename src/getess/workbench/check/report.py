"""Findings for people and for programs."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence

from getess.gather.capture import printable
from getess.knowledge.findings import Finding
from getess.knowledge.plural import counted


def as_text(findings: Sequence[Finding]) -> Iterator[str]:
    """As compilers write them, so that an editor can jump to each."""
    for finding in findings:
        yield printable(f"{f'{finding.position}: ' if finding.position else ''}{finding.severity}: {finding.message}")
        yield printable(f"    {finding.remedy}")


def as_jsonl(findings: Sequence[Finding]) -> Iterator[str]:
    for one in findings:
        place = {"file": one.position and str(one.position.path), "line": one.position and one.position.line}
        said = {"severity": one.severity, "kind": one.kind, "message": one.message, "remedy": one.remedy}
        yield json.dumps(place | said, ensure_ascii=False)


def summary(findings: Sequence[Finding]) -> str:
    counts = Counter(finding.severity for finding in findings)
    parts = [counted(counts[name], name) for name in ("error", "warning", "note") if counts[name]]
    return f"Found {', '.join(parts)}." if parts else "Found nothing wrong."
