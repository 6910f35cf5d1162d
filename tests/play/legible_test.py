"""What a newcomer must be able to read whole, or to click, in a window of 80 x 24."""

import re

import pytest

from players import Table
from stage import Stage
from terminal import Terminal


def in_the_lobby(stage: Stage, port: int, options: str = "") -> Terminal:
    terminal = Terminal(stage, art=True)
    terminal.type(f"naval connect 127.0.0.1:{port} --name ana {options}")
    terminal.see("solo ucno")
    return terminal


@pytest.mark.parametrize("language", ["en", "es"])
def test_a_first_game_shows_its_rules_from_their_first_word(stage: Stage, language: str) -> None:
    terminal = Terminal(stage, art=True)
    terminal.type(f"naval solo --name ana --lang {language}")
    for number, title in enumerate(["Combate Naval", r"(Classic|.* clásic[oa]).*", "UcNO"], 1):
        terminal.see("Which game|Qué juego")
        terminal.type(str(number))
        terminal.see(rf"^── (Place|Coloca|Your turn|Tu turno)(.*\n)+{title}: ")
        terminal.type("leave")


def test_a_window_too_narrow_for_the_panel_has_the_rules_and_how_to_start(stage: Stage) -> None:
    terminal = Terminal(stage, columns=50, rows=20, art=True)
    terminal.type("naval solo naval --name ana")
    terminal.see(r"^Combate Naval: (.*\n)+.*place B2 v(.*\n)*.*chance\.\n›$")
    terminal.keys("Down")
    terminal.see(r"── Place the gunboat(.*\n)+.*place B2 v")
    terminal.keys("Enter")
    assert "Gunboat" not in terminal.see("── Place the destroyer")
    terminal.type("random")
    terminal.see("── ready")
    terminal.click_word("ready")
    terminal.see("── Your turn")


def test_a_refused_move_of_ucno_names_a_way_on(stage: Stage) -> None:
    ana = stage.launch("solo", "--name", "ana", home="ana")
    while True:
        view = (table := Table.solo(ana, "ucno")).views[0]
        card, center = view["hand"][0], view["center"]
        if card["color"] != center["color"] and card["number"] != center["number"]:
            break
        table.resign(0)
    ana.leave()
    terminal = Terminal(stage)
    terminal.type("naval solo ucno --name ana")
    terminal.see("Your turn")
    terminal.type("undo", "play card 1")
    terminal.see(r'This game has no "undo"(.*\n)+.*swap\s+1\s+draws\s+another')


def test_the_question_of_a_name_is_seen_to_be_answered(stage: Stage) -> None:
    terminal = Terminal(stage)
    terminal.type("LOGNAME=ana naval solo")
    terminal.see("What is your name")
    terminal.keys("Enter")
    terminal.see(r"Hello, ana\.\n›$")


def test_the_mouse_can_leave_the_computer_and_resign_to_a_person(stage: Stage) -> None:
    port = stage.server().port
    bruno, ana = stage.client(port, "bruno"), in_the_lobby(stage, port)
    ana.type("solo classic")
    ana.see("── Place the .* leave · hint · help")
    ana.click_word("leave")
    ana.see("The game is kept")
    bruno.ok("play naval")
    ana.type("play naval")
    ana.click_word("resign")
    ana.click_word("yes")
    bruno.expect("end", reason="resigned")


def test_neither_help_nor_the_rules_stay_over_a_table_that_moves_on(stage: Stage) -> None:
    port = stage.server().port
    bruno, ana = stage.client(port, "bruno"), in_the_lobby(stage, port)
    ana.type("play ucno")
    ana.see("Waiting for someone")
    ana.type("help")
    ana.see("── Any key closes this")
    bruno.ok("play ucno")
    assert "Any key" not in ana.see("^UcNO: ")
    bruno.ok("say good luck")
    assert "Any key" not in ana.see("good luck")
    bruno.ok("resign")
    ana.see("── You win")

    ana.type("rematch")
    ana.see("you asked bruno")
    ana.type("help")
    ana.see("── Any key closes this")
    bruno.ok("accept")
    assert "Any key" not in ana.see("Game 2: ucno")


def test_a_tournament_leaves_room_for_every_move_of_ucno(stage: Stage) -> None:
    port = stage.server("--operator", stage.key("bruno")).port
    bruno, ana = stage.client(port, "bruno"), in_the_lobby(stage, port, "--lang es")
    bruno.ok("tournament ucno 40", "resume")
    if bruno.expect("view")["your_turn"]:
        bruno.ok("pass")
    ana.see(r"^── Tu turno .* 3 pasar · 4 abandonar ─* quedan \d\d:\d\d ──")


def test_a_long_name_and_its_challenge_are_shown_whole(stage: Stage) -> None:
    port = stage.server().port
    other, ana = stage.client(port, "Maximiliano José"), in_the_lobby(stage, port, "--lang es")
    other.ok("challenge ana classic 45s+10")
    ana.see(r"^ +Maximiliano José .* aceptar clásico 45s\+10$")


def test_no_yellow_words_stand_on_a_ground_that_may_be_white(stage: Stage) -> None:
    terminal = Terminal(stage)
    terminal.type("naval solo --name ana")
    terminal.see("new today")
    styles = re.search(r"((\033\[[\d;]*m)+)new today", terminal.tmux("capture-pane", "-p", "-e"))
    assert styles and "33" not in styles[1]


def test_the_mouse_can_take_back_a_swap(stage: Stage) -> None:
    terminal = Terminal(stage)
    terminal.type("naval solo ucno --name ana")
    terminal.click_word("2 swap")
    terminal.click_word("cancel")
    terminal.see("^── Your turn · 1 play")


def test_only_the_operator_is_shown_how_to_start_a_tournament(stage: Stage) -> None:
    ana = in_the_lobby(stage, stage.server("--operator", stage.key("ana")).port)
    ana.click_word("MINUTES")
    ana.see("^› tournament naval$")
    ana.type("20")
    ana.see("Tournament of naval")
    elsewhere = in_the_lobby(stage, stage.server(state="other").port)
    assert "tournament" not in elsewhere.see("Type play")
