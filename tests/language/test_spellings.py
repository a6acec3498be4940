"""Each generator invents a value and one of the ways in which a page would write it."""

from random import Random

import pytest
from stdnum import iban as iban_number
from stdnum.at import uid as austrian_uid
from stdnum.ch import uid as swiss_uid
from stdnum.iso7064 import mod_11_10

from getess.knowledge.load import load_knowledge
from getess.language.values.scan import find_values
from getess.language.values.value import Scope

SPELLINGS = 300
TOWNS = ["Köln", "Bad Homburg", "Frankfurt am Main", "Fabelhausen", "Villingen-Schwenningen", "Weil am Rhein"]
DAYS = {
    "Mo": ["Mo", "Mo.", "Montag", "montags", "Monday"],
    "Tu": ["Di", "Di.", "Dienstag", "dienstags", "Tuesday"],
    "Th": ["Do", "Do.", "Donnerstag", "donnerstags", "Thursday"],
    "Fr": ["Fr", "Fr.", "Freitag", "freitags", "Friday"],
    "Sa": ["Sa", "Sa.", "Samstag", "samstags", "Saturday"],
}


def digits(random, count):
    return str(random.randrange(10 ** (count - 1), 10**count))


def grouped(text, size, gap=" "):
    return gap.join(text[start : start + size] for start in range(0, len(text), size))


def money(random):
    code, signs = random.choice([("EUR", ["€", "EUR", "Euro"]), ("CHF", ["CHF", "SFr."]), ("GBP", ["£", "GBP"])])
    whole, cents = random.choice([random.randint(5, 400), random.randint(1000, 3000)]), random.choice([0, 0, 50, 95])
    thousands, point = {"EUR": (".", ","), "CHF": ("'", "."), "GBP": (",", ".")}[code]
    amount = f"{whole:,}".replace(",", random.choice([thousands, ""]))
    amount += f"{point}{cents}" if cents else random.choice(["", f"{point}00", f"{point}-", f"{point}–", f"{point}--"])
    text = random.choice(["{0} {1}", "{0}{1}", "{1} {0}", "{1}{0}"]).format(amount, random.choice(signs))
    frame = random.choice(["{}", "ab {} pro Nacht", "Preis: {}", "({})", "Es kostet {}, inkl. Frühstück"])
    return frame.format(text), f"{whole}.{cents} {code}" if cents else f"{whole} {code}"


def phone(random):
    area, local = random.choice(["30", "40", "221", "381", "6221", "171", "160"]), "2" + digits(random, 6)
    start = random.choice(
        [
            "0{} ",
            "0{}/",
            "0{} / ",
            "0{}-",
            "0{} – ",
            "(0{}) ",
            "+49 {} ",
            "+49 (0) {} ",
            "+49(0){}/",
            "0049 {} ",
            "+49-{}-",
        ]
    )
    rest = random.choice([local, f"{local[:3]} {grouped(local[3:], 2)}", f"{local[:5]}-{local[5:]}"])
    frame = random.choice(["{}", "Tel.: {}", "Tel.{}", "Rufen Sie {} an.", "Telefon {}, E-Mail", "{} (Zentrale)"])
    return frame.format(start.format(area) + rest), f"+49{area}{local}"


def email(random):
    user = random.choice(["info", "anna.flunker", "a-fabel", "buero_2"])
    host = random.choice(["beispiel.example", "fabel-werk.example", "post.beispiel.example"])
    at = random.choice(["@", " @ ", "(at)", " (at) ", "[at]", " [AT] ", "{at}", "(ät)", "[@]"])
    text = user + at + host.replace(".", random.choice([".", ".", "(dot)", " [dot] ", " (punkt) "]))
    frame = random.choice(["{}", "E-Mail: {}", "Schreiben Sie an {}.", "<{}>", "Mail:{} | Web"])
    return frame.format(random.choice([text, text[0].upper() + text[1:]])), f"{user}@{host}"


