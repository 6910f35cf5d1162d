"""The manuals against the programs' own tables."""

import os
import re
import subprocess
import unicodedata

import pytest

from manual import EVENT_PAGES, PLAYERS_PAGES, page, table, tags, untold
from stage import BUILD, NAVAL, NAVALD, ROOT, Stage


def unaccented(word: str) -> str:
    return unicodedata.normalize("NFD", word).encode("ascii", "ignore").decode()


@pytest.mark.parametrize("language", [0, 1])
def test_the_commands_are_those_of_the_tables(language: int) -> None:
    names = {(row.split() * 2)[language] for row in table("command")}
    documented = tags(page(PLAYERS_PAGES[language], "COMMANDS|COMANDOS"))
    assert len(names) > 40 and {unaccented(word) for word in documented} == names


@pytest.mark.parametrize("program, name", [
    (NAVAL, "naval.6"), (NAVAL, "es/naval.6"), (NAVALD, "navald.8")])
def test_the_options_are_those_of_the_table(stage: Stage, program: str, name: str) -> None:
    helped = set(re.findall(r"--([a-z-]+)", stage.run(program, "--help").stdout))
    options = set(table("naval")) if program == NAVAL else helped
    assert set(re.findall(r"--([a-z-]+)", page(name, "DESCRIP.*"))) == options == helped
    zsh = (ROOT / "client/completion/_naval").read_text()
    assert options <= set(re.findall(r"--([a-z-]+)\[", zsh))


@pytest.mark.parametrize("name", EVENT_PAGES)
def test_the_events_their_values_and_the_error_codes_are_the_programs(name: str) -> None:
    """conftest.py looks for the fields, which are those of every event that any test reads."""
    events, codes = page(name, "EVENT.*"), page(name, "ERROR CODES|CÓDIGOS DE ERROR")
    assert tags(events) == set(table("event"))
    assert untold(name, set(table("value")) - {"easy", "normal", "hard"}) == set()
    listed = re.findall(r"[a-z_]+", re.sub(r"^\..*", "", codes, flags=re.M))
    assert sorted(listed) == sorted(table("error"))


@pytest.mark.parametrize("name", ["naval.6", "naval-bots.7", "naval-protocol.7"])
def test_every_game_is_named(name: str) -> None:
    assert untold(name, set(table("game"))) == set()


def test_the_frames_and_features_are_as_the_protocol_page_says() -> None:
    protocol = page("naval-protocol.7")
    documented = re.findall(r"^\.It (\d+) Ta ([A-Z_]+) ", protocol, re.M)
    assert {f"{number} {name.lower()}" for number, name in documented} == set(table("frame"))
    assert [feature for feature in table("feature") if feature not in protocol] == []


@pytest.mark.parametrize("name, constant, words", [
    ("navald.8", "REQUEST_SIZE", "{} bytes"), ("navald.8", "GREETING_SECONDS", "{} seconds, hand"),
    ("navald.8", "backlog_kib", "{} KiB"), ("navald.8", "LOBBIES_MOST", "Lobbies {}."),
    ("navald.8", "CHAT_KIB_A_SECOND", "say {} KiB"), ("navald.8", "CHAT_WAIT_SECONDS", "over {} s"),
    ("navald.8", "CHAT_HEARERS_A_SECOND", "{} hearers"),
    ("navald.8", "CHAT_UNREAD_KIB", "{} KiB of chat"),
    ("navald.8", "LOBBY_NAMED_UP_TO", "than {} members"), ("navald.8", "PAGE_ROWS", "{} rows"),
    ("navald.8", "NAMES_PER_KEY", "{} for a key"), ("navald.8", "NEW_NAMES_AT_ONCE", "{} new"),
    ("navald.8", "NEW_NAME_SECONDS", "every {} seconds"), ("navald.8", "IGNORED_MOST", "{} each"),
    ("navald.8", "THINK_QUEUE_MOST", "{} waiting"), ("navald.8", "THINK_WORKERS_MOST", "{} thr"),
    ("navald.8", "REFUSALS_MOST", "{} connections over"), ("navald.8", "LOG_BURST", "{} lines"),
    ("navald.8", "REFUSALS_PER_ADDRESS", "{} from an"), ("navald.8", "DESERTED_DAYS", "{} days"),
    ("navald.8", "LOG_LINES_A_SECOND", "{} a second"), ("navald.8", "OPERATORS_MOST", "{} times"),
    ("navald.8", "EXCUSES_A_MOVE", "{} returns"), ("navald.8", "DEFAULT_PORT", "port {}"),
    ("navald.8", "usual.rate", "is {}, and 0"), ("navald.8", "usual.move_time", "is {}, and 0"),
    ("navald.8", "usual.max_per_address", "is {}, and 0"), ("navald.8", "usual.grace", "is {}."),
    ("navald.8", "usual.max_connections", "is {}, or"), ("naval.6", "PASTE_MOST", "paste {}"),
    ("naval.6", "HISTORY_LINES", "last {}"), ("naval.6", "NAME_CHARACTERS", "to {} visible"),
    ("naval.6", "SCRIPT_PATIENCE_MINUTES", "{} minutes"), ("naval.6", "CANVAS_WIDE", "{} col"),
    ("naval-protocol.7", "MESSAGE_SIZE", "to {} toward"),
])
def test_each_limit_is_stated_with_its_value(name: str, constant: str, words: str) -> None:
    value = dict(map(str.split, table("limit")))[constant]
    assert " " + words.format(value) in " ".join(page(name).split())


def test_every_file_that_is_written_is_described(stage: Stage) -> None:
    server = stage.server()
    stage.client(server.port, "ana").ok("bell off")
    stage.launch(home="ana").leave()
    server.stop()
    for name in PLAYERS_PAGES:
        assert {tag.rstrip("/") for tag in tags(page(name, "FILES|ARCHIVOS"))} == {
            "history", *os.listdir(stage.state("ana"))}
    assert tags(page("navald.8", "FILES")) == set(os.listdir(stage.root / "state"))


@pytest.mark.parametrize("line, offered", [
    ("naval con", "connect"), ("naval uc", "ucno"), ("naval solo ", "{games}"),
    ("naval classic h", "hard"), ("naval key ", ""), ("naval --name solo con", "connect"),
    ("naval --lang es solo ucno ", "easy normal hard"), ("naval --no-m", "--no-mouse"),
    ("navald --max-p", "--max-per-address"), ("navald ", ""),
    ("naval match --games ", ""), ("naval match --games 20 ", "{games}"),
    ("naval export --id 3 --separator | g", "games"), ("naval guest --idle ", ""),
    ("naval host --listen ", ""),
])
def test_bash_completes(stage: Stage, line: str, offered: str) -> None:
    offered = offered.format(games=" ".join(table("game")))
    script = ('. "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); '
              '_naval "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[*]}"')
    assert subprocess.check_output(
        ["bash", "-c", script, ROOT / "client/completion/naval.bash", *line.split(" ")], text=True,
        env=stage.environment("ana", PATH=f"{BUILD}:{os.environ['PATH']}")).strip() == offered
