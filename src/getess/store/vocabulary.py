"""The terms in which the store describes sites, pages and evidence. ontology/core/evidence.ttl defines the gx: ones."""

from pyoxigraph import NamedNode

from getess.knowledge.terms import GX, OWL, PROJECT, RDF, RDFS, SCHEMA, SKOS, XSD

OA = "http://www.w3.org/ns/oa#"
PROV = "http://www.w3.org/ns/prov#"
PREFIXES = {
    "gx": GX,
    "oa": OA,
    "owl": OWL,
    "prov": PROV,
    "rdf": RDF,
    "rdfs": RDFS,
    "schema": SCHEMA,
    "skos": SKOS,
    "xsd": XSD,
}

TYPE = NamedNode(RDF + "type")
SITE = NamedNode(GX + "site")

WEB_SITE = NamedNode(SCHEMA + "WebSite")
ABSTRACT = NamedNode(GX + "abstract")

WEB_PAGE = NamedNode(SCHEMA + "WebPage")
URL = NamedNode(SCHEMA + "url")
TITLE = NamedNode(SCHEMA + "name")
LANGUAGE = NamedNode(SCHEMA + "inLanguage")
PAGE_CLASS = NamedNode(SCHEMA + "about")
KEYWORD = NamedNode(SCHEMA + "mentions")
LINK = NamedNode(SCHEMA + "relatedLink")
PAGE_ROLE = NamedNode(GX + "pageRole")
PROGRAMME = NamedNode(GX + "programme")
FETCHED_AT = NamedNode(PROV + "generatedAtTime")
PAGE_TEXT = NamedNode(GX + "pageText")
REFUSED_BECAUSE = NamedNode(GX + "refusedBecause")
DROPPED = NamedNode(GX + "dropped")
NEW_NAME = NamedNode(GX + "newName")
MODIFIED_AT = NamedNode(SCHEMA + "dateModified")
CONTENT_SPANS = NamedNode(GX + "contentSpans")
LINK_KEY = NamedNode(GX + "linkKey")
OUTLINK = NamedNode(GX + "outlink")

TOPIC = NamedNode(GX + "topic")
CLASSIFICATION = NamedNode(GX + "classification")
TREE = NamedNode(GX + "tree")
TOPIC_PATH = NamedNode(GX + "topicPath")
AUTHORITY = NamedNode(GX + "authority")
HUB = NamedNode(GX + "hub")

MOST_SPECIFIC_CLASS = NamedNode(GX + "mostSpecificClass")
SUBJECT = NamedNode(RDF + "subject")
PREDICATE = NamedNode(RDF + "predicate")
OBJECT = NamedNode(RDF + "object")
CONFIDENCE = NamedNode(GX + "confidence")
REJECTED = NamedNode(GX + "rejected")
DERIVED_FROM = NamedNode(PROV + "wasDerivedFrom")

SOURCE = NamedNode(OA + "hasSource")
RULE = NamedNode(GX + "rule")
ORIGIN = NamedNode(GX + "origin")
WEIGHT = NamedNode(GX + "evidenceWeight")
NOTE = NamedNode(GX + "note")
SELECTOR = NamedNode(OA + "hasSelector")
QUOTE_SELECTOR = NamedNode(OA + "TextQuoteSelector")
POSITION_SELECTOR = NamedNode(OA + "TextPositionSelector")
QUOTE = NamedNode(OA + "exact")
START = NamedNode(OA + "start")
END = NamedNode(OA + "end")

ARCHIVES = NamedNode(GX + "archives")
ARCHIVE = NamedNode(GX + "archive")

LEDGER = NamedNode(GX + "ledger")
STATE = NamedNode(GX + "state")

INPUT = NamedNode(GX + "Input")
INPUT_NUMBER = NamedNode(GX + "inputNumber")
INPUT_LIST = NamedNode(GX + "inputList")
INPUT_LINE = NamedNode(GX + "inputLine")
INPUT_TEXT = NamedNode(GX + "inputText")
INPUT_PATH = NamedNode(GX + "inputPath")
INPUT_VISIT = NamedNode(GX + "visit")
COLUMN = PROJECT + "column#"

VISIT = NamedNode(GX + "Visit")
OUTCOME = NamedNode(GX + "outcome")
FINAL_URL = NamedNode(GX + "finalUrl")
LAST_ATTEMPT = NamedNode(GX + "lastAttempt")
ALIAS = NamedNode(GX + "alias")
FLAG = NamedNode(GX + "flag")

CORRECTION = NamedNode(GX + "Correction")
CORRECTS = NamedNode(GX + "corrects")
AS_READ = NamedNode(GX + "AsRead")
READ_OF = NamedNode(GX + "readOf")

CHANGE = NamedNode(GX + "Change")
CHANGED_AT = NamedNode(GX + "changedAt")
CHANGE_KIND = NamedNode(GX + "changeKind")
CHANGED_THING = NamedNode(GX + "changedThing")
CHANGED_CLASS = NamedNode(GX + "changedClass")
CHANGED_NAME = NamedNode(GX + "changedName")
CHANGED_PROPERTY = NamedNode(GX + "changedProperty")
OLD_VALUE = NamedNode(GX + "oldValue")
NEW_VALUE = NamedNode(GX + "newValue")
