"""What is kept: games over a restart, solo games, results, and the files of earlier releases."""

import json
import shutil

import pytest

from outage import full_disk
from players import GAMES, Table
from stage import NAVAL, ROOT, Stage


@pytest.mark.parametrize("game", GAMES)
def test_a_game_goes_on_after_the_server_is_killed(stage: Stage, game: str) -> None:
    server = stage.server()
    table = Table.meet(stage, server.port, game)
    for _ in range(3):
        table.move()
    server.kill()
    stage.server(port=server.port)
    for client in table.seats:
        events = [client.expect("link", "welcome", "start", "view") for _ in range(3)]
        assert [event.get("state", event["event"]) for event in events] == [
            "lost", "back", "welcome"]
    resumed = Table(*table.seats)
    assert resumed.start["resumed"] and resumed.views == table.views
    assert resumed.finish()[0]["id"] == table.start["id"]


def test_the_grace_starts_afresh_when_one_player_is_back(stage: Stage) -> None:
    server = stage.server()
    ana, bruno = stage.client(server.port, "ana"), stage.client(server.port, "bruno")
    game = Table.pair("ucno", ana, bruno).start["id"]
    server.kill()
    bruno.kill()
    stage.server("--grace", "1", port=server.port)
    assert ana.expect("opponent")["seconds"] == 1
    assert ana.expect("end")["reason"] == "abandoned"
    missed = stage.client(server.port, "bruno").expect("missed")
    assert (missed["id"], missed["result"]) == (game, "loss")


def test_a_deserted_game_keeps_for_a_week_and_is_then_an_unrated_draw(stage: Stage) -> None:
    server = stage.server()
    for names in (("ana", "bruno"), ("iris", "omar")):
        table = Table.pair("ucno", *(stage.client(server.port, name) for name in names))
        for client in table.seats:
            client.leave()
    server.stop()
    stage.alter("UPDATE games SET deserted = 7 * 24 + (id = 1)")

    port = stage.server(port=server.port).port
    ana = stage.client(port, "ana")
    missed = ana.expect("missed")
    assert (missed["result"], missed["reason"]) == ("draw", "abandoned")
    assert [(row["draws"], row["rating"]) for row in ana.query("stats")["standings"]] == [(1, None)]
    assert stage.client(port, "iris").expect("start")["resumed"]


def test_solo_keeps_one_game_of_each_kind(stage: Stage) -> None:
    ana = stage.launch(home="ana")
    classic = Table.solo(ana, "classic", "easy")
    classic.move()
    ana.refused("solo ucno", "in_game")
    ana.ok("leave")
    ucno = Table.solo(ana, "ucno", "hard")
    ana.leave()

    ana = stage.launch(home="ana")
    assert Table(ana).views == ucno.views
    ana.leave()
    ana = stage.launch("solo", "classic", home="ana")
    again = Table(ana)
    assert (again.start["level"], again.start["resumed"]) == ("easy", True)
    assert again.views == classic.views
    ana.ok("leave")
    ana.refused("solo ucno easy", "other_level")
    ana.leave()

    assert not stage.launch(home="ana").heard("start")


def test_a_script_that_names_another_level_fails_and_loses_nothing(stage: Stage) -> None:
    assert stage.run(NAVAL, "solo", "ucno", "easy").returncode == 0
    done = stage.run(NAVAL, "solo", "ucno", "hard")
    assert done.returncode == 1 and "another level" in done.stderr
    assert "Back to game 1" in stage.run(NAVAL, "solo", "ucno").stdout


def test_a_second_solo_plays_unsaved_and_says_so(stage: Stage) -> None:
    first = stage.launch(home="ana")
    assert first.expect("welcome")["saving"]
    second = stage.launch(home="ana")
    assert not second.expect("welcome")["saving"]
    Table.solo(second, "ucno").finish()
    assert "not saving" in second.errors() and first.query("history")["total"] == 0


def test_results_are_rated_only_between_two_keys(stage: Stage) -> None:
    port = stage.server().port
    ana, bruno, twin = (stage.client(port, "ana"), stage.client(port, "bruno"),
                        stage.client(port, "twin", home="ana"))
    for loser in (bruno, twin):
        table = Table.pair("naval", ana, loser)
        for _ in table.seats:
            table.move()
        table.resign(table.seats.index(loser))
    for level in ("easy", "hard", "hard"):
        Table.solo(ana, "naval", level).resign(0)

    rows = bruno.query("stats ana")["standings"]
    assert [(row["level"], row["practice"], row["wins"], row["losses"], row["rating"])
            for row in rows] == [(None, False, 1, 0, 1662), (None, True, 1, 0, None),
                                 ("easy", False, 0, 1, None), ("hard", False, 0, 2, None)]
    assert [(row["name"], row["rating"]) for row in twin.query("top naval")["standings"]] == [
        ("ana", 1662), ("bruno", 1338)]
    assert twin.query("who")["players"][0]["ratings"] == {"naval": 1662}
    assert [game["id"] for game in ana.query("history")["games"]] == [5, 4, 3, 2, 1]


