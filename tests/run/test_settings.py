from datetime import UTC, date, datetime

import pytest

from getess.errors import GetessError
from getess.run.settings import Ignored, make_settings


@pytest.mark.parametrize(
    ("text", "host", "selector"),
    [
        ("#news", None, "#news"),
        ("div[class=advert]", None, "div[class=advert]"),
        ('a.example=a[href="?x=1"], .tip', "a.example", 'a[href="?x=1"], .tip'),
        ("localhost:8000=aside", "localhost:8000", "aside"),
    ],
)
def test_only_an_equals_sign_before_any_bracket_names_a_host(text, host, selector):
    assert Ignored.parse(text) == Ignored(selector, host)


def test_a_rule_applies_to_its_host_in_any_spelling():
    rule = Ignored.parse("https://WWW.Müller.example/=aside")
    assert rule.applies_to("xn--mller-kva.example")
    assert not rule.applies_to("a.example")


@pytest.mark.parametrize(
    ("given", "moment"),
    [
        ("2024-05-31", datetime(2024, 5, 31, 12, tzinfo=UTC)),
        (date(2024, 5, 31), datetime(2024, 5, 31, 12, tzinfo=UTC)),
        ("2024-05-31T18:00", datetime(2024, 5, 31, 18, tzinfo=UTC)),
        ("2024-05-31T18:00+02:00", datetime(2024, 5, 31, 16, tzinfo=UTC)),
    ],
)
def test_a_reference_time_always_has_a_time_zone(given, moment):
    assert make_settings(as_of=given).as_of == moment


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"ignore": ["div["]}, "not a CSS selector"),
        ({"ignore": ["a.example="]}, "not a CSS selector"),
        ({"as_of": "01/02/2024"}, "Write it like 2024-05-31"),
        ({"base_iri": "my data"}, "not an absolute IRI"),
        ({"base_url": "ftp://a.example/"}, "not a web address"),
        ({"domains": ["nowhere"]}, "no domain"),
        ({"workers": 0}, "1 or more"),
        ({"workers": "2"}, "whole number, 1 or more, not '2'"),
        ({"workers": 1.5}, "whole number"),
        ({"scheduler": 8786}, "8786 is not the address"),
        ({"page_timeout": "30"}, "number of seconds"),
        ({"page_memory": "1G"}, "number of megabytes"),
    ],
)
def test_a_bad_option_is_explained(options, message):
    with pytest.raises(GetessError, match=message):
        make_settings(**options)
