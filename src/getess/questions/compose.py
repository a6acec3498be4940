"""Put the pieces of a question together: which are conditions, how they are joined, and what is asked."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

from getess.questions.amounts import measured
from getess.questions.names import lacking_name
from getess.questions.pieces import Asks, Count, Piece
from getess.questions.plan import Compare, Condition, HasAny, HasOption, HasPart, HasText, InDays, IsA, Order, Plan, Test
from getess.questions.senses import PRICE_ROLES
from getess.questions.shapes import Holds, Route, Shape
from getess.questions.values import Fit
from getess.questions.words import Role, Token

_JOINTS = (Role.AND, Role.OR, Role.COMMA)
_MARKERS = (Role.IN, Role.OF, Role.FOR, Role.WITH, Role.NOT, Role.EXACTLY, Role.AT_LEAST)
_QUESTION_WORDS = (Role.WHAT, Role.WHO, Role.WHERE, Role.WHEN, Role.COUNT)
_NEED_COMPANY = (Role.DAY, Role.WEEK, Role.WEEKEND, Role.MONTH, Role.YEAR, Role.AFTER_NEXT, *PRICE_ROLES)
"""Where nothing uses one of these, it is not understood. Other function words may be passed over."""
_DESCENDING = {
    **{Role.CHEAP: False, Role.CHEAPEST: False, Role.LEAST: False},
    **{Role.DEAR: True, Role.DEAREST: True, Role.MOST: True},
}


def compose(
    text: str, tokens: Sequence[Token], pieces: Sequence[Piece], shape: Shape, known: Container[int], today: date
) -> Plan | None:
    """None where the question says nothing that the store could answer. `known` tokens are no names."""
    composer = _Composer(text, tokens, list(pieces), Plan(shape, today))
    composer.find_lacking_names(known)
    if all(piece.sense is None or isinstance(piece.sense, Role | Count) for piece in composer.pieces):
        return None
    return composer.compose()


class _Composer:
    def __init__(self, text: str, tokens: Sequence[Token], pieces: list[Piece], plan: Plan) -> None:
        self.text, self.tokens, self.pieces, self.plan, self.shape = text, tokens, pieces, plan, plan.shape
        self.roles = {piece.sense for piece in pieces if isinstance(piece.sense, Role)}
        self.asks = [piece.sense for piece in pieces if isinstance(piece.sense, Asks)]
        self._last: int | None = None
        """The piece that the last condition ended with."""
        first = next((piece.sense for piece in pieces if piece.sense is not Role.FILLER), None)
        plan.is_yes_or_no = first is Role.VERB and self.roles.isdisjoint(_QUESTION_WORDS)

    def _span(self, first: int, last: int | None = None) -> tuple[int, int]:
        return self.tokens[self.pieces[first].first].start, self.tokens[self.pieces[last or first].end - 1].end

    def _sense(self, index: int, step: int) -> object:
        """That of the next or the previous piece, past any articles."""
        index += step
        while 0 <= index < len(self.pieces) and self.pieces[index].sense is Role.FILLER:
            index += step
        return self.pieces[index].sense if 0 <= index < len(self.pieces) else Role.FILLER

    def find_lacking_names(self, known: Container[int]) -> None:
        """Without this, a question about a firm that the store lacks would be answered for all firms."""
        wants_one = self.asks or self.plan.is_yes_or_no or not self.roles.isdisjoint((Role.WHERE, Role.WHEN, Role.COST))
        for first, last in reversed(list(self._unknown_runs(known))):
            before = self._sense(first, -1)
            is_capital = self.tokens[self.pieces[first].first].text[0].isupper() and first > 0
            has_name = any(_is_a_name(piece.sense) for piece in self.pieces)
            start, end = first, last
            while start and _is_part_of_a_name(self.pieces[start - 1].sense):
                start -= 1
            while end + 1 < len(self.pieces) and _is_part_of_a_name(self.pieces[end + 1].sense):
                end += 1
            is_joined = (start, end) != (first, last) and (is_capital or wants_one or not self.text[0].islower() and self.tokens[self.pieces[first].first].text[0].isupper() and not any(isinstance(p.sense, IsA) for p in self.pieces))
            follows_class = isinstance(before, IsA) and not self.pieces[first - 1].plural and is_capital
            has_subject = any(isinstance(piece.sense, HasText) or piece.plural for piece in self.pieces)
            is_subject = wants_one and not has_name and (before in (Role.VERB, Role.FOR) or isinstance(before, Asks | IsA) or before is Role.COST or not has_subject) and not isinstance(self._sense(last, 1), IsA)
            if self.plan.is_yes_or_no and has_subject and not self.asks:
                is_subject = False
            if before not in (Role.WITH, Role.NOT) and (is_joined or follows_class or before is Role.OF or is_subject):
                name = self.text[slice(*self._span(start, end))]
                test = lacking_name(name, self.shape, [route for asks in self.asks for route in asks.routes])
                self.pieces[start : end + 1] = [Piece(self.pieces[start].first, self.pieces[end].end, test, 0)]
                return

    def _unknown_runs(self, known: Container[int]) -> Iterator[tuple[int, int]]:
        first = None
        for index, piece in enumerate((*self.pieces, None)):
            is_unknown = piece and piece.sense is None and piece.first not in known and self.tokens[piece.first].key
            if is_unknown and first is None and piece and self.tokens[piece.first].key.isalpha():
                first = index
            elif not is_unknown and first is not None:
                yield first, index - 1
                first = None

    def compose(self) -> Plan:
        plan = self.plan
        for index, piece in enumerate(self.pieces):
            sense = piece.sense
            if sense is None:
                plan.unknown += [self._span(index)] * bool(self.tokens[piece.first].key)
            elif isinstance(sense, Role):
                self._role(index, sense)
            elif isinstance(sense, Asks):
                self._ask(index, sense)
            elif isinstance(sense, Count):
                plan.limit = sense.number
                plan.remarks.append((*self._span(index), f"at most {sense.number} rows"))
            else:
                self._add(index, sense)
                if piece.also:
                    plan.conditions.append(Condition(*self._span(index), [piece.also]))
        is_named = any(_is_a_name(test) and not test.fit < Fit.WHOLE for test in plan.tests if isinstance(test, HasText))
        plan.shows_hidden = is_named and not plan.is_yes_or_no and not plan.counts
        plan.asked = list(dict.fromkeys(plan.asked))
        return plan

    def _add(self, index: int, test: Test, start: int | None = None) -> None:
        """`start` is the piece that the phrase begins with, before its function words."""
        first = start = index if start is None else start
        while first and self.pieces[first - 1].sense in (*_MARKERS, *_JOINTS, Role.FILLER, Role.VERB, Role.FREE):
            first -= 1
        is_next = self._last is not None and self._last >= first - 1
        first = max(first, self._last + 1) if self._last is not None else first
        words = [piece.sense for piece in self.pieces[first:start]]
        markers = [at for at, word in enumerate(words, first) if word in _MARKERS]
        begin, end = self._span(markers[0] if markers else start, index)
        previous = self.plan.conditions[-1] if is_next and self.plan.conditions else None
        is_joined = previous is not None and any(joint in words for joint in _JOINTS)
        negated = Role.NOT in words or (not markers and is_joined and previous is not None and previous.negated)
        # A verb may stand between the negation and what it denies: "nicht von Y geleitet" has none, "not run by Y" has.
        self._last = index
        if previous and is_joined and previous.negated == negated and Role.WITH not in words[1:] * (Role.OR not in words):
            if Role.OR in words or _exclude_each_other(previous.tests[-1], test):
                previous.tests.append(test)
                previous.end = end
                return
        self.plan.conditions.append(Condition(begin, end, [test], negated))

    def _ask(self, index: int, asks: Asks) -> None:
        plan, before, after = self.plan, self._sense(index, -1), self._sense(index, 1)
        texts = [piece.sense for piece in self.pieces if isinstance(piece.sense, HasText)]
        has_value = any(m.route.begins_with(route) for text in texts for m in text.matches for route in asks.routes if not m.route.is_own_name)
        plan.asked += asks.routes
        plan.asks_source |= not asks.routes
        is_open = not any(isinstance(piece.sense, IsA) or _is_a_name(piece.sense) for piece in self.pieces)
        is_had = before in (Role.WITH, Role.NOT) or (before in _JOINTS and self._follows_a_had(index))
        is_needed = plan.is_yes_or_no or is_open or (before is Role.VERB and not any(map(_is_a_name, texts)))
        if any(route.holds is Holds.HOURS for route in asks.routes):
            plan.is_yes_or_no = False
        if has_value and before is Role.NOT:
            # 'not run by Y' denies the value, not the property.
            self.pieces[index] = replace(self.pieces[index], sense=Role.FILLER)
        elif asks.routes and not has_value and not isinstance(after, Compare) and (is_had or (is_needed and len(self.asks) == 1 and not (self.shape.is_listed and texts))):
            self._add(index, HasAny(asks.routes))
        else:
            labels = dict.fromkeys(route.label for route in asks.routes)
            plan.remarks.append((*self._span(index), f"show {', '.join(labels) or 'the source page'}"))

    def _follows_a_had(self, index: int) -> bool:
        return self._last is not None and all(p.sense in (*_JOINTS, Role.FILLER) for p in self.pieces[self._last + 1 : index]) and isinstance(self.plan.conditions[-1].tests[-1], HasAny | HasPart)

    def _role(self, index: int, role: Role) -> None:
        plan, shape, span = self.plan, self.shape, self._span(index)
        shown = {Role.WHERE: shape.places, Role.WHEN: shape.when, Role.COST: shape.money}.get(role)
        if shown:
            plan.asked += shown
            what = {Role.WHERE: "the place", Role.WHEN: "the time", Role.COST: "the price"}[role]
            plan.remarks.append((*span, f"show {what}"))
        elif role is Role.COUNT and not isinstance(self._sense(index, 1), Asks | HasPart):
            plan.counts = True
            plan.remarks.append((*span, "count"))
        elif role is Role.FREE and isinstance(self._sense(index, 1), HasPart):
            return  # No page says whether the free parking is free.
        elif role is Role.FREE and shape.money and not isinstance(self._sense(index, -1), HasPart):
            self._add(index, Compare(tuple(shape.money), (("=", Decimal(0)),)))
        elif role in _DESCENDING and (routes := self._ranked(role)):
            plan.order = Order(routes, _DESCENDING[role])
            self._only_the_first(index, f"{'highest' if _DESCENDING[role] else 'lowest'} {_label(routes[0])}", role not in (Role.CHEAP, Role.DEAR))
        elif role in (Role.NEXT, Role.COMING) and shape.day:
            self._add(index, InDays(plan.today, None))
            plan.limit = plan.limit or (1 if role is Role.NEXT and self._is_singular() else None)
        elif role is Role.LAST and shape.day:
            self._add(index, InDays(None, plan.today - timedelta(1)))
            plan.order = Order((shape.day,), descending=True)
            plan.limit = plan.limit or (1 if self._is_singular() else None)
        elif role in (*_NEED_COMPANY, *_DESCENDING, Role.NEXT, Role.LAST) or shown is not None:
            plan.unknown.append(span)

    def _ranked(self, role: Role) -> tuple[Route, ...]:
        if role in PRICE_ROLES or Role.COST in self.roles:
            return tuple(self.shape.money)
        return next(filter(None, (measured(asks.routes, self.shape) for asks in self.asks)), ())

    def _only_the_first(self, index: int, meaning: str, is_superlative: bool) -> None:
        is_one = is_superlative and self._is_singular() and not any(isinstance(p.sense, Count) for p in self.pieces)
        self.plan.limit = 1 if is_one else self.plan.limit
        self.plan.remarks.append((*self._span(index), f"the one with the {meaning}" if is_one else f"{meaning} first"))

    def _is_singular(self) -> bool:
        head = next((piece for piece in self.pieces if isinstance(piece.sense, IsA | HasPart)), None)
        return head is not None and not head.plural


def _label(route: Route) -> str:
    return "price" if route.holds is Holds.MONEY else route.label


def _is_a_name(sense: object) -> bool:
    return isinstance(sense, HasText) and sense.is_a_name


def _is_part_of_a_name(sense: object) -> bool:
    """Half of a name, or a value that is derived from names, such as a legal form."""
    if not isinstance(sense, HasText) or not sense.fit:
        return False
    return (sense.is_a_name and sense.fit < Fit.WHOLE) or any(match.route.last.derived_from for match in sense.matches)


def _exclude_each_other(one: Test, other: Test) -> bool:
    """Then 'and' means 'or': 'in Berlin und Hamburg'."""
    if isinstance(one, HasText) and isinstance(other, HasText):
        labels = [{match.route.label for match in test.matches} for test in (one, other)]
        return not labels[0].isdisjoint(labels[1])
    if isinstance(one, HasOption) and isinstance(other, HasOption):
        return one.route == other.route and one.route.last.functional
    if isinstance(one, InDays) and isinstance(other, InDays):
        return None not in (one.first, one.last, other.first, other.last)
    return isinstance(one, IsA) and isinstance(other, IsA)
