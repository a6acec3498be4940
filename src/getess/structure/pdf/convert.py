"""A PDF to HTML, in a child process: PDFium is not safe for threads, and a small file can keep it busy for ever."""

import os
import subprocess
import sys

from getess.errors import PageError

MAX_PDF_PAGES = 200
MAX_PDF_SECONDS = 30
MAX_PDF_BYTES = 1024 * 1024 * 1024
REFUSED = 3
"""The child's exit status when its output is the cause of a refusal."""

_TAIL_BYTES = 65536


def pdf_as_html(body: bytes) -> str:
    """Raises PageError."""
    if not body.strip():
        raise PageError("empty")
    if b"%%EOF" not in body[-_TAIL_BYTES:]:
        raise PageError("a truncated or damaged PDF: its end is missing")
    try:
        child = subprocess.run(
            [sys.executable, "-P", "-m", "getess.structure.pdf.child"],
            input=body,
            capture_output=True,
            timeout=4 * MAX_PDF_SECONDS,  # On a busy machine the child gets a share of a core only.
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
    except subprocess.TimeoutExpired:
        child = None
    if child and child.returncode == REFUSED:
        raise PageError(child.stdout.decode())
    if not child or child.returncode:
        raise PageError(
            f"a damaged or too complex PDF: it cannot be read in {MAX_PDF_SECONDS} seconds and {MAX_PDF_BYTES >> 20} MB"
        )
    return child.stdout.decode()
