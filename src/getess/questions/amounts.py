"""Amounts of money and other numbers in a question, with the words that compare them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from getess.language.values.scan import find_values
from getess.language.values.simple import currency_code
from getess.language.values.value import Scope
from getess.questions.pieces import Asks, Count, Piece
from getess.questions.plan import Bound, Compare
from getess.questions.shapes import Holds, Route, Shape
from getess.questions.words import UNITS, Role, Token, Wording, glued, lead

WEIGHT = 1.08
BARE_WEIGHT = 0.95
"""Without a currency or a unit."""
COUNT_WEIGHT = 0.7
MAX_COUNT = 100

_BEFORE = {
    **{Role.BELOW: "<", Role.ABOVE: ">", Role.AT_MOST: "<=", Role.TO: "<="},
    **{Role.AT_LEAST: ">=", Role.EXACTLY: "=", Role.OF: ">="},
}
_AFTER = {Role.OR_MORE: ">=", Role.OR_LESS: "<="}
_RANKING = (Role.CHEAPEST, Role.DEAREST, Role.MOST, Role.LEAST, Role.NEXT, Role.LAST, Role.CHEAP)


@dataclass(frozen=True, slots=True)
class _Number:
    first: int
    end: int
    value: Decimal
    currency: str | None
    scale: int


class Amounts:
    def __init__(self, text: str, tokens: Sequence[Token], wording: Wording) -> None:
        self._text, self._tokens, self._wording = text, tokens, wording
        self._numbers = [number for index in range(len(tokens)) if (number := self._number(index))]

    def pieces(self, shape: Shape, words: Sequence[Piece]) -> Iterator[Piece]:
        """`words` are the pieces of the ontology's words, among which are the units."""
        units = [
            (piece, routes)
            for piece in sorted(words, key=lambda piece: -piece.weight)
            if isinstance(piece.sense, Asks) and (routes := measured(piece.sense.routes, shape))
        ]
        for number in self._numbers:
            for first, end, bounds, currency in self._comparisons(number):
                after = next((unit for unit in units if unit[0].first == end), None)
                before = next((u for u in units if self._leads(u[0], first)), None)
                if currency:
                    after, before = (u if u and u[1][0].holds is Holds.MONEY else None for u in (after, before))
                # "von 50" alone may be anything; "von 50 bis 80" and "unter 50" are amounts.
                has_a_bound = len(bounds) > 1 or lead(self._tokens, number.first)[0] in _BEFORE.keys() - {Role.OF}
                if after:
                    end, routes = after[0].end, after[1]
                elif before:
                    first, routes = before[0].first, before[1]
                else:
                    routes = tuple(shape.money) if currency or (has_a_bound and not self._is_a_measure(end)) else ()
                if routes:
                    weight = WEIGHT if currency or after or before else BARE_WEIGHT
                    yield self._piece(first, end, Compare(routes, bounds, currency), weight)
            beside = {token.role for token in self._tokens[max(number.first - 1, 0) : number.end + 1]}
            if not beside.isdisjoint(_RANKING) and number.value in range(1, MAX_COUNT + 1) and not number.currency:
                yield Piece(number.first, number.end, Count(int(number.value)), COUNT_WEIGHT, is_sure=False)

    def _is_a_measure(self, index: int) -> bool:
        """'unter 5 km' is no price."""
        key = glued(self._tokens[index : index + 1])
        is_a_unit = any(key in self._wording.table(name) for name in ("unit_word", "distance_unit"))
        return is_a_unit and self._tokens[index].role in (None, *UNITS)

    def _leads(self, unit: Piece, first: int) -> bool:
        return unit.end <= first and all(
            t.role in (Role.FILLER, Role.OF, Role.VERB) for t in self._tokens[unit.end : first]
        )

    def _piece(self, first: int, end: int, test: Compare, weight: float) -> Piece:
        """Settles the operator where no word before the number gave one."""
        (operator, value), *more = test.bounds
        if end < len(self._tokens) and (role := self._tokens[end].role) and role in _AFTER and not more:
            operator, end = _AFTER[role], end + 1
            while end < len(self._tokens) and self._tokens[end].goes_on:
                end += 1
        elif operator == "+":
            operator = ">="
        elif not operator and test.routes[0].holds is Holds.MONEY:
            operator = "<="  # Who has so much to spend takes less too.
        elif not operator:
            is_a_capacity = any("head_count" in step.grammars for step in test.routes[0].steps)
            operator = ">=" if is_a_capacity or lead(self._tokens, first)[0] is Role.FOR else "="
        return Piece(first, end, Compare(test.routes, ((operator, value), *more), test.currency), weight)

    def _comparisons(self, number: _Number) -> Iterator[tuple[int, int, tuple[Bound, ...], str | None]]:
        role, start = lead(self._tokens, number.first)
        if "".join(token.text for token in self._tokens[number.end : number.end + 1]) == "+":
            yield number.first, number.end + 1, (("+", number.value),), number.currency
        if role and role in _BEFORE:
            yield start, number.end, ((_BEFORE[role], number.value),), number.currency
        else:
            yield number.first, number.end, (("", number.value),), number.currency
        for other in (other for other in self._numbers if other.end > number.end):
            joint, at = lead(self._tokens, other.first)
            gap = self._text[self._tokens[number.end - 1].end : self._tokens[other.first].start].strip()
            is_joined = at == number.end and (joint is Role.TO or (role, joint) == (Role.BETWEEN, Role.AND))
            is_the_next = at == number.end and joint in (Role.OR, Role.AND) and other.value == number.value + 1
            if is_joined or is_the_next or gap in ("-", "–"):
                low, high = sorted((number.value * 10 ** (0 if number.scale else other.scale), other.value))
                first = start if role in (Role.BETWEEN, Role.OF, Role.AT_LEAST) else number.first
                yield first, other.end, ((">=", low), ("<=", high)), other.currency or number.currency

    def _number(self, index: int) -> _Number | None:
        tokens, grammars = self._tokens, self._wording.grammars
        written = self._wording.table("question_number").get(tokens[index].key, tokens[index].text)
        if not written.isascii() or not written[0].isdigit():
            return None
        # The grammar knows which marks are cents and which thousands. To it, an amount of nothing is none.
        read = find_values(grammars["money"], f"{written} EUR", Scope(grammars, None))
        value = read[0].parsed.fields.get("amount") if read and not read[0].start else None
        if not isinstance(value := value if written.strip("0.,") else Decimal(0), Decimal):
            return None
        first, end, scale = index, index + 1, 0
        if end < len(tokens) and (power := self._wording.table("scale").get(tokens[end].key)):
            end, scale = end + 1, int(power)
        end += self._text.startswith((",-", ",–"), tokens[end - 1].end)
        if currency := self._currency(end):
            end += 1
        elif currency := self._currency(index - 1):
            first -= 1
        return _Number(first, end, value * 10**scale, currency, scale)

    def _currency(self, index: int) -> str | None:
        if not 0 <= index < len(self._tokens):
            return None
        token, grammars = self._tokens[index], self._wording.grammars
        signs = {sign.lower(): code for sign, code in grammars.meanings("currency").items()}
        sign = self._wording.table("question_currency").get(token.key) or signs.get(token.text.lower())
        return currency_code(sign, None, grammars) or None if sign else None


def measured(routes: Sequence[Route], shape: Shape) -> tuple[Route, ...]:
    """The routes to the amounts or numbers of some properties, which may stand in a node of their own."""
    if money := [route for route in routes if route.holds is Holds.MONEY]:
        return tuple(route for route in shape.holding(Holds.MONEY) if route.last is money[0].last)
    fields = (field for route in routes for field in (route, *shape.below(route)) if field is route or field.last.field)
    return tuple(route for route in fields if route.holds is Holds.NUMBER)
