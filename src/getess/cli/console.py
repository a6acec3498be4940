"""What people read on standard error."""

import sys

from getess.gather.capture import printable
from getess.knowledge.plural import counted as count
from getess.run.report import Report

__all__ = ["closing_line", "count", "say"]


def say(*lines: str) -> None:
    for line in lines:
        print(printable(line), file=sys.stderr, flush=True)


def closing_line(report: Report) -> str:
    parts = [f"Read {count(report.pages, 'page')} of {count(len(report.sites), 'site')}"]
    parts.append(f"found {count(report.abstracts, 'abstract')}")
    if report.added_names:
        parts.append(f"added {count(len(report.added_names), 'name')}")
    if report.refused:
        parts.append(f"refused {count(report.refused, 'page')}")
    if report.unread_sources:
        parts.append(f"could not read {count(len(report.unread_sources), 'source')}")
    return ", ".join(parts) + "."
