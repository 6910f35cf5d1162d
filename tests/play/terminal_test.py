"""The client in a real terminal."""

import os
import re
import signal

import pytest

import manual
from players import CELLS, Table
from stage import NAVAL, Stage
from terminal import FAR, NEAR, Terminal, mark

OVER = "── .* wins? "


def start(stage: Stage, command: str, expected: str, columns: int = 80) -> Terminal:
    terminal = Terminal(stage, columns=columns)
    terminal.type(command)
    terminal.see(expected)
    return terminal


def firing(stage: Stage, game: str, options: str = "") -> Terminal:
    terminal = start(stage, f"naval solo {game} easy --name ana {options}", "Place the ")
    terminal.type("go")
    terminal.see("-* Your turn.* pick")
    return terminal


def await_turn(terminal: Terminal, cell: str) -> bool:
    """After firing at a cell. False once the game is over."""
    terminal.until(lambda screen: mark(screen, FAR, cell)[1] not in "·*◇", f"{cell} to land")
    terminal.keys("C-a")  # any key skips the beat
    return not re.search(OVER, terminal.see(f"── Your turn|{OVER}"))


def test_the_name_is_asked_once_and_a_first_shot_takes_three_clicks(stage: Stage) -> None:
    terminal = start(stage, "naval", "What is your name")
    terminal.type("Íñigo  Díaz")
    terminal.see("Íñigo Díaz · Which game")
    terminal.type("quit")
    terminal.see(r"^\$$")
    terminal.type("clear; naval")
    assert "What is your name" not in terminal.until(
        lambda screen: "Which game" in screen and "quit\n" not in screen)

    terminal.click_word("classic")
    terminal.see("Classic Battleship: hide five ships")
    terminal.click_word("go")
    terminal.see("── Your turn")
    terminal.click_cell(FAR, "C4")
    terminal.see("You fire: C4")


def test_a_whole_game_by_mouse(stage: Stage) -> None:
    terminal = start(stage, "naval solo naval easy --name ana", "Place the ")
    terminal.click_cell(NEAR, "A1")
    terminal.send("\033[<35;34;5M")  # the mouse passes over J3
    terminal.until(lambda screen: mark(screen, NEAR, "J3") == "[!]")
    terminal.keys("Space")
    terminal.until(lambda screen: mark(screen, NEAR, "J4") == " □ ")
    for cell in ("J3", "C3", "E3", "G3"):
        terminal.click_cell(NEAR, cell)
    assert mark(terminal.see("fleet is complete"), NEAR, "G7") == " E "
    terminal.click_word("ready")
    terminal.see("── Your turn")

    for cell in ("G5", "E5", "G5"):
        terminal.click_cell(FAR, cell)
    assert mark(terminal.see("── Your turn · E5 pending · 2 more"), FAR, "E5") == " ◇ "
    terminal.see_written("\033[0;7;33;40m ◇".encode())
    terminal.click_cell(FAR, "E5")
    for first in range(0, 100, 3):
        for cell in CELLS[first:first + 3]:
            terminal.click_cell(FAR, cell)
        if not await_turn(terminal, CELLS[first]):
            break
    screen = terminal.see("Type rematch")
    assert "The computer's fleet" in screen and re.search(r"\d+ of your \d+ shots hit", screen)
    terminal.click_word("rematch")
    terminal.see("Place the ")


def test_a_whole_game_by_arrows_and_enter(stage: Stage) -> None:
    terminal = start(stage, "naval --name ana", "Which game")
    to_level = len(manual.table("game")) + len(["daily", "host", "connect"])
    terminal.keys(*["Down"] * to_level, "Enter")
    terminal.see("will be easy")
    terminal.keys(*["Up"] * to_level, "Down", "Enter")
    terminal.see(r"classic against the computer \(easy\)")
    terminal.keys(*["Down", "Enter"] * 5)
    terminal.see(r"\[ready\]")
    terminal.keys("Enter")
    terminal.see("── Your turn")
    terminal.keys(*["Left", "Up"] * 4)
    terminal.until(lambda screen: mark(screen, FAR, "A1") == "[·]")

    for row in range(10):
        for step in range(10):
            cell = CELLS[10 * row + (9 - step if row % 2 else step)]
            terminal.keys("Enter", "Down" if step == 9 else "Left" if row % 2 else "Right")
            if not await_turn(terminal, cell):
                return
    pytest.fail("the game outlasted the grid")


