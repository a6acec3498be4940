"""The spellings under which a person or an address is sought."""

import re

from getess.errors import GetessError
from getess.store.phrases import Key, folded_words, given_names, is_number, listed_words, make_key, titles

MIN_NAME_LETTERS = 5
MIN_STREET_LETTERS = 4
MIN_WORDS_WITHOUT_NUMBER = 3
MAX_LENGTH = 200

# A house number may have four digits too, but no town follows it without a comma.
_LOCALITY = re.compile(r"(?<![\w-])(?:[A-Za-z]{1,2}-)?(\d{4,5})(?:\s+([^\d,\n]+)|\s*$)")
_EMAIL = re.compile(r"(?:mailto:)?((?>[^@\s]*?[^\W_])[^@\s]*)@([^@\s]+\.\w{2,})")


def person_keys(name: str) -> set[Key]:
    """Raises GetessError for less than a given and a family name, which would match far too much."""
    _check_length(name)
    if keys := name_keys(name):
        return keys
    raise GetessError(f'"{name}" is too short to tell one person from others. Give the given and the family name.')


def name_keys(name: str) -> set[Key]:
    """With and without middle names, and with the family name first. None for less than a full name."""
    before, _, after = name.partition(",")
    parts = (after.split() if not all(map(_is_title, after.split())) else []) + before.split()
    parts = [part for part in parts if folded_words(part)]
    while parts and (_is_title(parts[0]) or parts[0].endswith(".")):
        del parts[0]
    while len(parts) > 2 and _is_title(parts[-1]):
        del parts[-1]
    words = ["".join(folded_words(part)) for part in parts]
    if len(words) < 2 or min(len(words[0]), len(words[-1])) < 2 or len(words[0] + words[-1]) < MIN_NAME_LETTERS:
        return set()
    if listed_words("name_particle").issuperset(words[:-1]) and words[0] not in given_names():
        return set()
    family = [word for word in words[1:-1] if len(word) > 1 and word not in given_names()] + words[-1:]
    return {
        make_key("person", words),
        make_key("person", [words[0], *family]),
        make_key("inverted", [*family, words[0]]),
        make_key("inverted", [words[-1], *words[:-1]]),
    }


def address_keys(address: str) -> set[Key]:
    """Raises GetessError for a town or a street alone."""
    _check_length(address)
    if keys := email_keys(address) if "@" in address else _postal_keys(address):
        return keys
    raise GetessError(
        f'"{address}" is too short to tell one address from others. Give a whole e-mail address, or a street with '
        'its number and town, like "Am Ufer 1, 01067 Dresden".'
    )


def email_keys(address: str) -> set[Key]:
    if not (match := _EMAIL.fullmatch(address.strip())):
        return set()
    return {make_key("email", [*folded_words(match[1]), at, *folded_words(match[2])]) for at in listed_words("at_word")}


def _postal_keys(address: str) -> set[Key]:
    """The street with its postal code or its town, in either order."""
    whole = folded_words(address)
    for locality in reversed(list(_LOCALITY.finditer(address))):
        street = folded_words(address[: locality.start()]) or folded_words(address[locality.end() :])
        code, town = folded_words(locality[1]), folded_words(locality[2] or "")
        if _letters(street) >= MIN_STREET_LETTERS and (town or any(map(is_number, street))):
            orders = [whole, street + code, code + town + street, *([street + town] if town else [])]
            return {make_key("postal", words) for words in orders}
        if not street and town and not (len(town) > 1 and town[-1] in listed_words("road")):
            return set()
    has_number = any(map(is_number, whole))
    if _letters(whole) >= MIN_STREET_LETTERS and (has_number or len(whole) >= MIN_WORDS_WITHOUT_NUMBER):
        return {make_key("postal", whole)}
    return set()


def _letters(words: list[str]) -> int:
    return sum(len(word) for word in words if not is_number(word))


def _is_title(part: str) -> bool:
    return titles().issuperset(folded_words(part))


def _check_length(phrase: str) -> None:
    if len(phrase) > MAX_LENGTH:
        raise GetessError(f"A name or an address can have up to {MAX_LENGTH} characters. Give one at a time.")
