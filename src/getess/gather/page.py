"""A page as it was fetched or saved."""

from dataclasses import dataclass, field
from datetime import datetime

MAX_PAGE_BYTES = 16 * 1024 * 1024
"""After decompression. Large real pages have under one megabyte."""
OVERSIZED = f"oversized: more than {MAX_PAGE_BYTES >> 20} MB"


@dataclass(frozen=True, slots=True)
class Page:
    site: str
    """The lower-case host without `www.`, plus any non-default port; or the name of a local file or folder."""
    url: str
    """Absolute, and valid as an IRI."""
    body: bytes
    fetched_at: datetime
    """With a time zone."""
    content_type: str | None = None
    """The HTTP header, where there was one."""
    last_modified: str | None = field(default=None, compare=False)
    """That header too."""