def test_cards_and_the_menu_are_clicked_and_slips_confirmed(stage: Stage) -> None:
    port = stage.server().port
    bruno = stage.client(port, "bruno")
    bruno.ok("play ucno")
    terminal = start(stage, f"naval connect localhost:{port} --name ana", "bruno is waiting")
    terminal.click_word("play ucno")
    if bruno.expect("start")["seat"] == 0:
        bruno.ok("swap 1")
    terminal.see_written(b"\a")

    def answered(action: str) -> None:
        while (view := bruno.expect("view"))["last"] is None or not view["your_turn"]:
            pass
        assert view["last"]["action"] == action
        bruno.ok("swap 1")
        terminal.see("── Your turn")

    terminal.click_word("2 swap")
    terminal.see("── Swap which card")
    terminal.click(32, 7)
    terminal.see("You swap card 3 and draw")
    answered("swap")
    for passes in (1, 2, 3):
        terminal.click_word("3 pass")
        terminal.see(f"You · passes {passes} of 3")
        answered("pass")
    terminal.click_word("3 pass")
    terminal.see("A fourth pass")
    terminal.click_word("no")
    terminal.see("Nothing has changed")
    terminal.type("4")
    terminal.see("Resign, and lose")
    assert not bruno.heard("end")
    terminal.type("Sí")
    assert bruno.expect("end")["reason"] == "resigned"


def test_chat_arrives_over_a_wrapped_half_typed_line(stage: Stage) -> None:
    port = stage.server().port
    terminal = start(stage, f"naval connect 127.0.0.1:{port} --name ana", "alone so far")
    bruno = stage.client(port, "bruno")
    text = "añoranza 山 " * 8 + "fin"
    terminal.send("say " + text)
    terminal.keys("Left", "Left", "Left")
    terminal.see("fin")
    for number in range(30):
        bruno.ok(f"say `hola` %s {number}")
    screen = terminal.see(r"bruno says: `hola` %s 29\n(.+\n)*› say .*\n.*fin$")
    assert screen.count("› say") == 1 and screen.startswith("  N A V A L")
    terminal.type("al ")
    assert bruno.expect("chat", **{"from": "ana"})["text"] == text.replace("fin", "al fin")


def test_history_search_completion_paste_and_ctrl_c(stage: Stage) -> None:
    port = stage.server().port
    bruno = stage.client(port, "Bruno Díaz")
    terminal = start(stage, f"naval connect 127.0.0.1:{port} --name ana", "with Bruno Díaz")
    terminal.type("say first", "who")
    terminal.see("unrated")
    terminal.send("\022fir")
    terminal.see("reverse-i-search")
    bruno.ok("say meanwhile")
    terminal.see("says: meanwhile\n.*reverse-i-search.*say first")
    terminal.keys("C-c")
    terminal.see("To leave, type quit.*\n›$")

    terminal.send("chal\tbruno d\tcl\t\r")
    assert bruno.expect("challenge")["game"] == "classic"
    terminal.paste("say one\r\nsay two\n")
    terminal.keys("Enter")
    terminal.see("ana says: one\nana says: two")
    terminal.paste("say " + "x" * 20000)
    terminal.see("A paste may have at most")
    terminal.keys("Up", "Up", "Enter")
    terminal.until(lambda screen: "› who\n  Bruno" in screen.split("A paste")[1])


def test_vi_mode_edits_and_clicks(stage: Stage) -> None:
    (stage.root / "ana").mkdir()
    (stage.root / "ana/.inputrc").write_text("$if naval\nset editing-mode vi\n$endif\n")
    terminal = firing(stage, "naval")
    terminal.send("xa1\0330x")
    terminal.see("› a1$")
    terminal.click_cell(FAR, "B2")
    terminal.keys("Enter")
    terminal.see("B2 A1 pending")


def test_a_resize_and_ctrl_l_paint_it_all_again(stage: Stage) -> None:
    terminal = firing(stage, "naval")
    terminal.type("b7")
    terminal.send("half typed")
    before = terminal.see("B7 pending(.*\n)*› half typed")

    terminal.resize(40, 40)
    screen = terminal.see(r"^    Your fleet\n(.*\n){13}    The computer's waters"
                          r"(.*\n)*› half typed")
    assert screen.count("half typed") == 1
    terminal.resize(80, 24)
    terminal.until(lambda screen: screen == before)
    assert terminal.modes() == "region 22-23, mouse 11"

    with open(terminal.ask("#{pane_tty}"), "w") as tty:
        tty.write("\033[H\033[2Jrubbish")
    terminal.see("rubbish")
    terminal.keys("C-l")
    terminal.until(lambda screen: screen == before)
    terminal.keys("PageUp")
    terminal.see("Combate Naval: hide")


