"""The process that reads one PDF from standard input and writes its HTML."""

import sys
from contextlib import suppress

from getess.errors import PageError
from getess.structure.pdf.convert import MAX_PDF_BYTES, MAX_PDF_SECONDS, REFUSED
from getess.structure.pdf.markup import as_html
from getess.structure.pdf.reader import read_pdf


def main() -> int:
    with suppress(ImportError, OSError, ValueError):  # Where the system has no such limits, the parent's timeout holds.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_CPU, (MAX_PDF_SECONDS, MAX_PDF_SECONDS))
        resource.setrlimit(resource.RLIMIT_AS, (MAX_PDF_BYTES, MAX_PDF_BYTES))
    try:
        output, status = as_html(read_pdf(sys.stdin.buffer.read())), 0
    except PageError as error:
        output, status = str(error), REFUSED
    sys.stdout.buffer.write(output.encode(errors="replace"))
    return status


if __name__ == "__main__":
    sys.exit(main())
