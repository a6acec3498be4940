import re

import pytest

from getess.workbench.check.pumps import pumps


@pytest.mark.parametrize(
    ("pattern", "probe"),
    [
        (r"\d+ €", ("", "1", "\0")),
        (r"Preis: \s (?: ab | von ) \s [äö]* [äö]* !", ("Preis: ab ", "ä", "\0")),
        (r"<a \s [^>]* $", ("", "<a 1", ">\0")),
        (r"(?: x y? | z )+ !", ("", "xy", "\0")),
        (r"Nr (?! .*? Ende )", ("", "Nra", "\0")),
    ],
)
def test_each_repeat_is_pumped_with_what_leads_to_it(pattern, probe):
    assert probe in pumps(pattern, re.VERBOSE)


def test_a_pattern_without_long_repeats_needs_no_line():
    assert pumps(r"\d{1,3} (?: , \d\d )?", re.VERBOSE) == []
