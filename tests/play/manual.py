"""The manuals, and the tables of the programs that they describe."""

import re
import subprocess
from functools import cache

from stage import BUILD, ROOT

PLAYERS_PAGES = ["naval.6", "es/naval.6"]
EVENT_PAGES = ["naval-bots.7", "es/naval-bots.7"]


@cache
def table(name: str) -> list[str]:
    """The rows that the programs of tests/tables/ print under a name. `make tables` builds them."""
    rows = [line.split(" ", 1) for side in ("client", "server") for line in
            subprocess.check_output([BUILD / "tests/tables" / side], text=True).splitlines()]
    found = [row for heading, row in rows if heading == name]
    assert found, f"no table of {name}"
    return found


def page(name: str, section: str = "") -> str:
    """A page, or the section whose heading matches, in words that both kinds of markup share."""
    text = re.sub(r"\\f[BIP]|\\&", "", (ROOT / "man" / name).read_text()).replace("\\-", "-")
    text = text.replace("Fl -", "--").replace(".TP\n", ".It ")
    if section:
        text = re.split(r"\n\.S[hH] ", re.split(rf"\n\.S[hH] (?:{section})\n", text)[1])[0]
    return text


def tags(text: str) -> set[str]:
    """The first word of each thing that a list defines."""
    return {re.sub(r"^(Ic|Ql|So|Cm|Pa|Ev) ", "", part.strip()).split()[0]
            for line in re.findall(r"^\.It (.*)", text, re.M) for part in line.split(",")}


def untold(name: str, words: set[str]) -> set[str]:
    """Those of the words that a page never uses."""
    return words - set(re.findall(r"\w+", page(name)))
