"""Put the pieces of a question together: which are conditions, how they are joined, and what is asked."""

from collections.abc import Sequence
from datetime import date, timedelta
from decimal import Decimal

from getess.questions.amounts import measured
from getess.questions.pieces import Asks, Count, Piece, beside, is_a_name, is_yes_or_no
from getess.questions.plan import (
    Compare,
    Condition,
    HasAny,
    HasOption,
    HasPart,
    HasText,
    InCountry,
    InDays,
    IsA,
    Order,
    Plan,
    Test,
)
from getess.questions.shapes import Holds, Route, Shape
from getess.questions.texts import Fit
from getess.questions.words import JOINTS, PRICE_ROLES, UNITS, Role, Token

_MARKERS = (Role.IN, Role.OF, Role.FOR, Role.WITH, Role.NOT, Role.EXACTLY, Role.AT_LEAST)
"""They belong to the phrase of the condition after them."""
_PASSED = (Role.FILLER, Role.VERB)
_DESCENDING = {
    **{Role.CHEAP: False, Role.CHEAPEST: False, Role.LEAST: False},
    **{Role.DEAR: True, Role.DEAREST: True, Role.MOST: True},
}
_MEANINGFUL = (*UNITS, *PRICE_ROLES, *_DESCENDING, Role.WHERE, Role.WHEN, Role.NEXT, Role.AFTER_NEXT, Role.LAST)
"""Where nothing uses one of these, it is not understood. Other function words may be passed over."""
_COMPARING = (Role.BELOW, Role.ABOVE, Role.AT_MOST, Role.BETWEEN, Role.OR_MORE, Role.OR_LESS)
"""Nor are these, but at the start, as in "Suche nach Hotels"."""


def compose(tokens: Sequence[Token], pieces: Sequence[Piece], shape: Shape, today: date) -> Plan | None:
    """None where the question says nothing that the store could answer."""
    if all(piece.sense is None or isinstance(piece.sense, Role | Count) for piece in pieces):
        return None
    return _Composer(tokens, pieces, Plan(shape, today, is_yes_or_no=is_yes_or_no(pieces))).compose()


