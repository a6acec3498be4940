"""One page, seen for the records of one class."""

from getess.abstracts.reading import Reading
from getess.abstracts.records.anchors import Spots
from getess.abstracts.records.kind import Kind
from getess.abstracts.records.looks import Looks
from getess.abstracts.records.rows import RecordReader
from getess.abstracts.records.titles import Titles
from getess.abstracts.records.words import Words


class Scene:
    def __init__(self, reading: Reading, kind: Kind) -> None:
        self.reading, self.document, self.kind = reading, reading.document, kind
        self.words, self.looks = Words(reading, kind), Looks(kind)
        self.spots = Spots(reading, kind, self.words)
        self.reader = RecordReader(reading, kind, self.words, self.spots, self.looks)
        self.titles = Titles(reading, kind, self.looks)