def address(random):
    streets = ["Fabelstraße", "Fabelstr.", "Kölner Straße", "Am Alten Ufer", "Anna-Flunker-Platz", "An der Mühle"]
    number = random.choice(["3", "12a", "12 b", "14-16", "7/1", "114"])
    street, code, town = f"{random.choice(streets)} {number}", random.choice("0158") + "1067", random.choice(TOWNS)
    gap = random.choice([", ", "\n", " ", " | ", " · ", " - "])
    parts = [street, f"{random.choice(['', '', 'D-', 'D '])}{code} {town}"]
    parts = random.choice([[], ["Flunkerwerk GmbH"]]) + parts + random.choice([[], ["Tel. 030 23125100"]])
    return gap.join(parts), f"{street}, {code}, {town}"


def person(random):
    given = random.choice(["Anna", "Jörg", "Hans-Peter", "Eva Maria", "Paul A.", "Ayşe", "René"])
    family = random.choice(["Flunker", "Fabel-Schwindel", "von Flunkerstein", "van der Fabel", "O'Snark", "Flößlein"])
    title = random.choice(["", "", "Dr. ", "Prof. Dr. ", "Dipl.-Ing. ", "Dr. med. dent. ", "Mag. ", "Dipl.-Kfm. "])
    after = random.choice(["", "", ", MBA", " (Anschrift wie oben)", ", Uferweg 3", "."])
    return f"{random.choice(['', '', 'Herr ', 'Frau '])}{title}{given} {family}{after}", f"{given} {family}"


def opening_hours(random):
    first, last, style = random.choice(["Mo", "Tu"]), random.choice(["Th", "Fr", "Sa"]), random.randrange(5)
    opens, closes = (random.randint(7, 11), random.choice([0, 30])), (random.randint(13, 22), random.choice([0, 30]))
    if style == 4:
        days = DAYS[first][style] + random.choice([" to ", " - ", "–"]) + DAYS[last][style]
        times = [f"{hour % 12}{f':{minute}' if minute else ''}{'ap'[hour > 12]}m" for hour, minute in (opens, closes)]
        span = random.choice([" to ", " - ", "-"]).join(times)
    else:
        days = DAYS[first][style] + random.choice([" bis ", " - ", "-", "–"]) + DAYS[last][style]
        clock = random.choice(["{}.{:02}", "{}:{:02}", "{:02}:{:02}"])
        short = random.random() < 0.3
        times = [str(hour) if short and not minute else clock.format(hour, minute) for hour, minute in (opens, closes)]
        span = random.choice(["{} - {} Uhr", "{}–{} Uhr", "von {} bis {} Uhr", "{} Uhr bis {} Uhr", "{}-{}h"])
        span = span.format(*times)
    value = "{}-{} {:02}:{:02}-{:02}:{:02}".format(first, last, *opens, *closes)
    return days + random.choice([" ", ": ", ", ", "\n"]) + span, value


def vat_id(random):
    german, austrian, swiss = digits(random, 8), digits(random, 7), digits(random, 8)
    german += mod_11_10.calc_check_digit(german)
    austrian += austrian_uid.calc_check_digit("U" + austrian)
    swiss += swiss_uid.calc_check_digit(swiss)[0]
    text, value = random.choice(
        [
            (random.choice(["DE", "DE ", "DE-"]) + grouped(german, 3, random.choice(["", " ", "."])), f"DE{german}"),
            (random.choice(["ATU", "ATU ", "AT U"]) + grouped(austrian, 4, random.choice(["", " "])), f"ATU{austrian}"),
            (f"CHE-{grouped(swiss, 3, '.')} {random.choice(['MWST', 'MwSt.', 'TVA'])}", f"CHE{swiss}"),
        ]
    )
    return random.choice(["{}", "USt-IdNr.: {}", "UID:{}", "gemäß § 27a UStG: {}", "({})"]).format(text), value


def tax_number(random):
    sizes = random.choice([(2, 3, 5), (3, 3, 5), (3, 4, 4), (5, 5)])
    number = random.choice(["/", " / ", " "]).join(digits(random, size) for size in sizes)
    return random.choice(["{}", "Steuernummer: {}", "St.-Nr. {}.", "{} (Finanzamt Köln)"]).format(number), number


