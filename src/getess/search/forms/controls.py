"""The controls of an HTML form, and what a browser would send for them."""

from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

_CONTROLS = "input, select, textarea, button"
_NOT_TEXT = frozenset(
    "hidden password email tel url number range date time month week datetime-local color file checkbox radio "
    "submit image reset button search".split()
)


def attribute(node: LexborNode, name: str) -> str:
    return node.attributes.get(name) or ""


def kind(control: LexborNode) -> str:
    """Its type as a browser takes it, or `select` or `textarea`."""
    given = attribute(control, "type").strip().lower()
    if control.tag == "button":
        return given if given in ("reset", "button") else "submit"
    return (given if given in _NOT_TEXT else "text") if control.tag == "input" else str(control.tag)


def controls_of(form: LexborNode, tree: LexborHTMLParser) -> list[LexborNode]:
    # A form that opens between the rows of a table is left empty by the parser, and still owns their controls.
    is_emptied = form.parent is not None and form.parent.tag in ("table", "tbody", "tr") and form.child is None
    inside = (form.parent if is_emptied and form.parent else form).css(_CONTROLS)
    name = attribute(form, "id")
    outside = [node for node in tree.css("[form]") if attribute(node, "form") == name] if name else []
    return [node for node in inside if "form" not in node.attributes] + [n for n in outside if n.css_matches(_CONTROLS)]


def default_button(controls: list[LexborNode]) -> LexborNode | None:
    """The one that the Enter key presses."""
    return next((control for control in controls if kind(control) in ("submit", "image")), None)


def entries(control: LexborNode, charset: str, *, is_pressed: bool) -> Iterator[tuple[str, str]]:
    name, value = attribute(control, "name"), attribute(control, "value")
    if not name or "disabled" in control.attributes:
        return
    match kind(control):
        case "image" if is_pressed:
            yield from ((f"{name}.{axis}", "0") for axis in "xy")
        case "submit" if is_pressed:
            yield name, value
        case "submit" | "image" | "reset" | "button":
            pass
        case "checkbox" | "radio":
            if "checked" in control.attributes:
                yield name, value if "value" in control.attributes else "on"
        case "select":
            yield from ((name, _value(option)) for option in _selected(control))
        case "hidden" if name.lower() == "_charset_":
            yield name, charset
        case "text" | "search" if "onfocus" in control.attributes:
            yield name, ""  # Its value is a hint, which a script clears.
        case _:
            yield name, value


def _selected(select: LexborNode) -> list[LexborNode]:
    options = [option for option in select.css("option") if "disabled" not in option.attributes]
    selected = [option for option in options if "selected" in option.attributes]
    return selected if "multiple" in select.attributes else selected[-1:] or options[:1]


def _value(option: LexborNode) -> str:
    return attribute(option, "value") if "value" in option.attributes else " ".join(option.text().split())
