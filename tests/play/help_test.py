"""`help` fits 80 by 24, in columns, and begins with what matters where it is asked."""

import re

import pytest

from stage import Stage
from terminal import Terminal

WORDS = {"host": "invitar", "connect": "conectar", "fire": "disparar", "hint": "pista",
         "play": "jugar", "challenge": "desafiar", "tournament": "torneo", "pause": "pausa",
         "standings": "clasificación", "resume": "reanudar", "place": "colocar", "kick": "expulsar",
         "leave": "dejar"}


@pytest.mark.parametrize("language", ["en", "es"])
def test_help_explains_what_matters_here(stage: Stage, language: str) -> None:
    terminal = Terminal(stage, art=True)

    def word(english: str) -> str:
        return WORDS[english] if language == "es" else english

    def check(line: str, explained: str, absent: str) -> str:
        """The first of `explained` is the first row, so all of it is in view."""
        first, *others = (word(each) if each in WORDS else each for each in explained.split())
        terminal.type(line, "help")
        rows = (rf"^  {first}\b.*\n" + "".join(rf"(?=(  .*\n)*  {each}\b)" for each in others) +
                r"(  \S.*  \S.*\n){3,7}(Also|También).*\n((  |As op|Como op).*\n)*›\s*\Z")
        shown = re.search(rows, terminal.see(rows), re.M)
        assert shown and not re.search(rf"(^  |, ){word(absent)}\b", shown[0], re.M), shown
        return shown[0]

    terminal.type(f"naval --lang {language} --name ana")
    terminal.see("ucno")
    check("level easy", "solo host connect", "leave")
    check("solo classic", "place", "host")
    check("go", "fire hint leave", "place")
    terminal.type("leave")

    port = stage.server("--operator", stage.key("ana")).port
    terminal.type(f"connect 127.0.0.1:{port}")
    terminal.see(f"{word('play')} ucno")
    assert word("kick") in check("who", "play challenge tournament leave", "fire")
    check("tournament ucno 5", "standings resume pause leave", "fire")
