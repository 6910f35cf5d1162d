"""Whole games, between people and against the computer."""

import json

import pytest

from players import GAMES, Table, matches
from stage import NAVAL, Stage


@pytest.mark.parametrize("game", GAMES)
def test_two_people_play_to_an_announced_winner(stage: Stage, game: str) -> None:
    table = Table.meet(stage, stage.server().port, game)
    ends = table.finish()
    assert {end["result"] for end in ends} == {"win", "loss"}
    assert {end["reason"] for end in ends} == {"emptied" if game == "ucno" else "sunk"}
    winner = table.views[ends[1]["result"] == "win"]
    if game == "ucno":
        assert winner["hand"] == [None] * 4
    else:
        assert all(ship["sunk"] for ship in winner["opponent_fleet"])
        assert table.views[0]["opponent_fleet"] == table.views[1]["fleet"]


@pytest.mark.parametrize("game", GAMES)
def test_solo_plays_every_level_with_no_server(stage: Stage, game: str) -> None:
    ana = stage.launch("solo", home="ana")
    for level in ("easy", "", "hard"):
        table = Table.solo(ana, game, level)
        assert (table.start["seat"], table.start["level"]) == (0, level or "normal")
        assert table.finish()[0]["reason"] in ("sunk", "emptied", "passes")
    assert ana.query("history")["total"] == 3
    ana.leave()


def test_games_in_several_lobbies_run_at_once(stage: Stage) -> None:
    port = stage.server().port
    tables = []
    for game in GAMES:
        pair = [stage.client(port, f"{game} {number}") for number in (1, 2)]
        for client in pair:
            client.ok(f"join {game} room")
        tables.append(Table.pair(game, *pair))
    assert tables[0].seats[0].query("games")["total"] == 3
    while tables:
        tables = [table for table in tables if not table.move()]


def test_a_refused_move_says_why_and_costs_nothing(stage: Stage) -> None:
    ana = stage.client(stage.server().port, "ana")
    table = Table.solo(ana, "naval", "easy")
    ana.ok("place A1")
    assert ana.refused("place A1 v", "overlap") == "Ship B would overlap ship A at A1."
    assert "east edge" in ana.refused("J1 h", "off_grid")
    table.move("go")
    table.move("c3 d4 e5")
    result = table.views[0]["shots"][0]["result"]
    ana.ok("fire J1")
    before = ana.query("board")
    assert ana.refused("J2 C3", "already_fired").startswith(f"C3 was already fired at: {result}")
    assert "one too many" in ana.refused("J2 J3 J4", "salvo_full")
    assert ana.query("board") == before
    assert before["draft"] == {"pending": ["J1"]}


def test_drafts_are_taken_back_and_each_slip_has_its_own_code(stage: Stage) -> None:
    table = Table.meet(stage, stage.server().port, "naval")
    first, second = table.seats
    for line, code in (("undo", "nothing_to_undo"), ("ready", "fleet_incomplete"),
                       ("fire A1", "still_placing"), ("go now", "usage"), ("swap 1", "bad_move")):
        first.refused(line, code)
    first.ok("placeb7", "random", "undo", "undo", "undo", "undo")
    assert [ship["cells"] for ship in first.query("board")["draft"]["fleet"]] == [["B7"]]
    table.move("go")
    first.refused("A1", "still_placing")
    first.refused("random", "fleet_complete")
    table.move("go")

    second.refused("A1", "not_your_turn")
    first.ok("a1 b2", "undo a1", "c3", "undo")
    first.refused("undo b2 d4", "nothing_to_undo")
    assert first.query("board")["draft"] == {"pending": ["B2"]}


def test_a_refused_card_drops_the_question(stage: Stage) -> None:
    ana = stage.launch(home="ana")
    table = Table.solo(ana, "ucno", "easy")
    while all(matches(card, table.views[0]["center"]) for card in table.views[0]["hand"]):
        table.resign(0)
        table = Table.solo(ana, "ucno", "easy")
    view = table.views[0]
    slot = next(n for n, card in enumerate(view["hand"], 1) if not matches(card, view["center"]))
    ana.ok("1")
    assert ana.refused(str(slot), "no_match").startswith(f"Card {slot} is ")
    table.move("3")
    assert table.views[0]["passes"][0] == 1


def test_a_script_sees_events_in_one_order(stage: Stage) -> None:
    typed = "solo classic easy\r\n\n  RANDOM \nready\n7b\nfire\nresign"
    done = stage.run(NAVAL, "--json", typed=typed)
    assert done.returncode == 0
    assert " ".join(json.loads(line)["event"] for line in done.stdout.splitlines()) == (
        "welcome start view ok draft ok view ok view view ok view error view end ok")