def test_ctrl_z_gives_the_terminal_back_and_fg_takes_it_again(stage: Stage) -> None:
    terminal = firing(stage, "classic")
    terminal.send("c")
    terminal.see("› c$")
    terminal.keys("C-z")
    terminal.see("Stopped")
    assert terminal.modes() == "region 0-23, mouse 00"
    terminal.type("bg", "fg")
    terminal.see(r"\A      Your fleet(.*\n)*› c$")
    terminal.type("3")
    terminal.see("You fire: C3")
    assert terminal.modes() == "region 22-23, mouse 11"


@pytest.mark.parametrize("way", ["quit", "C-d", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGSEGV",
                                 "SIGABRT", "taken over"])
def test_every_exit_restores_the_terminal(stage: Stage, way: str) -> None:
    port = stage.server().port
    terminal = Terminal(stage)
    # A plain sh, since bash would mend the line discipline itself.
    terminal.type(f"ulimit -c 0; exec sh -c 'a=$(stty -g); naval connect localhost:{port} "
                  "--name ana; s=$?; [ $a = $(stty -g) ] && echo restored, $s; read line'")
    terminal.see("alone so far")
    terminal.type("solo naval")
    terminal.see("Place the ")
    assert terminal.modes() == "region 22-23, mouse 11"

    status = 0
    if way.startswith("SIG"):
        status = 128 + signal.Signals[way]
        os.kill(terminal.programs()[0], signal.Signals[way])
    elif way == "taken over":
        status = 1
        stage.client(port, "ana")
    else:
        terminal.keys(*([way] if way == "C-d" else [way, "Enter"]))
    terminal.see(f"restored, {status}$")
    assert terminal.modes() == "region 0-23, mouse 00"
    terminal.see_written(b"restored, %d" % status)
    assert terminal.written.rfind(b"\033[?2004l") > terminal.written.rfind(b"\033[?2004h")


def test_no_mouse_no_color_and_ascii(stage: Stage) -> None:
    terminal = start(stage, "NO_COLOR=1 naval solo ucno --name ana --ascii --no-mouse", "1 play")
    terminal.type("hint", "leave", "solo naval", "go", "a1 b2 c3", "d4", "hint")
    assert mark(terminal.see("stronger"), FAR, "D4") == "<?>"
    terminal.see_written(b"stronger")
    assert terminal.written.isascii() and terminal.modes().endswith("mouse 00")
    assert not re.search(rb"\033\[[\d;]*[349]\dm", terminal.written)


def test_an_ascii_grid_has_the_same_shape(stage: Stage) -> None:
    pictures = stage.run(NAVAL, "solo", "naval", typed="a1\nb1 h\n", LANG="C").stdout
    assert "\n   1  A  B  B  .  .  .  .  .  .  .    " in pictures
    assert "\n      A#  B##  C+++  D++++  E+++++\n" in pictures


def test_a_dumb_terminal_scrolls_without_escapes(stage: Stage) -> None:
    terminal = start(stage, "TERM=dumb naval solo classic --name ana", "destroyer, of 2 cells")
    terminal.written = b""
    terminal.type("go", "b7")
    screen = terminal.see("You fire: B7.*\n(.*\n)*Your turn: 1 shot")
    assert b"\033" not in terminal.written and "The computer's waters" in screen


def test_a_lost_link_keeps_the_draft_and_the_half_typed_line(stage: Stage) -> None:
    server = stage.server()
    bruno = stage.client(server.port, "bruno")
    bruno.ok("play naval")
    terminal = start(stage, f"naval connect 127.0.0.1:{server.port} --name ana", "is waiting")
    terminal.type("play naval", "place B7")
    terminal.send("say half")
    terminal.see("Place the destroyer(.*\n)*› say half")
    bruno.kill()
    terminal.see(r"4:5\d left · bruno is away")

    server.kill()
    terminal.see("reconnecting(.*\n)*The connection is lost")
    terminal.click_word("go")
    terminal.see("that was not sent")
    stage.server(port=server.port)
    screen = terminal.see("Connected again(.*\n)*.*has 5 minutes to come back.\n› say half")
    assert mark(screen, NEAR, "B7") == " A "


def test_a_move_typed_while_the_server_is_silent_is_not_kept_for_later(stage: Stage) -> None:
    server = stage.server()
    terminal = start(stage, f"naval connect 127.0.0.1:{server.port} --name ana", "alone so far")
    terminal.type("solo ucno easy")
    terminal.see("Your turn: ")
    server.child.send_signal(signal.SIGSTOP)
    terminal.type("pass", "swap 1", "hint", "help pass")
    terminal.see("still on its way(.*\n)*.*so that was not sent(.*\n)*.*let your turn go by")
    server.child.send_signal(signal.SIGCONT)
    terminal.see(r"You pass \(1 in a row\).\nThe computer ")
    terminal.type("games")
    terminal.see("ucno +2 moves")


