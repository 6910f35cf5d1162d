"""The coach's lessons, retries, and the habits that hard notices."""

import pytest

from players import CELLS, GAMES, Table, blunder
from stage import NAVAL, Stage
from terminal import FAR, Terminal, mark

RIM = ("A1 h", "D1 h", "H1 h", "A10 h", "F10 h")


@pytest.mark.parametrize("game", GAMES)
def test_a_retry_is_judged_and_stores_nothing(stage: Stage, game: str) -> None:
    ana = stage.launch(home="ana")
    ana.refused("retry", "wrong_place")
    review = blunder(ana, game)
    stored = [ana.query(line) for line in ("history", "stats")]
    assert review["lesson"]["message"].startswith("The habit to work on: ")
    assert 0 < review["lesson"]["count"] <= review["lesson"]["of"]
    assert review["habit"] is None
    ana.refused("retry 4", "usage")

    for number, mistake in enumerate(review["mistakes"], 1):
        assert "retry" in ana.refused("pass" if game == "ucno" else "fire A1", "no_game")
        ana.ok(f"reintentar {number}")
        board = ana.expect("board", your_turn=True)
        assert {key: board[key] for key in mistake["board"]} == mistake["board"]
        ana.refused("resign", "no_game")
        ana.ok(mistake["played"])
        again = ana.expect("retry", move=mistake["move"], played=mistake["played"])
        assert again["played_worth"] == mistake["played_worth"]

        ana.ok("retry", mistake["better"])
        bettered = ana.expect("retry", played=mistake["better"], mistake=False)
        assert bettered["played_worth"] == mistake["better_worth"]
        ana.inbox.clear()
    assert [ana.query(line) for line in ("history", "stats")] == stored


def test_a_retry_is_made_by_mouse_and_by_keys(stage: Stage) -> None:
    ana = stage.launch("solo", "--name", "ana", home="ana")
    first = blunder(ana, "classic")["mistakes"][0]
    ana.leave()
    played, better = first["played"].split()[1], first["better"].split()[1]
    terminal = Terminal(stage)
    terminal.type("naval solo --name ana")
    terminal.see("Which game")
    terminal.type("review")
    screen = terminal.see("^Quality of your")
    assert f"Turn {first['move']}: you fired {played}" in screen
    assert mark(screen, FAR, better) == "<◆>"

    terminal.click_word("retry")
    assert "<◆>" not in terminal.see("── Retry · Your turn")
    terminal.click_cell(FAR, played)
    terminal.see("── Still a mistake")
    terminal.type("retry")
    terminal.see("── Retry")
    row, column = divmod(CELLS.index(better), 10)
    terminal.keys("Down", *["Up", "Left"] * 10, *["Down"] * row, *["Right"] * column)
    terminal.keys("Enter")
    terminal.see("── Well played")
    terminal.keys("Left")
    terminal.see("── Mistake 1 of 3")
    terminal.keys("Right")
    terminal.see("── Mistake 2 of 3")
    terminal.keys("Right")
    terminal.see("The habit to work on")


@pytest.mark.parametrize("game", ["naval", "ucno"])
def test_a_review_is_seen_from_its_first_line(stage: Stage, game: str) -> None:
    ana = stage.launch("solo", "--name", "ana", home="ana")
    blunder(ana, game)
    ana.leave()
    for columns, rows in (80, 24), (60, 20):
        terminal = Terminal(stage, columns=columns, rows=rows, art=True)
        terminal.type("naval solo --name ana --lang es")
        terminal.see("Qué juego")
        terminal.type("analizar")
        terminal.see(r"^Calidad de tus(.*\n)+Turno \d+")
        terminal.type("salir")
        terminal.see(r"^\$$")


@pytest.mark.parametrize("start, moves", [
    ("solo naval", ["go", "A1 A2 A3"]), ("solo ucno", ["pass"]), ("daily", ["A1"])])
def test_a_review_is_offered_only_after_a_move(stage: Stage, start: str, moves: list[str]) -> None:
    for made in moves[:-1], moves:
        typed = "\n".join([*made, "resign", "A2", "help"])
        heard = stage.run(NAVAL, *start.split(), "--name", f"ana{len(made)}", typed=typed).stdout
        assert heard.count("review") == (3 if made == moves else 0), heard


@pytest.mark.parametrize("language, luck, habit", [
    ("en", "Your luck: ", "The habit to work on: "),
    ("es", "Tu suerte: ", "Un hábito para practicar: ")])
def test_the_daily_fleets_review_has_one_side_and_ends_with_a_habit(stage: Stage, language: str,
                                                                    luck: str, habit: str) -> None:
    typed = "\n".join([*CELLS[:16], "resign", "review"])
    heard = stage.run(NAVAL, "daily", "--plain", "--lang", language, typed=typed).stdout
    lines = heard.splitlines()
    told, = (line for line in lines if line.startswith(luck))
    assert ";" not in told
    assert lines[-1].startswith(habit)


def test_hard_tells_of_a_habit_and_preys_on_it_and_normal_does_not(stage: Stage) -> None:
    ana = stage.launch(home="ana")

    def hide(level: str) -> Table:
        table = Table.solo(ana, "classic", level)
        ana.ok(*(f"place {ship}" for ship in RIM))
        table.move("ready")
        return table

    for level in ("normal", "hard"):
        for _ in range(5):
            hide(level).resign(0)
        habit = ana.query("review")["habit"]
        assert (habit and habit["name"]) == ("same_place" if level == "hard" else None)
    assert "just as in earlier games" in habit["message"]
    table = hide("hard")
    for _ in range(10):
        table.move()
    assert "water" not in [shot["result"] for shot in table.views[0]["incoming"]]
