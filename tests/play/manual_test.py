"""The manuals against the programs' own tables."""

import os
import re
import subprocess
import unicodedata

import pytest

from stage import BUILD, NAVAL, NAVALD, ROOT, Stage

PLAYERS_PAGES = ["naval.6", "es/naval.6"]


def source(*patterns: str) -> str:
    return "".join(path.read_text() for pattern in patterns for path in sorted(ROOT.glob(pattern)))


def page(name: str, section: str = "") -> str:
    """A page, or the section whose heading matches, in words that both kinds of markup share."""
    text = re.sub(r"\\f[BIP]|\\&", "", source("man/" + name)).replace("\\-", "-")
    text = text.replace("Fl -", "--").replace(".TP\n", ".It ")
    if section:
        text = re.split(r"\n\.S[hH] ", re.split(rf"\n\.S[hH] (?:{section})\n", text)[1])[0]
    return text


def tags(text: str) -> set[str]:
    """The first word of each thing that a list defines."""
    return {re.sub(r"^(Ic|Ql|So|Cm|Pa|Ev) ", "", part.strip()).split()[0]
            for line in re.findall(r"^\.It (.*)", text, re.M) for part in line.split(",")}


def unaccented(word: str) -> str:
    return unicodedata.normalize("NFD", word).encode("ascii", "ignore").decode()


@pytest.mark.parametrize("language", [0, 1])
def test_the_commands_are_those_of_the_tables(language: int) -> None:
    tables = source("client/command/command.c", "client/games/naval.c", "client/games/ucno.c")
    macros = dict(re.findall(r'#define (\w+_NAMES) (".*")', tables + source("client/text/words.h")))
    rows = re.findall(r'\{("[a-z ]+"|\w+_NAMES),\s+N_', tables)
    names = {(macros.get(row, row).strip('"').split() * 2)[language] for row in rows}
    documented = tags(page(PLAYERS_PAGES[language], "COMMANDS|COMANDOS"))
    assert len(names) > 40 and {unaccented(word) for word in documented} == names


@pytest.mark.parametrize("program, table, name", [
    (NAVAL, "client", "naval.6"), (NAVAL, "client", "es/naval.6"), (NAVALD, "server", "navald.8")])
def test_the_options_are_those_of_the_table(stage: Stage, program: str, table: str,
                                            name: str) -> None:
    options = set(re.findall(r'\{"([a-z-]+)", \w+_argument', source(f"{table}/options.c")))
    assert set(re.findall(r"--([a-z-]+)", page(name, "DESCRIP.*"))) == options
    assert set(re.findall(r"--([a-z-]+)", stage.run(program, "--help").stdout)) == options
    assert options <= set(re.findall(r"--([a-z-]+)\[", source("client/completion/_naval")))


@pytest.mark.parametrize("name", ["naval-bots.7", "es/naval-bots.7"])
def test_the_events_their_fields_and_the_error_codes_are_the_programs(name: str) -> None:
    events, codes = page(name, "EVENT.*"), page(name, "ERROR CODES|CÓDIGOS DE ERROR")
    emitted = re.findall(r'(?:emit\(\s*\w+,\s+|text\(\s*&client->show, )"(\w+)"', source("client/**/*.c"))
    lists = re.findall(r'\{"(\w+)", ROWS', source("common/proto.c"))
    assert tags(events) == {*emitted, *lists, "challenge", "rematch"}

    words = set(re.findall(r'"([a-z_]{2,})"', source("client/show/json*.c", "client/*/*_json.c")))
    reasons = set(re.findall(r'"(\w+)"', "".join(
        re.findall(r"reasons\[\w+\] = \{[^}]*", source("client/games/*_json.c")))))
    colors = {"blue", "red"}
    assert words - reasons - colors - set(re.findall(r"\w+", events)) == set()

    listed = re.findall(r"[a-z_]+", re.sub(r"^\..*", "", codes, flags=re.M))
    assert listed == re.findall(r'\[ERR_\w+\]\s*=\s*\{"(\w+)"', source("common/err.c"))[1:]


