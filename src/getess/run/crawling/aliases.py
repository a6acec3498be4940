"""Several names with the same pages: which of them the site is stored under."""

from getess.run.crawling.register import Register
from getess.run.crawling.visits import Visit


def stand_in_for(visit: Visit, register: Register) -> Visit | None:
    """The visit of another site that makes this one's pages needless."""
    others = register.look_alikes(visit) if _is_alone(visit, register) else ()
    return next((other for other in others if _prevails(other, visit)), None)


def made_needless_by(visit: Visit, register: Register) -> list[Visit]:
    return [other for other in register.look_alikes(visit) if _prevails(visit, other) and _is_alone(other, register)]


def is_orphaned(visit: Visit, register: Register) -> bool:
    """An alias whose site no longer has its pages is a site of its own again."""
    if not (visit.alias_of and visit.was_reached):
        return False
    others = (other for other in register.look_alikes(visit) if other.site == visit.alias_of)
    return not any(_covers(other, visit) for other in others)


def _prevails(one: Visit, other: Visit) -> bool:
    """It has all that the other has. More than a first page wins, and then the earlier row."""
    return _covers(one, other) and (len(one.pages) <= 1, one.number) < (len(other.pages) <= 1, other.number)


def _covers(one: Visit, other: Visit) -> bool:
    mine, theirs = (
        {(page.key.partition("/")[2], page.checksum) for page in visit.pages[1:] if not page.missing_since}
        for visit in (one, other)
    )
    return one.start.path == other.start.path and not one.pages[0].missing_since and theirs <= mine


def _is_alone(visit: Visit, register: Register) -> bool:
    """No other start leads into another part of its site."""
    return all(other.is_like(visit) for other in register.of_site(visit.site))