def test_a_name_in_use_or_taken_and_a_password_are_asked_about(stage: Stage) -> None:
    port = stage.server(*stage.password("ábrete sésamo\r\n")).port
    first = stage.client(port, "ana", NAVAL_PASSWORD="ábrete sésamo")
    stage.client(port, "bruno", NAVAL_PASSWORD="ábrete sésamo")

    terminal = start(stage, f"naval connect 127.0.0.1:{port} --name ana", "another terminal")
    terminal.type("Bruno")
    terminal.see("needs a password")
    terminal.type("mistaken")
    terminal.see("not the server's password")
    terminal.type("sésamo\x17ábrete sésamo")
    terminal.see("release Bruno")
    terminal.type("ayuda")
    terminal.see("First type the name")
    terminal.type("iris")
    terminal.see("iris in main, with ana and bruno")
    terminal.type("say \x19yanked")
    terminal.see("iris says: yanked")
    secrets = terminal.written + (stage.state("ana") / "history").read_bytes()
    assert b"mistaken" not in secrets and "sésamo".encode() not in secrets
    first.leave()


def test_a_changed_key_is_refused_unless_the_person_says_yes(stage: Stage) -> None:
    server = stage.server()
    stage.client(server.port, "ana").leave()
    server.stop()
    stage.server(port=server.port, state="afresh")

    command = f"clear; naval connect 127.0.0.1:{server.port} --name ana"
    terminal = start(stage, command, "Trust the new key")
    terminal.keys("Enter")
    terminal.see(r"(?s)^naval: The key of.*^\$$")
    terminal.type(command)
    terminal.until(lambda screen: "Trust the new key" in screen and "naval: " not in screen)
    terminal.type("yes")
    terminal.see("alone so far")


def test_another_level_asks_before_it_resigns_the_kept_game(stage: Stage) -> None:
    terminal = start(stage, "naval solo ucno easy --name ana", "Game 1")
    terminal.type("leave", "solo ucno hard")
    terminal.see("Resign it and start")
    terminal.type("y")
    terminal.see(r"Game 2: ucno against the computer \(hard\)")
    terminal.type("leave", "replay")
    terminal.see("Game 1 · move 0 of 0")


def test_the_host_is_warned_before_interrupting_games(stage: Stage) -> None:
    terminal = start(stage, "naval host --listen 127.0.0.1 --port 0 --name ana", "Others join")
    port = int(re.findall(r"127\.0\.0\.1:(\d+)", terminal.see(r"127\.0\.0\.1:\d+"))[0])
    table = Table.pair("ucno", stage.client(port, "bruno"), stage.client(port, "iris"))
    terminal.type("solo ucno", "resign")
    terminal.see("Resign, and lose")
    terminal.keys("C-d")
    terminal.see("interrupts 1 game")
    terminal.type("no", "announce still here", "quit", "yes")
    assert table.seats[0].expect("chat")["text"] == "still here"
    terminal.see(r"^\$$")

    terminal.type(f"naval host --listen 127.0.0.1 --port {port} --name ana")
    for client in table.seats:
        client.expect("link", state="back")
    assert Table(*table.seats).finish()[0]["id"] == table.start["id"]


def test_a_tall_line_erased_and_a_window_of_one_cell_leave_a_prompt(stage: Stage) -> None:
    terminal = firing(stage, "classic")
    terminal.paste("\n".join(f"say {number}" for number in range(15)))
    terminal.see("say 14")
    terminal.keys("C-u")
    terminal.until(lambda screen: "say 14" not in screen and screen.rstrip().endswith("›"))
    terminal.resize(1, 1)
    terminal.keys("x", "BSpace", "z")
    terminal.see("z")
    terminal.resize(80, 24)
    terminal.see("── Your turn(.*\n)*› z")


def test_the_buttons_answer_one_of_two_challengers(stage: Stage) -> None:
    port = stage.server().port
    terminal = start(stage, f"naval connect 127.0.0.1:{port} --name ana", "alone so far")
    for name in ("gil", "gus"):
        stage.client(port, name).ok("challenge ana ucno")
    terminal.see(r"^ +gus (.*\n)+.*accept gus · decline gus")  # his row moves the buttons
    terminal.click_word("decline")
    terminal.see("accept · decline gil")
    terminal.click_word("accept")
    terminal.see("ucno against gil")
