"""One page, seen for the records of one class."""

from functools import cached_property

from getess.abstracts.reading import Reading
from getess.abstracts.records.anchors import Spots
from getess.abstracts.records.kind import Kind
from getess.abstracts.records.looks import looks_of
from getess.abstracts.records.rows import RecordReader
from getess.abstracts.records.titles import Titles
from getess.abstracts.records.words import Words


class Scene:
    def __init__(self, reading: Reading, kind: Kind) -> None:
        self.reading, self.document, self.kind = reading, reading.document, kind
        self.words, self.looks = Words(reading, kind), looks_of(kind)
        self.spots = Spots(reading, kind, self.words)

    @cached_property
    def reader(self) -> RecordReader:
        return RecordReader(self.reading, self.kind, self.words, self.spots, self.looks)

    @cached_property
    def titles(self) -> Titles:
        return Titles(self.reading, self.kind, self.looks)
