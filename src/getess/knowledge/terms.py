"""The namespaces, and the few terms of the core ontology that the engine itself relies on."""

PROJECT = "https://getess.example/"
GX = PROJECT + "core#"
SCHEMA = "https://schema.org/"
RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
XSD = "http://www.w3.org/2001/XMLSchema#"

DEFAULT_BASE_IRI = "https://getess.example/id/"

TYPE = RDF + "type"
THING = OWL + "Thing"
NAME = SCHEMA + "name"
ADDRESS = SCHEMA + "address"
OFFER = SCHEMA + "Offer"
PLACE = SCHEMA + "Place"
KIND = GX + "kind"
SOURCE = GX + "source"

HOME_PAGE = GX + "HomePage"
LEGAL_NOTICE = GX + "LegalNotice"
PRIVACY_NOTICE = GX + "PrivacyNotice"
CONTACT_PAGE = GX + "ContactPage"
ABOUT_PAGE = GX + "AboutPage"
OTHER_PAGE = GX + "OtherPage"
TEMPLATE = GX + "Template"
MARKUP = GX + "Markup"

INCLUDED = GX + "Included"
WITHOUT = GX + "Without"
PLURAL = GX + "Plural"
QUOTATION = GX + "Quotation"
THIRD_PARTY = GX + "ThirdParty"
SEAT = GX + "Seat"
BRANCH = GX + "Branch"
OWN_PARTY = GX + "OwnParty"

# Grammars of the core.
ANY_TEXT = "any_text"
PLAIN_TITLE = "plain_title"
FILLER = "filler"


def local_name(iri: str) -> str:
    return iri.rpartition("#")[2].rpartition("/")[2]
