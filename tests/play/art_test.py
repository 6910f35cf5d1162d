"""The picture in 256 colors, at every size, in a real terminal."""

import re

from players import CELLS
from stage import Stage
from terminal import Terminal


def firing(stage: Stage, game: str, columns: int = 80, rows: int = 24) -> Terminal:
    terminal = Terminal(stage, columns=columns, rows=rows, art=True)
    terminal.type(f"naval solo {game} easy --name ana")
    terminal.see("── Place the ")
    terminal.type("go")
    terminal.see("── Your turn")
    return terminal


def place_of(screen: str, cell: str) -> tuple[int, int]:
    """A cell of the target, found as a player would: under its letter, and beside its number."""
    lines = screen.splitlines()
    top, letters = [(row, found) for row, line in enumerate(lines)
                    for found in re.finditer(" +".join("ABCDEFGHIJ"), line)][-1]
    first = letters.start()
    row = next(row for row in range(top, len(lines))
               if re.search(rf"(?<!\d){cell[1:]}(?!\d)", lines[row][max(0, first - 10):first]))
    return first + letters[0].index(cell[0]) + 1, row + 1


def rule_row(screen: str) -> int:
    return next(row for row, line in enumerate(screen.splitlines()) if line.startswith("── "))


def test_mouse_and_arrows_work_at_every_size_that_a_resize_brings(stage: Stage) -> None:
    terminal = firing(stage, "naval")
    for columns, rows, pitch in [(120, 30, 5), (200, 55, 9), (140, 14, 3), (40, 24, 3),
                                 (160, 48, 7), (36, 14, 3), (80, 24, 3)]:
        terminal.resize(columns, rows)
        rule = rf"^── Your turn.{{{(76 if columns == 140 else columns) - 14}}}──( |$)"
        screen = terminal.see(rf"I {{{pitch - 1}}}J(.*\n)*{rule}(.*\n)*›\n\Z")
        if columns * rows > 80 * 24 and rows > 14:
            assert 2 * 100 * pitch * (pitch // 2) >= columns * rows / 2
        terminal.click(*place_of(screen, "J10"))
        terminal.see("── Your turn · J10 pending")
        terminal.keys("Left", "Left", "Up", "Enter")
        terminal.see("J10 I9 pending")
        terminal.type("undo", "undo")
        terminal.until(lambda screen: "pending" not in screen.splitlines()[rule_row(screen)])


def test_the_cards_fill_a_large_window_and_a_tiny_one_says_what_it_needs(stage: Stage) -> None:
    terminal = Terminal(stage, columns=200, rows=55, art=True)
    terminal.type("naval solo ucno easy --name ana", "swap")
    screen = terminal.see("── Swap which card")
    assert rule_row(screen) > 55 * 2 / 3
    numbers = screen.splitlines()[rule_row(screen) - 2]
    terminal.click(numbers.index("3") + 1, rule_row(screen) - 6)
    terminal.see("You swap card 3")
    terminal.resize(40, 16)
    terminal.see(r"The table needs \d+ x \d+")
    terminal.resize(140, 14)
    terminal.see("1 +2 +3 +4(.*\n)*── Your turn")


def test_an_ordinary_turn_writes_under_8_kib_with_its_effects(stage: Stage) -> None:
    terminal = firing(stage, "naval")
    for turn in range(3):
        terminal.see_written(b"\033[?25h")
        terminal.written = b""
        terminal.type(" ".join(CELLS[31 * turn:31 * turn + 3]))
        # Each of a miss's or a hit's four shapes is a drawing, for the reply too.
        terminal.until(lambda screen: terminal.written.count(b"\033[?25h") >= 10 and
                       "── Your turn" in screen and b"computer's turn" in terminal.written)
        terminal.send("z")
        terminal.see_written(b"z")
        assert len(terminal.written) < 8192
        terminal.keys("BSpace")
        terminal.see("›$")


def test_the_ending_has_a_banner_that_any_key_skips(stage: Stage) -> None:
    terminal = firing(stage, "classic")
    terminal.type("resign", "yes")
    terminal.until(lambda screen: "wins" in screen and not re.search(r"^ +4 ", screen, re.M))
    terminal.send("r")
    assert re.search(r"^ +4 ", terminal.see("› r$"), re.M)


def test_a_resize_leaves_the_shells_lines_whole(stage: Stage) -> None:
    terminal = Terminal(stage, art=True)
    terminal.type("seq 1 60; naval solo classic --name ana")
    for rows in (45, 20, 30):
        terminal.see("Place the ")
        terminal.resize(80, rows)
        terminal.until(lambda screen: screen.count("\n") == rows and screen.endswith("›\n"))
    terminal.type("quit")
    terminal.see(r"^\$$")
    kept = terminal.tmux("capture-pane", "-p", "-S", "-")
    assert re.findall(r"^\d+$", kept, re.M) == [str(line) for line in range(1, 61)]
    assert "Your fleet" not in kept
