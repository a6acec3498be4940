"""What all writers and readers of a store share: the policy, what is forgotten, and the users' prefixes and views.

Each is a node of its own in the catalogue, so that two machines which forget at the same time undo nothing.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from getess.errors import GetessError
from getess.store.blocklist import Blocklist
from getess.store.catalogue import DomainEntry
from getess.store.ledger import entry_node
from getess.store.policy import Policy
from getess.store.remote.service import Catalogue, Service


@dataclass(frozen=True, slots=True)
class Rules:
    policy: Policy
    blocklist: Blocklist
    domains: Mapping[str, DomainEntry]

    def by_node(self) -> dict[str, str]:
        forgotten = self.blocklist.to_json()
        said: list[tuple[str, str, Any]] = [("policy", "", self.policy.to_json())] if self.policy else []
        said += [("name", " ".join(name), name) for name in forgotten["sites"]]
        said += [("phrase", cause, keys) for cause, keys in forgotten["phrases"].items()]
        for name, entry in self.domains.items():
            # Where it lies concerns only the machine that has it.
            content = {"prefixes": entry.prefixes, "views": entry.views, "path": "" if entry.path == "" else None}
            said.append(("domain", name, content))
        return {entry_node("rule", kind, key).value: json.dumps([kind, key, content]) for kind, key, content in said}

    @classmethod
    def of(cls, catalogue: Catalogue, service: Service) -> "Rules":
        found: dict[str, dict[str, Any]] = {"policy": {}, "name": {}, "phrase": {}, "domain": {}}
        try:
            for kind, key, content in sorted(map(json.loads, catalogue.rules.values()), key=lambda rule: rule[:2]):
                found[kind][key] = content
            forgotten = {"salt": catalogue.salt, "sites": found["name"].values(), "phrases": found["phrase"]}
            domains = {
                name: DomainEntry(dict(entry["prefixes"]), dict(entry["views"]), "" if entry["path"] == "" else None)
                for name, entry in found["domain"].items()
            }
            policy = Policy.from_json(found["policy"][""]) if found["policy"] else Policy()
            return cls(policy, Blocklist.from_json(forgotten), domains)
        except (ValueError, KeyError, TypeError, AttributeError, GetessError):
            raise service.damaged() from None