class _Composer:
    def __init__(self, tokens: Sequence[Token], pieces: Sequence[Piece], plan: Plan) -> None:
        self.tokens, self.pieces, self.plan, self.shape = tokens, pieces, plan, plan.shape
        self.senses = [piece.sense for piece in pieces]
        self.asks = [sense for sense in self.senses if isinstance(sense, Asks)]
        self.texts = [sense for sense in self.senses if isinstance(sense, HasText)]
        self._done = 0
        """The piece after that of the last condition."""
        self._listed = 0
        """How many of the last conditions follow a comma."""
        self._passed: set[int] = set()
        """The pieces that may stand within the phrase of a condition, beside function words."""

    def compose(self) -> Plan:
        plan = self.plan
        for index, piece in enumerate(self.pieces):
            if piece.sense is None:
                plan.unknown += [self._span(index)] * bool(self.tokens[piece.first].key)
            elif isinstance(piece.sense, Role):
                self._role(index, piece.sense)
            elif isinstance(piece.sense, Asks):
                self._ask(index, piece.sense)
            elif isinstance(piece.sense, Count):
                plan.limit = piece.sense.number
                self._remark(index, f"at most {plan.limit} rows")
            else:
                self._add(index, piece.sense)
                plan.conditions += [Condition(*self._span(index), [piece.also])] if piece.also else []
        # Who asks about one event wants to hear that it is cancelled.
        names = (
            match.route for test in self.texts if test.is_a_name and test.fit is Fit.WHOLE for match in test.matches
        )
        is_named = any(not route.by_operator and route not in self.shape.places for route in names)
        plan.shows_hidden = is_named and not plan.is_yes_or_no and not plan.counts
        plan.asked = list(dict.fromkeys(plan.asked))
        return plan

    def _span(self, index: int) -> tuple[int, int]:
        return self.tokens[self.pieces[index].first].start, self.tokens[self.pieces[index].end - 1].end

    def _remark(self, index: int, meaning: str) -> None:
        self.plan.remarks.append((*self._span(index), meaning))

    def _opening(self, index: int) -> int:
        """Where the function words before a piece begin."""
        while index > self._done and (
            self.senses[index - 1] in (*_MARKERS, *JOINTS, *_PASSED) or index - 1 in self._passed
        ):
            index -= 1
        return index

    def _add(self, index: int, test: Test) -> None:
        conditions, first = self.plan.conditions, self._opening(index)
        words = self.senses[first:index]
        markers = [at for at, word in enumerate(words, first) if word in _MARKERS]
        start, end = self._span(min(markers, default=index))[0], self._span(index)[1]
        previous = conditions[-1] if conditions and first == self._done else None
        is_joined, self._done = any(word in JOINTS for word in words), index + 1
        # "ohne Sauna und Pool" denies both.
        is_alike = previous is not None and type(previous.tests[-1]) is type(test)
        goes_on = is_alike and not markers and (is_joined or isinstance(test, HasPart))
        negated = Role.NOT in words or (goes_on and conditions[-1].negated)
        if previous and is_joined and previous.negated == negated and _are_choices(previous.tests[-1], test, words):
            # In "A, B oder C" the comma means "oder" too.
            for _ in range(self._listed if Role.OR in words else 0):
                last = conditions.pop()
                conditions[-1].tests += last.tests
            conditions[-1].tests.append(test)
            conditions[-1].end, self._listed = end, 0
        else:
            self._listed = self._listed + 1 if goes_on and Role.COMMA in words else 0
            conditions.append(Condition(start, end, [test], negated))

    def _ask(self, index: int, asks: Asks) -> None:
        plan, words = self.plan, self.senses[self._opening(index) : index]
        routes = (match.route for text in self.texts for match in text.matches if not match.route.is_own_name)
        has_value = any(route.begins_with(one) for route in routes for one in asks.routes)
        if any(route.holds is Holds.HOURS for route in asks.routes):
            plan.is_yes_or_no = False  # Whether it is open is for the reader of the hours to say.
        if has_value:
            self._passed.add(index)
        if asks.routes and not has_value and self._is_required(index, words):
            self._add(index, HasAny(asks.routes))
        else:
            labels = dict.fromkeys(map(self.shape.label_of, asks.routes))
            self._remark(index, f"show {', '.join(labels) or 'the source page'}")
        plan.asked += asks.routes if has_value or Role.NOT not in words else ()
        plan.asks_source |= not asks.routes

    def _is_required(self, index: int, words: Sequence[object]) -> bool:
        """Whether only the things count that have the property: 'Firmen mit Fax', but not 'Fax der Firmen'."""
        conditions, is_named = self.plan.conditions, any(map(is_a_name, self.senses))
        if isinstance(beside(self.pieces, index, 1), Compare):
            return False
        goes_on = bool(words and conditions) and self._opening(index) == self._done
        if Role.WITH in words or Role.NOT in words:
            return True
        if goes_on and isinstance(conditions[-1].tests[-1], HasAny | HasPart):
            return any(word in JOINTS for word in words)
        if len(self.asks) > 1 or (self.shape.is_listed and len(self.senses) > 1 and not self.plan.is_yes_or_no):
            return False
        has_a_class = any(isinstance(sense, IsA) for sense in self.senses)
        return self.plan.is_yes_or_no or (not is_named and (not has_a_class or (goes_on and Role.VERB in words)))

    def _role(self, index: int, role: Role) -> None:
        plan, shape = self.plan, self.shape
        before, after = beside(self.pieces, index, -1), beside(self.pieces, index, 1)
        shown = {
            Role.WHERE: ("place", shape.places),
            Role.WHEN: ("time", shape.when),
            Role.COST: ("price", shape.money),
        }
        if role in shown and shown[role][1]:
            plan.asked += shown[role][1]
            self._passed.add(index)
            self._remark(index, f"show the {shown[role][0]}")
        elif role is Role.COUNT and not isinstance(after, Asks | HasPart):
            plan.counts = True
            self._remark(index, "count")
        elif role is Role.NOT:
            self._deny_the_last(index)
        elif role is Role.FREE and isinstance(after, HasPart):
            self._passed.add(index)
            self._remark(index, "passed over: the store does not know what is free of charge")
        elif role is Role.FREE and shape.money and not isinstance(before, HasPart):
            self._add(index, Compare(tuple(shape.money), (("=", Decimal(0)),)))
        elif role in _DESCENDING and (routes := self._ranked(role)):
            plan.order = Order(routes, _DESCENDING[role] != (before is Role.NOT))
            extreme = f"{'highest' if plan.order.descending else 'lowest'} {shape.label_of(routes[0])}"
            is_one = role not in (Role.CHEAP, Role.DEAR) and self._keep_the_first()
            self._remark(index, f"the one with the {extreme}" if is_one else f"{extreme} first")
        elif role in (Role.NEXT, Role.COMING, Role.LAST) and shape.day:
            self._add(index, InDays(None, plan.today - timedelta(1)) if role is Role.LAST else InDays(plan.today, None))
            plan.order = Order((shape.day,), descending=True) if role is Role.LAST else plan.order
            if role is not Role.COMING and self._keep_the_first():
                self._remark(index, "only the nearest")
        elif role in _MEANINGFUL or (role in _COMPARING and plan.conditions):
            plan.unknown.append(self._span(index))

    def _deny_the_last(self, index: int) -> None:
        """'Hunde sind nicht erlaubt': a negation that nothing follows speaks of what stands before it."""
        later = (sense for sense in self.senses[index + 1 :] if sense not in _PASSED)
        if next(later, Role.COMMA) not in JOINTS:
            return
        conditions = self.plan.conditions
        if conditions and self._opening(index) == self._done and not isinstance(conditions[-1].tests[0], IsA):
            conditions[-1].negated, conditions[-1].end, self._done = True, self._span(index)[1], index + 1
        else:
            self.plan.unknown.append(self._span(index))

    def _ranked(self, role: Role) -> tuple[Route, ...]:
        if role in PRICE_ROLES or Role.COST in self.senses:
            return tuple(self.shape.money)
        return next(filter(None, (measured(asks.routes, self.shape) for asks in self.asks)), ())

    def _keep_the_first(self) -> bool:
        """If the question is in the singular, and gives no number of its own."""
        head = next((piece for piece in self.pieces if isinstance(piece.sense, IsA | HasPart)), None)
        is_one = head is not None and not head.plural and not any(isinstance(one, Count) for one in self.senses)
        self.plan.limit = 1 if is_one else self.plan.limit
        return is_one


def _are_choices(one: Test, other: Test, words: Sequence[object]) -> bool:
    """'and' means 'or' between values that nothing has both of: 'in Berlin und Hamburg'."""
    if isinstance(one, IsA) or isinstance(other, IsA):
        return type(one) is type(other)
    if Role.OR in words:
        return True
    if isinstance(one, HasText) and isinstance(other, HasText):
        labels = [{match.route.label for match in test.matches} for test in (one, other)]
        return not labels[0].isdisjoint(labels[1])
    if isinstance(one, HasOption) and isinstance(other, HasOption):
        return one.route == other.route and one.route.last.functional
    if isinstance(one, InDays) and isinstance(other, InDays):
        return None not in (one.first, one.last, other.first, other.last)
    return isinstance(one, InCountry) and isinstance(other, InCountry)