def register_number(random):
    kind, number = random.choice(["HRB", "HRA", "VR", "GnR"]), digits(random, random.randint(3, 6))
    label = random.choice([kind, kind.replace("HR", "HR ")]) + random.choice([" ", "", ": ", "-Nr. ", " Nr.: ", "-"])
    frame = random.choice(["{}", "Amtsgericht Köln, {}", "{} Amtsgericht Köln", "unter {} eingetragen", "({})"])
    return frame.format(label + number), f"{kind} {number}"


def register_court(random):
    frames = [
        "Amtsgericht {}",
        "Registergericht: {}",
        "Registergericht: Amtsgericht {}",
        "Registergericht: AG {}",
        "AG {}, HRB 1234",
        "HRB 1234 (AG {})",
        "HRB 1234, Amtsgericht {}",
        "Amtsgericht {} HRB 1234",
        "Eingetragen im Handelsregister des Amtsgerichts {} unter HRB 1234",
        "Der Verein ist beim Amtsgericht {} eingetragen.",
        "Firmenbuchgericht: Landesgericht {}",
    ]
    town = random.choice(TOWNS)
    return random.choice(frames).format(town), town


def tax_office(random):
    office = random.choice([*TOWNS, "Köln-Süd", "Frankfurt am Main III", "Hamburg-Mitte"])
    label = random.choice(["Finanzamt ", "Finanzamt: ", "Zuständiges Finanzamt: ", "FA ", "geführt beim Finanzamt "])
    return label + office + random.choice(["", ".", ", St.-Nr. 21/815/08150", " Steuernummer 21/815/08150"]), office


def iban(random):
    country, length = random.choice([("DE", 18), ("AT", 16), ("CH", 17)])
    account = digits(random, length)
    number = country + iban_number.calc_check_digits(f"{country}00{account}") + account
    text = random.choice([number, grouped(number, 4), f"{country} {grouped(number[2:], 4)}", f"{number[:4]} {account}"])
    return random.choice(["{}", "IBAN: {}", "IBAN {} BIC FABEDEFF", "IBAN:{}, Fabelbank"]).format(text), number


def bic(random):
    parts = [random.choice(["FABE", "FLUN"]), random.choice(["DE", "AT", "CH"]), random.choice(["FF", "M1", "2L"])]
    parts += random.choice([[], ["XXX"], ["370"], ["1AB"]])
    frame = random.choice(["{}", "BIC: {}", "SWIFT-BIC {}, Fabelbank", "BIC {} (Fabelbank)"])
    return frame.format(random.choice(["", "", " "]).join(parts)), "".join(parts)


def legal_name(random):
    names = ["Flunkerwerk", "Flunker & Söhne", "Fabel-Bau Nord", "A. Flunker Treppenbau", "flunkerIT", "3Fabel Medien"]
    forms = [
        "GmbH",
        "GmbH & Co. KG",
        "AG",
        "UG (haftungsbeschränkt)",
        "e.K.",
        "e. V.",
        "GbR",
        "Ges.m.b.H.",
        "Ltd",
        "eG",
    ]
    name = f"{random.choice(names)} {random.choice(forms)}"
    frames = [
        "{}",
        "{}, Uferweg 3",
        "© 2024 {}",
        "Betreiber: {}",
        "Dies ist ein Angebot der {} in Kiel.",
        "{} | Berlin",
    ]
    return random.choice(frames).format(name), name


GENERATORS = [money, phone, email, address, person, opening_hours, vat_id, tax_number]
GENERATORS += [register_number, register_court, tax_office, iban, bic, legal_name]


@pytest.mark.parametrize("spell", GENERATORS)
def test_a_value_is_given_back_however_it_is_spelled(spell):
    grammars, random = load_knowledge().grammars, Random(spell.__name__)
    misread = {}
    for text, value in (spell(random) for _ in range(SPELLINGS)):
        values = find_values(grammars[spell.__name__], text, Scope(grammars, "DE"))
        # A weaker match counts only right after a label, so it may stand beside the value.
        found = [str(one.parsed.value) for one in values if one.weight == max(other.weight for other in values)]
        if found != [value]:
            misread[text] = found
    assert misread == {}
