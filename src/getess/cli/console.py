"""What people read on standard error."""

import sys

from getess.gather.capture import printable
from getess.knowledge.plural import counted
from getess.run.report import Report


def say(*lines: str) -> None:
    for line in lines:
        print(printable(line), file=sys.stderr, flush=True)


def closing_line(report: Report) -> str:
    parts = [f"Read {counted(report.pages, 'page')} of {counted(len(report.sites), 'site')}"]
    parts.append(f"found {counted(report.abstracts, 'abstract')}")
    if report.added_names:
        parts.append(f"added {counted(len(report.added_names), 'name')}")
    if report.refused:
        parts.append(f"refused {counted(report.refused, 'page')}")
    if report.unread_sources:
        parts.append(f"could not read {counted(len(report.unread_sources), 'source')}")
    return ", ".join(parts) + "."
