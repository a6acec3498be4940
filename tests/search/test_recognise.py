from datetime import UTC, datetime

import pytest

from getess.gather.page import Page
from getess.knowledge.load import load_knowledge
from getess.search.forms.recognise import search_forms

URL = "https://archiv.example/start/seite.html?id=7"


def forms(html, encoding="utf-8", domains=()):
    page = Page("archiv.example", URL, f'<meta charset="{encoding}">{html}'.encode(encoding), datetime.now(UTC))
    return search_forms(page, load_knowledge(domains).grammars)


def sent(html, words="Möwe & Co", **options):
    (form,) = forms(html, **options)
    return form.url(words).removeprefix("https://archiv.example")


@pytest.mark.parametrize(
    "html",
    [
        "<form action=/x><input type=search name=w></form>",
        "<form action=/x role=search><input name=w></form>",
        "<search><form action=/x><input name=w></form></search>",
        "<form action=/volltextsuche><input name=w></form>",
        "<form action=/x><input name=q></form>",
        "<form action=/x><input name='tx_find[sword]'></form>",
        "<form action=/x><label for=a>Stichwort</label><input id=a name=w></form>",
        "<form action=/x method=GET><input name=w><button>Finden</button></form>",
        "<form action=/x class='border-0 order-2'><input name=q><input type=hidden name=order value=desc></form>",
        "<form action=/x><input name=q><input type=hidden name=from value=/newsletter/></form>",
        "<table><form action=/x><tr><td><input name=q></td></tr></form></table>",
        "<form action=/x id=f></form><input form=f name=q>",
    ],
)
def test_one_sign_makes_a_search_form(html):
    assert len(forms(html)) == 1


@pytest.mark.parametrize(
    "html",
    [
        "<form method=post role=search><input type=search name=q></form>",
        "<form role=search><input name=q><button formmethod=post>Los</button></form>",
        "<form role=search><input name=q><input type=password name=p></form>",
        "<form action=/login><input name=q></form>",
        "<form><input name=q autocomplete=username></form>",
        "<form action=/x><input name=q><input type=hidden name=action value=subscribe></form>",
        "<form action=/x><input name=q><input type=hidden name=do value=order></form>",
        "<form action=/x><input name=q><input type=hidden name=add-to-cart value=12></form>",
        "<form action=/x><input name=q><input type=hidden name=task value=placeOrder></form>",
        "<form action=/x><input name=q><input type=hidden name=route value=checkout/cart/add></form>",
        "<form action=/x><input name=s><input type=hidden name=r value=site/login></form>",
        "<form action=/x><input name=q><input type=hidden name=_method value=PUT></form>",
        "<form action=/x><input name=q value=1><input type=hidden name=item value=7><button>Add to bag</button></form>",
        "<form action=/x><input name=q value=1><input type=submit value='In den Korb'></form>",
        "<form action=/x><input name=user><input name=key><button>Los</button></form>",
        "<form action=/auth><input name=key></form>",
        "<form action=/x class=contact><input name=s><button>Los</button></form>",
        "<form action=/shop/order><input type=search name=artikel></form>",
        "<form><input type=search name=artikel><button>Jetzt kaufen</button></form>",
        "<form class=newsletter-form><input name=s></form>",
        "<form><input name=s placeholder='Ihre E-Mail'></form>",
        "<form id=gesuch><input name=q placeholder='Was suchen Sie?'><input name=telefon></form>",
        "<form><input name=q><textarea name=text></textarea></form>",
        "<form action=/kontakt><input name=w placeholder='Was suchen Sie?'></form>",
        "<form action=/besucher><input name=w placeholder='Ihr Besuch'></form>",
        "<form action=/route><input name=start><button>Route berechnen</button></form>",
        "<form action='javascript:go()'><input type=search name=q></form>",
        "<form action='mailto:a@archiv.example'><input type=search name=q></form>",
        "<form action='http://[broken'><input type=search name=q></form>",
        "<form role=search><input type=search></form>",
        "<form role=search><input type=search name=q disabled></form>",
    ],
)
def test_a_form_that_may_do_something_or_cannot_be_sent_is_none(html):
    assert forms(html) == []


def test_what_is_sent_is_what_a_browser_would_send():
    html = """<form action="../suche.php?lost=1#top"><input type=hidden name=bereich value="a b">
        <input name=autor value=alle><input type=search name=wort value="Suchbegriff">
        <select name=n><option>10<option selected value=20>zwanzig</select><select name=art><option> PDF </select>
        <input type=checkbox name=neu checked><input type=checkbox name=alt><input type=hidden name=x value=1 disabled>
        <input type=radio name=r value=1><input type=radio name=r value=2 checked><input type=reset name=weg>
        <button name=los value=1>Los</button><input type=submit name=zweiter value=2></form>"""
    assert sent(html) == "/suche.php?bereich=a+b&autor=alle&wort=M%C3%B6we+%26+Co&n=20&art=PDF&neu=on&r=2&los=1"


def test_a_form_without_an_action_goes_to_its_page_whatever_the_base():
    assert sent("<base href=/anders/><form><input name=q></form>", "a") == "/start/seite.html?q=a"
    assert sent("<base href=/anders/><form action=s><input name=q></form>", "a") == "/anders/s?q=a"


@pytest.mark.parametrize(
    ("encoding", "accepted", "expected"),
    [
        ("iso-8859-1", "", "q=M%F6we+%26%23945%3B&_charset_=windows-1252"),
        ("utf-8", "unbekannt ISO-8859-1", "q=M%F6we+%26%23945%3B&_charset_=windows-1252"),
        ("iso-8859-1", "UTF-8", "q=M%C3%B6we+%CE%B1&_charset_=utf-8"),
        ("utf-16", "", "q=M%C3%B6we+%CE%B1&_charset_=utf-8"),
    ],
)
def test_the_words_go_in_the_forms_charset(encoding, accepted, expected):
    html = f'<form action=/s accept-charset="{accepted}"><input name=q><input type=hidden name=_charset_></form>'
    assert sent(html, "Möwe α", encoding=encoding) == f"/s?{expected}"


def test_a_domain_adds_its_own_words(domain):
    html = "<form action=/x><input name=w placeholder=Zoeken></form>"
    assert forms(html) == []
    assert len(forms(html, domains=[domain(toml='extends = ["search_word"]\n[words]\nsearch_word = "zoek"')])) == 1
