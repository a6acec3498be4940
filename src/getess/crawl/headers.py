"""What the header of a list's column says it holds. The words are in `grammars/lists.toml`."""

import re
from enum import StrEnum
from functools import cache

from getess.gather.text_files import header_key
from getess.knowledge.domains import GRAMMAR_FOLDER
from getess.knowledge.grammar import Grammars
from getess.knowledge.grammar_files import read_grammar_file


class Role(StrEnum):
    ADDRESS = "address"
    PATH = "path"
    EMAIL = "email"
    OTHER = "other"


def role_of(header: str) -> Role | None:
    # The "/path" of a row and a host such as "web.site" are no headers.
    return None if re.search(r"^/|\w\.\w\w", header) else _roles().get(header_key(header))


def roles_in(header: str) -> set[Role | None]:
    """Those of its words, as in "Website (official)"."""
    return {role_of(word) for word in re.split(r"[\W_]+", header)}


def is_blank(cell: str) -> bool:
    """A dash, or words such as "n/a"."""
    return not header_key(cell) or cell.lower() in _grammars().words("list_blank")


@cache
def _roles() -> dict[str, Role]:
    return {header_key(word): Role(role) for word, role in _grammars().meanings("list_header").items()}


@cache
def _grammars() -> Grammars:
    path = GRAMMAR_FOLDER / "lists.toml"
    return Grammars([(path, read_grammar_file(path))])
