"""Build HTML in which every string is escaped, unless it is `Html` already."""

from collections.abc import Iterable
from html import escape
from typing import TypeAlias

from getess.store.nodes import clean


class Html(str):
    __slots__ = ()


Content: TypeAlias = "str | Iterable[Content] | None"


def tag(name: str, *content: Content, **attributes: str | bool | None) -> Html:
    """`class_` gives `class`, and `data_x` gives `data-x`. An attribute that is empty or false is left out."""
    written = "".join(
        f" {key.rstrip('_').replace('_', '-')}" + ("" if value is True else f'="{escape(clean(str(value)))}"')
        for key, value in attributes.items()
        if value
    )
    end = "" if name in ("meta", "input") else f"</{name}>"
    return Html(f"<{name}{written}>{joined(content)}{end}")


def joined(content: Content) -> Html:
    if isinstance(content, str):
        return content if isinstance(content, Html) else Html(escape(clean(content), quote=False))
    return Html("".join(map(joined, content or ())))
