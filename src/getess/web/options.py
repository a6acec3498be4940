"""What a server may do, and how much of it."""

import secrets
from dataclasses import dataclass, field
from pathlib import Path

from getess.gather.page import MAX_PAGE_BYTES

MEGABYTE = 1024 * 1024


@dataclass(frozen=True, slots=True)
class Options:
    token: str = field(default_factory=lambda: secrets.token_urlsafe(24), repr=False)
    query_seconds: float = 30.0
    rows: int = 100_000
    query_bytes: int = 1024 * MEGABYTE
    """The memory of a query's process, with its answer."""
    upload_bytes: int = MAX_PAGE_BYTES
    extract_seconds: float = 120.0
    allow_networks: tuple[str, ...] = ()
    """Private ones that the server may fetch from."""
    allow_hosts: tuple[str, ...] = ()
    """Further names by which it is reached."""
    allow_origins: tuple[str, ...] = ()
    """Other sites whose scripts may read from it."""
    is_public: bool = False
    """It listens beyond loopback."""
    label_file: Path | None = None
    """A Turtle file of the user's that takes missed labels. It counts among the domains."""