def test_history_comes_in_pages(stage: Stage) -> None:
    ana = stage.launch(home="ana")
    for _ in range(52):
        ana.ok("solo ucno", "resign")
    assert len(ana.query("history")["games"]) == 50
    page = ana.query("history 2")
    assert (page["total"], [game["id"] for game in page["games"]]) == (52, [2, 1])


def test_a_replay_shows_each_position_again_but_never_a_running_game(stage: Stage) -> None:
    port = stage.server().port
    ana, bruno, iris = (stage.client(port, name) for name in ("ana", "bruno", "iris"))
    table = Table.pair("ucno", ana, bruno)
    iris.refused("replay 1", "no_such_record")
    views = [table.views[1]]
    while not table.move():
        views.append(table.views[1])

    def shown(line: str) -> int:
        table.seats[1].ok(line)
        step = table.seats[1].expect("replay")
        view = views[step["moves"]]
        assert all(step[field] == view[field] for field in ("center", "hand", "last"))
        return int(step["moves"])

    assert [shown(line) for line in ("replay 1", "next", "next 3", "back", "back 9")] == [
        0, 1, 4, 3, 0]
    iris.refused("review 1", "not_your_game")


def test_a_full_disk_refuses_the_move_and_play_goes_on_when_space_returns(stage: Stage) -> None:
    server = stage.server()
    table = Table.meet(stage, server.port, "ucno")
    with full_disk(server):
        table.seats[0].refused("swap 1", "storage")
        table.seats[1].refused("resign", "storage")
        assert not table.seats[1].heard("view") and "the disk is full" in server.errors()
    table.move("swap 1")
    assert table.views[1]["moves"] == 1
    table.finish()


def test_the_computer_waits_for_space_too(stage: Stage) -> None:
    server = stage.server()
    ana, bruno = stage.client(server.port, "ana"), stage.client(server.port, "bruno")
    Table.solo(ana, "ucno")
    log = stage.root / "state/navald.db-wal"
    one_move = log.stat().st_size + 1024 + 24  # a page, and its header
    with full_disk(server, one_move):
        ana.ok("swap 1")
        ana.expect("notice", kind="stalled")
        assert bruno.query("games")["games"][0]["moves"] == 1
    assert ana.expect("view", your_turn=True)["moves"] == 2


def test_a_backup_of_a_running_server_serves_the_same_game(stage: Stage) -> None:
    server = stage.server()
    table = Table.solo(stage.client(server.port, "ana"), "classic")
    table.move()
    (stage.root / "backup").mkdir()
    shutil.copy(stage.root / "state/key.pem", stage.root / "backup")
    with stage.database() as live:
        live.execute("VACUUM INTO ?", [str(stage.root / "backup/navald.db")])
    server.kill()
    stage.server(port=server.port, state="backup")
    assert Table(*table.seats).views == table.views


@pytest.mark.parametrize("version", sorted(p.name for p in (ROOT / "tests/samples").glob("v*")))
def test_what_each_release_stored_still_opens_whole(stage: Stage, version: str) -> None:
    sample = ROOT / "tests/samples" / version
    shutil.copytree(sample / "navald", stage.root / "state")
    shutil.copytree(sample / "naval", stage.state("ana"))
    server = stage.server()
    known = stage.state("ana") / "known_servers"
    known.write_text(known.read_text().replace(":16282", f":{server.port}"))

    ana = stage.launch("connect", f"127.0.0.1:{server.port}", home="ana")
    assert ana.expect("welcome")["name"] == "Ána" and not ana.errors()
    table = Table(ana)
    assert (table.start["game"], table.views[0]["moves"]) == ("classic", 6)
    ana.ok("leave")
    games = ana.query("history")["games"]
    assert [(game["game"], game["opponent"]) for game in games] == [
        (game, opponent) for game in reversed(GAMES) for opponent in ("computer", "bruno")]
    for game in games:
        ana.ok(f"replay {game['id']}", "next 2000")
        ana.expect("replay", id=game["id"], moves=game["moves"])
    assert len(ana.query("top")["standings"]) == 6
    assert stage.knock(server.port, "troll") == "banned"
    ana.ok("leave")
    Table.solo(ana, "classic").finish()


def test_a_refused_command_line_leaves_the_current_game_current(stage: Stage) -> None:
    stage.run(NAVAL, "solo", "ucno", "easy", typed="swap 1\n")
    assert stage.run(NAVAL, "solo", "ucno", "hard").returncode == 1
    assert [start["level"] for start in stage.launch(home="ana").heard("start")] == ["easy"]


def test_a_new_name_holds_from_the_next_start_even_where_another_was_saved(stage: Stage) -> None:
    place = f"127.0.0.1:{stage.server().port}"
    stage.key("ana")
    (stage.state("ana") / "profile.json").write_text(
        json.dumps({"version": 1, "name": "Anq", "names": {place: "Anq2"}}))
    ana = stage.launch("connect", place, home="ana")
    ana.refused("¿nombre?", "usage")
    assert "stay with Anq2" in ana.query("name  Ana  María")["message"]
    ana.leave()
    for arguments in (["connect", place], ["solo"]):
        assert stage.launch(*arguments, home="ana").expect("welcome")["name"] == "Ana María"
