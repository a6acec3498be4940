"""Invented texts: each draws some words of its subject, and many of no subject."""

import random

from getess.topics.tree import Candidate, Example, Topic, Tree, is_others, lineage

SUBJECTS = {
    "dach": "Ziegel Schiefer Gaube Sparren Traufe Regenrinne Dachdecker Schindel Giebel Lattung Bitumen Schornstein",
    "brot": "Sauerteig Roggen Backofen Hefe Kruste Dinkel Bäcker Brezel Mehl Krume Gärkorb Semmel",
    "torte": "Sahne Biskuit Marzipan Glasur Konditor Baiser Nougat Fondant Praline Kuvertüre Spritzbeutel Vanille",
    "bienen": "Imker Wabe Honig Drohne Schwarm Nektar Pollen Varroa Propolis Flugloch Königin Wachs",
    "segeln": "Jolle Regatta Spinnaker Kiel Pinne Halse Takelage Skipper Luv Fock Anker Boje",
    "geige": "Saite Bogen Kolophonium Wirbel Bratsche Griffbrett Vibrato Sonate Zarge Etüde Kinnhalter Quartett",
}
EVERYDAY = """Jahr Woche Frage Antwort Leute Stadt Morgen Abend Beispiel Anfang Ende Grund Platz Zeit Arbeit
    Stunde Seite Teil Haus Familie Freund Wunsch Idee Bild Name Straße Welt Leben Thema Ziel Hilfe Blick
    Stelle Monat Gruppe Sache Wort Nacht groß klein neu alt gut schnell einfach wichtig zeigen bleiben
    finden sagen stehen bringen denken halten""".split()


def text(subject, number=0):
    """Subjects can be joined by a plus."""
    chance = random.Random(f"{subject} {number}")
    words = [word for part in subject.split("+") if part for word in chance.sample(SUBJECTS[part].split(), 6)]
    words += chance.sample(EVERYDAY, 10)
    chance.shuffle(words)
    return " und die ".join(words) + "."


def examples(topic, subject=None, count=10):
    subject = subject or topic.rpartition("/")[2]
    return [Example(f"{topic}/{subject}-{number}", topic, text(subject, number)) for number in range(count)]


def candidates(subject, count=20, authority=lambda number: 0.0):
    return [Candidate(f"{subject}-{n}", text(subject, 100 + n), authority(n)) for n in range(count)]


def lessons(*groups):
    """A tree and its examples, from topics that are named for subjects, or from lists of examples."""
    found = [one for group in groups for one in (examples(group) if isinstance(group, str) else group)]
    paths = sorted({path for one in found for path in lineage(one.topic) if not is_others(path)})
    return Tree("baum", tuple(Topic(path, path) for path in paths)), found
