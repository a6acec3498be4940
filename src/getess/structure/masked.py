"""E-mail addresses that pages hide from harvesters, recovered without running any script."""

import html
import re
from urllib.parse import unquote

MAX_SCRIPT_LENGTH = 3000
"""Scripts that only write an address are short."""

_STRING = r"""'[^'\n]*'|"[^"\n]*\""""
_TERM = rf"{_STRING}|[A-Za-z_$][\w$]*+"
_SUM = re.compile(rf"(?:(?<![\w$])([A-Za-z_$][\w$]*+)\s*(\+?)=\s*)?((?:{_TERM})(?:\s*\+\s*(?:{_TERM}))*)")
_AT_SIGN = re.compile(r"@|&#0*64;|&#x40;|%40|\\x40|\\u0040")
_WRITES = re.compile(r"mailto|\.write|inner(?:HTML|Text)|textContent|\.href|\.(?:html|text|append)\(|&#109;")
_ESCAPE = re.compile(r"\\x([0-7][0-9a-fA-F])|\\u00([0-9a-fA-F]{2})")
_ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+")


def unmask_cloudflare(code: str) -> str:
    """The first byte of the code is the key to the others."""
    try:
        key, *masked = bytes.fromhex(code)
    except ValueError:
        return ""
    return bytes(byte ^ key for byte in masked).decode("ascii", "ignore")


def written_addresses(script: str) -> list[str]:
    """The addresses that a script puts together from strings and variables that hold strings."""
    if len(script) > MAX_SCRIPT_LENGTH or not _AT_SIGN.search(script):
        return []
    variables: dict[str, str] = {}
    results = []
    for name, appends, terms in _SUM.findall(script):
        parts = [term[1:-1] if term[0] in "'\"" else variables.get(term, " ") for term in re.findall(_TERM, terms)]
        value = (variables.get(name, "") * bool(appends) + "".join(parts))[:MAX_SCRIPT_LENGTH]
        if name:
            variables[name] = value
        else:
            results.append(value)
    text = _ESCAPE.sub(lambda code: chr(int(code[1] or code[2], 16)), " ".join([*results, *variables.values()]))
    found = dict.fromkeys(_ADDRESS.findall(html.unescape(unquote(text))))
    # One that stands whole in a script that shows nothing is a setting, such as an error tracker's key.
    return [address for address in found if address not in script or _WRITES.search(script)]
