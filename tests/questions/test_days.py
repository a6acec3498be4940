from datetime import date

import pytest

from getess.questions.plan import InDays
from getess.questions.reading import read_question

WEDNESDAY, SATURDAY = "2024-12-18", "2024-12-21"


@pytest.mark.parametrize(
    ("today", "phrase", "first", "last"),
    [
        (WEDNESDAY, "übermorgen", "2024-12-20", "2024-12-20"),
        (WEDNESDAY, "tonight", WEDNESDAY, WEDNESDAY),
        (WEDNESDAY, "am Mittwoch", WEDNESDAY, WEDNESDAY),
        (WEDNESDAY, "nächsten Mittwoch", "2024-12-25", "2024-12-25"),
        (WEDNESDAY, "last friday", "2024-12-13", "2024-12-13"),
        (WEDNESDAY, "nächstes Wochenende", "2024-12-20", "2024-12-22"),
        (WEDNESDAY, "übernächstes Wochenende", "2024-12-27", "2024-12-29"),
        (SATURDAY, "this weekend", SATURDAY, "2024-12-22"),
        (SATURDAY, "next weekend", "2024-12-27", "2024-12-29"),
        (SATURDAY, "von Freitag bis Sonntag", "2024-12-27", "2024-12-29"),
        (WEDNESDAY, "kommende Woche", "2024-12-23", "2024-12-29"),
        (WEDNESDAY, "next month", "2025-01-01", "2025-01-31"),
        (WEDNESDAY, "in den nächsten drei Tagen", WEDNESDAY, "2024-12-21"),
        (WEDNESDAY, "im Februar", "2025-02-01", "2025-02-28"),
        (WEDNESDAY, "im Winter", "2024-12-01", "2025-02-28"),
        (WEDNESDAY, "in 2023", "2023-01-01", "2023-12-31"),
        (WEDNESDAY, "an Silvester", "2024-12-31", "2024-12-31"),
        (WEDNESDAY, "vom 3. bis 5. mai", "2025-05-03", "2025-05-05"),
        (WEDNESDAY, "vom 30.12. bis 2.1.", "2024-12-30", "2025-01-02"),
        (WEDNESDAY, "between january 5 and january 7", "2025-01-05", "2025-01-07"),
        (WEDNESDAY, "am 6. marz", "2025-03-06", "2025-03-06"),
        (WEDNESDAY, "on 2025-03-06", "2025-03-06", "2025-03-06"),
        (WEDNESDAY, "ab morgen", "2024-12-19", None),
        (WEDNESDAY, "before christmas", None, "2024-12-23"),
    ],
)
def test_days_are_relative_to_today(coast, today, phrase, first, last):
    reading = read_question(f"Events {phrase}", coast.vocabulary, coast.values, date.fromisoformat(today))
    days = [test for test in reading.plan.tests if isinstance(test, InDays)]
    assert days == [InDays(*(day and date.fromisoformat(day) for day in (first, last)))]
    assert reading.unknown == []
