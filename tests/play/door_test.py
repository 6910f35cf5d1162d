"""The front door, and a server's lobby, in a real terminal."""

import json
import re

import pytest

from players import Table
from stage import NAVAL, Stage
from terminal import Terminal


def at_the_door(stage: Stage, options: str = "", art: bool = False) -> Terminal:
    terminal = Terminal(stage, art=art)
    terminal.type(f"naval --name ana {options}")
    terminal.see("Which game|Qué juego")
    return terminal


def restart(terminal: Terminal, options: str = "") -> None:
    terminal.type("quit")
    terminal.see(r"^\$$")
    terminal.type(f"clear; naval --name ana {options}")


def click_in_row(terminal: Terminal, name: str, word: str) -> None:
    pattern = rf"^ *{name} .*?\b({word})\b"
    for row, line in enumerate(terminal.see(pattern).splitlines(), 1):
        if found := re.search(pattern, line):
            terminal.click(found.start(1) + 1, row)
            return


@pytest.mark.parametrize("keys", [["2", "Enter"], ["Down", "Enter"]])
def test_a_first_classic_shot_takes_four_keys(stage: Stage, keys: list[str]) -> None:
    terminal = at_the_door(stage, art=True)
    terminal.keys(*keys)
    terminal.see("Place the ")
    terminal.keys("Enter")
    terminal.see("── Your turn")
    terminal.keys("Enter")
    terminal.see("You fire: E5")


def test_a_kept_game_is_marked_and_waits_to_be_picked(stage: Stage) -> None:
    terminal = at_the_door(stage)
    terminal.type("3 hard", "pass")
    terminal.see("You pass")
    restart(terminal)
    assert terminal.see("ucno .* kept").count("kept") == 1
    terminal.type("easy")
    terminal.click_word("ucno")
    terminal.see(r"Back to game 1: ucno against the computer \(hard\)")
    terminal.type("resign", "yes", "leave")
    assert "kept" not in terminal.see("Which game").split("──")[0]
    terminal.click_word("ucno")
    terminal.see(r"Game 2: ucno against the computer \(easy\)")


def test_settings_are_remembered_but_not_for_scripts(stage: Stage) -> None:
    terminal = at_the_door(stage, art=True)
    for button, effect in [("hard", "will be hard"), ("use marks", "N A V A L"),
                           ("español", "Ahora en español")]:
        terminal.click_word(button)
        terminal.see(effect)
    restart(terminal)
    terminal.see("N A V A L(.*\n)*.*usar dibujo(.*\n)*.*Qué juego")
    terminal.click_word("usar texto")
    terminal.see(r"1\. naval: cinco barcos(.*\n)*.*invitar")
    restart(terminal, "--lang en")
    terminal.see(r"1\. naval: five ships")
    terminal.type("plain off")
    terminal.see("── ana · Which game")
    terminal.type("2")
    terminal.see(r"classic against the computer \(hard\)")
    assert json.loads((stage.state("ana") / "profile.json").read_text()) == {
        "version": 1, "level": "hard", "look": "marks", "language": "es", "plain": False}

    told = stage.run(NAVAL, "--name", "iris", typed="solo ucno\nleave\nhost\nlevel easy\n").stdout
    assert "the computer (normal)" in told
    assert len(re.findall("not a command|no command", told)) == 2


def test_lines_typed_ahead_of_a_new_screen_are_answered_on_it(stage: Stage) -> None:
    terminal = at_the_door(stage)
    terminal.send("plain on\rlevel easy\rsolo ucno\rpass\r")
    terminal.see("will be easy(.*\n)*.*You pass")


@pytest.mark.parametrize("setting", ['"level": "brutal"', '"look": true', '"plain": "yes"'])
def test_a_setting_that_cannot_be_obeyed_is_named(stage: Stage, setting: str) -> None:
    stage.state("ana").mkdir(parents=True)
    (stage.state("ana") / "profile.json").write_text('{"version": 1, %s}' % setting)
    done = stage.run(NAVAL)
    assert done.returncode == 1 and setting.split(":")[0] + " must be" in done.stderr


def test_connect_and_leave_and_every_failure_comes_back_to_the_door(stage: Stage) -> None:
    server = stage.server("--operator", stage.key("boss"))
    boss = stage.client(server.port, "boss", home="boss")
    terminal = at_the_door(stage)
    terminal.click_word("connect")
    terminal.see("No server is in sight")
    terminal.type("connect 127.0.0.1:1")
    terminal.see("Which game(.*\n)*Connecting to 127.0.0.1.\nNothing listens")

    terminal.type(f"connect 127.0.0.1:{server.port}", "say typed ahead")
    assert boss.expect("chat")["text"] == "typed ahead"
    terminal.click_word("leave")
    terminal.see("Which game")
    terminal.type(f"naval connect 127.0.0.1:{server.port}")  # as the host's screen has it
    terminal.see("with boss")
    terminal.type("leave")
    terminal.see("Which game")
    terminal.type(f"127.0.0.1:{server.port}")
    terminal.see("with boss")
    boss.ok("kick ana")
    terminal.see("Which game(.*\n)*.*operator")
    terminal.keys("C-d")
    terminal.see(r"^\$$")


def test_ctrl_c_at_a_servers_question_comes_back_to_the_door(stage: Stage) -> None:
    port = stage.server(*stage.password("sesame")).port
    terminal = at_the_door(stage)
    terminal.type(f"connect 127.0.0.1:{port}")
    terminal.see("needs a password")
    terminal.keys("C-c")
    terminal.see("Which game")
    terminal.send("visible")
    terminal.see("› visible")


def test_a_host_is_warned_before_going_to_the_door_and_can_host_again(stage: Stage) -> None:
    terminal = Terminal(stage)
    terminal.type("naval host --listen 127.0.0.1 --port 0 --no-announce --name ana")
    port = int(re.findall(r"127\.0\.0\.1:(\d+)", terminal.see(r"127\.0\.0\.1:\d+"))[0])
    table = Table.pair("ucno", stage.client(port, "bruno"), stage.client(port, "iris"))
    terminal.type("leave")
    terminal.see("interrupts 1 game")
    terminal.type("yes")
    terminal.see("Which game")
    table.seats[0].expect("link", state="lost")
    terminal.click_word("host")
    terminal.see("Others type: naval connect 127.0.0.1")


@pytest.mark.parametrize("art", [False, True])
def test_one_click_in_the_lobby_challenges_accepts_or_watches(stage: Stage, art: bool) -> None:
    port = stage.server().port
    iris = stage.client(port, "Iris Díaz")
    table = Table.pair("ucno", stage.client(port, "bruno"), iris)
    table.finish()
    terminal = Terminal(stage, art=art)
    terminal.type(f"naval connect 127.0.0.1:{port} --name ana")
    terminal.see(r"Iris Díaz +challenge +naval +classic +ucno \d{4}")
    click_in_row(terminal, "Iris Díaz", "classic")
    assert iris.expect("challenge")["game"] == "classic"
    terminal.type("cancel")

    Table.pair("naval", *table.seats)
    click_in_row(terminal, "(?:bruno|Iris Díaz) against", "watch naval")
    terminal.see("You watch .* at naval")
    terminal.type("leave")
    stage.client(port, "gil").ok("challenge ana ucno")
    click_in_row(terminal, "gil", "accept ucno")
    terminal.see("gil · passes 0 of 3")
