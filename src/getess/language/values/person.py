"""People's names, with their titles apart."""

import re

from getess.knowledge.grammar import Found
from getess.knowledge.spelling import plain_words
from getess.language.values.value import Parsed, Scalar, Scope

UNKNOWN_GIVEN_NAME_WEIGHT = 0.7
"""Two capitalised words are a name with less certainty when nothing else says so."""


def parse_person(found: Found, scope: Scope) -> Parsed | None:
    words = f"{found.fields['name']} {found.fields.get('family', '')}".split()
    name = " ".join(word.title() if word.isupper() and len(word) > len("A.") else word for word in words)
    fields: dict[str, Scalar] = {"name": name}
    if title := found.fields.get("title", "").strip(" ,"):
        fields["title"] = title
    given = re.split(r"[-\s]", name)[0].lower()
    certain = title or found.fields.get("salutation") or given in scope.grammars.words("given_name")
    parts = plain_words(name)
    return Parsed(
        value=name,
        fields=fields,
        weight=1.0 if certain else UNKNOWN_GIVEN_NAME_WEIGHT,
        key=f"{parts[0]} {parts[-1]}",  # Middle names and initials come and go.
    )