def test_the_frames_are_numbered_as_the_protocol_page_says() -> None:
    header = source("common/proto.h")
    numbered = [*enumerate(re.findall(r"^    REQ_(\w+).*,$", header, re.M), 2),
                *enumerate(re.findall(r"^    MSG_(\w+).*,$", header, re.M), 128)]
    documented = re.findall(r"^\.It (\d+) Ta ([A-Z]+) ", page("naval-protocol.7"), re.M)
    assert [(int(number), name) for number, name in documented] == numbered


@pytest.mark.parametrize("name, constant, words", [
    ("navald.8", "REQUEST_SIZE", "{} bytes"), ("navald.8", "GREETING_SECONDS", "{} seconds, hand"),
    ("navald.8", "CHANNEL_BACKLOG", "{} KiB"), ("navald.8", "LOBBIES_MOST", "Lobbies {}."),
    ("navald.8", "LOBBY_NAMED_UP_TO", "than {} members"), ("navald.8", "PAGE_ROWS", "{} rows"),
    ("navald.8", "NAMES_PER_KEY", "{} for a key"), ("navald.8", "NEW_NAMES_AT_ONCE", "{} new"),
    ("navald.8", "NEW_NAME_SECONDS", "every {} seconds"), ("navald.8", "IGNORED_MOST", "{} each"),
    ("navald.8", "THINK_QUEUE_MOST", "{} waiting"), ("navald.8", "THINK_WORKERS_MOST", "{} thr"),
    ("navald.8", "REFUSALS_MOST", "{} connections over"), ("navald.8", "LOG_BURST", "{} lines"),
    ("navald.8", "REFUSALS_PER_ADDRESS", "{} from an"), ("navald.8", "DESERTED_DAYS", "{} days"),
    ("navald.8", "LOG_LINES_A_SECOND", "{} a second"), ("navald.8", "OPERATORS_MOST", "{} times"),
    ("navald.8", "EXCUSES_A_MOVE", "{} times a move"), ("navald.8", "DEFAULT_PORT", "port {}"),
    ("navald.8", ".rate", "is {}, and 0"), ("navald.8", ".max_per_address", "is {}, and 0"),
    ("navald.8", ".max_connections", "is {}, or"), ("navald.8", ".grace", "is {}."),
    ("navald.8", ".move_time", "is {}, and 0"), ("naval.6", "PASTE_MOST", "paste {}"),
    ("naval.6", "HISTORY_LINES", "last {}"), ("naval.6", "NAME_CHARACTERS", "to {} visible"),
    ("naval.6", "SCRIPT_PATIENCE_MINUTES", "{} minutes"), ("naval.6", "CANVAS_WIDE", "{} col"),
    ("naval-protocol.7", "MESSAGE_SIZE", "to {} toward"),
])
def test_each_limit_is_stated_with_its_value(name: str, constant: str, words: str) -> None:
    code = source("common/**/*.h", "server/**/*.h", "client/**/*.h", "server/options.c")
    value = re.findall(rf"\s{re.escape(constant)} = (\d+)", code)[0]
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
    ("naval ", "solo connect host discover forget key"), ("naval solo cl", "classic"),
    ("naval --lang es solo ucno ", "easy normal hard"), ("naval --no-m", "--no-mouse"),
    ("navald --max-p", "--max-per-address"), ("navald ", ""),
])
def test_bash_completes(stage: Stage, line: str, offered: str) -> None:
    script = ('. "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); '
              '_naval "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[*]}"')
    assert subprocess.check_output(
        ["bash", "-c", script, ROOT / "client/completion/naval.bash", *line.split(" ")], text=True,
        env=stage.environment("ana", PATH=f"{BUILD}:{os.environ['PATH']}")).strip() == offered