def test_bad_lines_get_one_error_each(stage: Stage) -> None:
    ana = stage.client(stage.server().port, "ana")
    assert 'Did you mean "lobbies"?' in ana.refused("lobies", "unknown_command")
    assert 'Did you mean "classic"?' in ana.refused("play clasic", "unknown_game")
    for line in (b"say \xff", b"say \x1b[2J", b"say a\0b", "say \u202eab".encode()):
        ana.refused(line, "bad_text")
    ana.refused("say " + "x" * 1001, "too_long")
    ana.input.write(b"x" * 5000)  # refused before its line has ended
    assert ana.answer()["code"] == "too_long"
    ana.ok("xxx\n\ufeffSAY\tHola,  `Ñandú` %s")
    assert ana.expect("chat")["text"] == "Hola,  `Ñandú` %s"


def test_any_kind_of_space_parts_words_and_chat_keeps_its_own(stage: Stage) -> None:
    port = stage.server().port
    ana, bruno = stage.client(port, "ana"), stage.client(port, "Bruno Díaz")
    ana.ok("\u3000say\u00a0a\u00a0b", "challenge\u00a0bruno\u00a0díaz\u00a0ucno\u00a0",
           "solo\u00a0classic\u2003easy")
    assert bruno.expect("chat")["text"] == "a\u00a0b"
    assert bruno.expect("challenge")["game"] == "ucno"
    assert ana.expect("start")["level"] == "easy"


def test_commands_work_in_spanish_whatever_the_language(stage: Stage) -> None:
    ana = stage.launch(home="ana")
    ana.ok("solo Clásico FÁCIL", "colocar a1 vertical", "deshacer", "azar", "listo", "disparar b7")
    assert ana.expect("view", moves=3)["shots"][0]["cell"] == "B7"
    ana.ok("dejar", "solo ucno", "cambiar 1", "abandonar", "estadísticas", "salir")
    assert ana.status() == 0


@pytest.mark.parametrize("game", GAMES)
def test_every_hint_can_be_typed_and_the_review_agrees(stage: Stage, game: str) -> None:
    ana = stage.launch(home="ana")
    ana.ok(f"solo {game} easy")
    while True:
        ana.type("hint")
        if ana.answer()["event"] == "error":
            break
        hint = ana.inbox.pop()
        assert hint["message"].startswith("Hint: ")
        ana.ok(hint["command"])
    assert ana.expect("end")["reason"] != "resigned"
    assert [row["practice"] for row in ana.query("stats")["standings"]] == [True]
    assert ana.query("review")["accuracy"] >= 85


def test_a_hint_completes_the_pending_cells(stage: Stage) -> None:
    ana = stage.launch(home="ana")
    table = Table.solo(ana, "naval")
    table.move("go")
    ana.ok("A1 J10")
    hint = ana.query("hint")
    _, cell = hint["command"].split()
    assert f". {cell} {hint['chances'][cell]}%: to " in hint["message"]
    table.move(hint["command"])
    assert [shot["cell"] for shot in table.views[0]["shots"]][:2] == ["A1", "J10"]


def test_a_review_shows_the_costliest_moves_with_their_boards(stage: Stage) -> None:
    ana = stage.launch(home="ana")
    Table.solo(ana, "classic", "easy").finish()
    review = ana.query("review")
    assert len(review["mistakes"]) == 3 and review["accuracy"] < 85
    for mistake in review["mistakes"]:
        assert mistake["better_worth"] > mistake["played_worth"]
        assert len(mistake["board"]["shots"]) == mistake["move"] - 1
        assert mistake["board"]["opponent_fleet"] is None


def test_there_is_no_hint_against_a_person(stage: Stage) -> None:
    table = Table.meet(stage, stage.server().port, "ucno")
    table.seats[0].refused("hint", "no_hints")


def test_words_that_add_nothing_are_passed_over(stage: Stage) -> None:
    ana = stage.launch(home="ana")
    ana.ok("jugar a clásico en fácil", "colocar en b3 hacia abajo", "al azar", "¡Listo!",
           "disparar a B5")
    assert ana.expect("view", moves=3)["shots"][0]["cell"] == "B5"
    ana.ok("me rindo", "replay game 1", "solo uno", "2", "cancelar", "cambiar la carta 3")
    assert ana.expect("view", id=2, moves=1)["last"] == {"seat": 0, "action": "swap", "slot": 3}
    ana.ok("decir: hola", "say :)")
    assert [chat["text"] for chat in ana.heard("chat")] == ["hola", ":)"]
