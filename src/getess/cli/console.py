"""What people read on standard error."""

import sys

from getess.gather.capture import printable
from getess.run.report import Report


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


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
