"""Value types from other packages."""

from collections.abc import Callable, Mapping
from functools import cache
from types import MappingProxyType

from getess.knowledge.grammar import Found
from getess.knowledge.plugins import VALUE_TYPES, Match, blamed_on, checked_value, load_plugin
from getess.language.values.value import Parsed, Scope


@cache
def plugged_in(name: str) -> Callable[[Found, Scope], Parsed | None]:
    function = load_plugin(VALUE_TYPES, name)

    def parse(found: Found, scope: Scope) -> Parsed | None:
        with blamed_on(name):
            result = function(Match(text=found.text, fields=MappingProxyType(found.fields), region=scope.region))
            if result is None:
                return None
            given = result if isinstance(result, Mapping) else {"value": result}
            fields = {key: checked_value(value) for key, value in given.items() if value is not None}
            return Parsed(fields["value"], {**found.fields, **fields}, key=str(fields["value"]))

    return parse
