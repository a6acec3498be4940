"""The errors that getess reports to its users. Each message names the cause and, where there is one, the remedy."""


class GetessError(Exception):
    """Something a user can put right: a source, an option, a query, a store or an ontology."""


class KnowledgeError(GetessError):
    """An ontology or grammar file cannot be used."""


class PageError(GetessError):
    """One page cannot be read; the message is the cause alone. The other pages go on."""
