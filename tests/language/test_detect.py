import pytest

GERMAN = "Wir freuen uns auf Sie und sind das ganze Jahr für Sie da."
ENGLISH = "We look forward to your visit and are open for you all of the year."


@pytest.mark.parametrize(
    ("text", "declared", "language"),
    [
        (GERMAN, "", "de"),
        (ENGLISH, "", "en"),
        (GERMAN, "en-US", "de"),
        (ENGLISH, "de", "en"),
        (f"{GERMAN} {GERMAN} Welcome to our house!", "", "de"),
    ],
)
def test_the_words_decide_whatever_the_template_declares(analyse, text, declared, language):
    assert analyse(f"<p>{text}</p>", declared).language == language


@pytest.mark.parametrize(("declared", "language"), [("de-AT", "de"), ("EN", "en"), ("", None)])
def test_the_declaration_settles_a_bare_page(analyse, declared, language):
    assert analyse("<p>Sauna 12345</p>", declared).language == language


def test_a_third_language_is_not_taken_for_german_or_english(analyse):
    text = "Nous proposons des chambres calmes, des repas du terroir et des promenades dans la forêt."
    assert analyse(f"<p>{text}</p>", "fr").language == "fr"


def test_each_page_has_its_own_language(read):
    site = read({"index.html": f"<p>{GERMAN}</p>", "en.html": f"<p>{ENGLISH}</p>"})
    assert {row["url"].rpartition("/")[2]: row["language"] for row in site.view("pages")} == {
        "index.html": "de",
        "en.html": "en",
    }
