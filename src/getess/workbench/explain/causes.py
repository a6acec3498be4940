"""Each cause for passing over some words: the reason, and what to change if that is wrong.

In braces: `term` is the class or property with its file and line, `because` the deciding terms, `first` the first of
them with its file and line, `by` the deciding words, and `grammars` those of the property.
"""

from dataclasses import dataclass

from getess.abstracts.trace import Cause


@dataclass(frozen=True, slots=True)
class Wording:
    reason: str
    remedy: str = ""
    annotation: str | None = None
    """The one of the term that the remedy points at."""
    minor: bool = False


WORDINGS = {
    Cause.OUTSIDE_THE_BODY: Wording(
        "it stands in the page's title or in a banner, which are not read for this", minor=True
    ),
    Cause.IN_A_MENU: Wording("the label is the text of a link, as in a menu", minor=True),
    Cause.RULED_OUT: Wording(
        "ruled out by {by}, a word of {because}", "See the words of {first}, and gx:excludedBy of {term}.", "excludedBy"
    ),
    Cause.STRUCK: Wording("replaced by {by}"),
    Cause.IN_ANOTHER_RECORD: Wording("it stands in a record of another class, so it makes no {because}", minor=True),
    Cause.UNTITLED: Wording("the record has no text that can be its title"),
    Cause.VOID: Wording("the grammar of titles takes it to say that there is nothing here"),
    Cause.UNLABELLED: Wording(
        "a value with no label",
        "Add the words before it to gx:indicator of {term}, or give that gx:unlabelled.",
        "indicator",
    ),
    Cause.AMID_A_SENTENCE: Wording(
        "a value amid other words, where it needs a label",
        "Add the words before it to gx:indicator of {term}.",
        "indicator",
    ),
    Cause.NO_VALUE: Wording(
        "a label with no value: nothing beside or below it fits the grammar {grammars}",
        "If a value stands there, extend that grammar, or add a gx:grammar to {term}.",
        "grammar",
    ),
    Cause.DOUBTFUL_FORM: Wording(
        "a value with no label, in a form that the grammar {grammars} weighs too low to count without one",
        "Add the words before it to gx:indicator of {term}.",
        "indicator",
        minor=True,
    ),
    Cause.OTHER_LABEL: Wording("the label {by} keeps it for {because}", "See gx:indicator of {first}."),
    Cause.IN_CONTEXT: Wording(
        "it stands in the context {because}", "See the words of {first}, and gx:excludedBy of {term}.", "excludedBy"
    ),
    Cause.OUT_OF_CONTEXT: Wording(
        "it counts only in the context {because}", "See the words of {first}, and gx:requires of {term}.", "requires"
    ),
    Cause.THIRD_PARTY: Wording(
        "it belongs to a third party, not to the site's own people",
        "Words of {first} announce one; its gx:notWords make exceptions.",
    ),
    Cause.IN_A_STORY: Wording("it stands in running text, on a page that is not about the site itself"),
    Cause.DISTRUSTED: Wording(
        "it stands in {because}, where facts of this class are not believed", "See gx:trust of {subject}."
    ),
    Cause.OTHER_ADDRESS: Wording("it stands with another address, {by}"),
    Cause.NO_OWNER: Wording(
        "nothing in its sentence, row or heading names a thing that can have it",
        "Add the word for that thing to gx:words of a class in the domain of {term}.",
    ),
    Cause.TRANSLATION: Wording("the page repeats the values of one in another language", minor=True),
    Cause.UNLIKE_ITS_LIST: Wording(
        "its label is of no known class, or its amount is far from those around it",
        "Add the label to gx:words of a class in the domain of {term}.",
    ),
    Cause.DENIED: Wording(
        "it counts against the fact, in the context {because}",
        "See the words of {first}, and gx:deniedBy of {term}.",
        "deniedBy",
    ),
    Cause.NOT_THE_SEAT: Wording("another address was elected as the seat, so this one has little weight"),
}
IN_AN_ASIDE = Wording("the words before it make it a surcharge or an aside")
"""For a value that is ruled out by no word of a context."""


def wording_of(cause: Cause, *, has_terms: bool) -> Wording:
    if cause is Cause.RULED_OUT and not has_terms:
        return IN_AN_ASIDE
    return WORDINGS[cause]
