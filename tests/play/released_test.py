"""Today's programs with those of release 1.0: on one wire, and on the same state folders."""

from typing import Any

import pytest

from players import GAMES, Table, blunder
from stage import Client, Event, Stage
from terminal import Terminal

QUERIES = ("who", "lobbies", "games", "history", "stats", "top ucno", "replay")


def keeps(now: Any, then: Any) -> bool:
    """Whether `now` says all that `then` did. An object may have gained fields."""
    if isinstance(then, dict):
        return all(key in now and keeps(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(keeps, now, then))
    return bool(now == then)


def answers(client: Client) -> list[Event]:
    return [client.query(line) for line in QUERIES]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("server_is_old", [False, True])
def test_old_and_new_share_a_table_and_watch_it(stage: Stage, old: Stage, game: str,
                                                server_is_old: bool) -> None:
    port = (old if server_is_old else stage).server().port
    ana, bruno = old.client(port, "ana"), stage.client(port, "bruno")
    table = Table.pair(game, ana, bruno)
    watchers = [old.client(port, "iris"), stage.client(port, "omar")]
    for watcher in watchers:
        watcher.ok("watch ana")

    ends = table.finish()
    assert sorted(end["result"] for end in ends) in (["loss", "win"], ["draw", "draw"])
    assert [watcher.expect("end")["result"] for watcher in watchers] == [ends[0]["result"]] * 2
    seen_by_old, seen_by_new = (each.query(f"replay {table.start['id']}") for each in watchers)
    assert keeps(seen_by_new, seen_by_old)

    ana.ok("say ¿otra, señor?", "rematch")
    assert bruno.expect("chat")["text"] == "¿otra, señor?"
    bruno.ok("accept")
    assert [end["reason"] for end in Table(ana, bruno).resign(0)] == ["resigned"] * 2


@pytest.mark.parametrize("server_is_old", [False, True])
def test_a_client_plays_the_other_releases_computer(stage: Stage, old: Stage,
                                                    server_is_old: bool) -> None:
    serving, playing = (old, stage) if server_is_old else (stage, old)
    ana = playing.client(serving.server().port, "ana")
    table = Table.solo(ana, "ucno", "easy")
    table.move(ana.query("hint")["command"])
    end, = table.finish()
    assert ana.query("review")["summary"]["result"] == end["result"]


def test_the_front_door_leads_to_a_released_servers_lobby_and_back(stage: Stage,
                                                                   old: Stage) -> None:
    port = old.server().port
    bruno, iris = old.client(port, "bruno"), old.client(port, "iris")
    Table.pair("ucno", bruno, iris).finish()
    table = Table.pair("naval", bruno, iris)
    ana = Terminal(stage, art=True)
    ana.type("naval --name ana")
    ana.see("Which game")
    ana.type(f"connect 127.0.0.1:{port}")
    ana.see(r"^ +(bruno against iris|iris against bruno) .*watch naval")
    ana.click_word("watch naval")
    ana.see("You watch .* at naval")
    table.resign(0)
    ana.see("resigned")
    ana.type("leave")

    ana.see(r"^ +iris +challenge +naval \d{4} +classic +ucno \d{4}")
    iris.ok("challenge ana ucno")
    ana.click_word("accept ucno")
    ana.see("iris · passes 0 of 3")
    iris.ok("resign")
    ana.see("iris resigned")
    ana.type("leave")
    ana.see(r"^ +iris +challenge")
    ana.click_word("leave")
    ana.see("Which game")
    assert b"too old" not in ana.written, "nothing was asked that 1.0 lacks"


def test_a_script_is_told_all_that_it_was_told(stage: Stage, old: Stage) -> None:
    port = stage.server().port
    ana = old.client(port, "ana")
    Table.pair("ucno", ana, old.client(port, "bruno")).finish()
    then = answers(ana)
    ana.leave()
    ana = stage.client(port, "ana")
    now = answers(ana)
    for event in then[0], now[0]:
        event["players"].sort(key=lambda player: player["name"])
    assert keeps(now, then), (now, then)


@pytest.mark.parametrize("game", GAMES)
def test_a_running_game_outlives_the_servers_upgrade(stage: Stage, old: Stage, game: str) -> None:
    server = old.server()
    ana, bruno = old.client(server.port, "ana"), old.client(server.port, "bruno")
    Table.pair("ucno", ana, bruno).finish()
    table = Table.pair(game, ana, bruno)
    for _ in range(3):
        table.move()
    then = [ana.query(line) for line in ("history", "stats")]
    server.kill()

    assert stage.server(port=server.port).fingerprint == server.fingerprint
    resumed = Table(ana, bruno)
    assert resumed.start["resumed"] and resumed.views == table.views
    assert [ana.query(line) for line in ("history", "stats")] == then
    assert resumed.finish()[0]["id"] == table.start["id"]


def test_an_account_outlives_the_clients_upgrade(stage: Stage, old: Stage) -> None:
    port = old.server().port
    old.client(port, "ana").leave()
    known = (stage.state("ana") / "known_servers").read_text()
    ana = old.launch("--name", "Begoña", home="ana")
    table = Table.solo(ana, "classic", "easy")
    for _ in range(3):
        table.move()
    ana.ok("leave", "name Begoña", "solo classic")
    ana.leave()

    assert stage.key("ana") == old.key("ana")
    stage.client(port, "ana").leave()
    assert (stage.state("ana") / "known_servers").read_text() == known
    ana = stage.launch(home="ana")
    assert ana.expect("welcome")["name"] == "Begoña"
    resumed = Table(ana)
    assert keeps(resumed.views, table.views)
    assert resumed.finish()[0]["reason"] == "sunk"


def test_looking_after_a_server_needs_a_new_one_but_not_new_players(stage: Stage,
                                                                    old: Stage) -> None:
    operator = ("--operator", stage.key("profe"))
    port = old.server(*operator, state="old").port
    profe = stage.client(port, "profe")
    for line in ("bans", "quiet on", "lock", "erase ana", "top ucno 2"):
        assert "too old" in profe.refused(line, "unknown_request")
    for words in (["status"], ["export", "games"]):
        done = stage.run(stage.naval, *words, f"127.0.0.1:{port}")
        assert (done.returncode, done.stdout) == (1, "") and "too old" in done.stderr

    port = stage.server(*operator).port
    ana = old.client(port, "ana")
    stage.client(port, "profe").ok("quiet on", "lock")
    assert "chat off" in ana.refused("say hola", "quiet")
    assert "newcomers" in old.launch("connect", f"127.0.0.1:{port}",
                                     home="bruno").expect("bye")["message"]


def test_a_released_client_is_never_paired_into_a_timed_game(stage: Stage, old: Stage) -> None:
    server = stage.server()
    ana, bruno = stage.client(server.port, "ana"), old.client(server.port, "bruno")
    assert "newer naval" in ana.refused("challenge bruno ucno 3+2", "they_need_newer")
    ana.ok("play ucno 3+2")
    assert [row["state"] for row in bruno.query("who")["players"]] == ["idle", "idle"]
    bruno.ok("play ucno")
    assert bruno.heard("start") == []

    carla = stage.client(server.port, "carla")
    table = Table.pair("ucno 3+2", ana, carla)
    bruno.ok("watch ana")
    table.resign(0)
    assert bruno.expect("end")["reason"] == "resigned"
    carla.leave()
    old.client(server.port, "carla").refused("rematch", "needs_newer")


def test_a_released_server_is_too_old_for_clocks_and_tournaments(stage: Stage, old: Stage) -> None:
    ana = stage.client(old.server("--operator", stage.key("ana")).port, "ana")
    for line in ("play ucno 3+2", "challenge ana ucno 3+2", "tournament ucno 5", "pause", "resume",
                 "standings", "tournament stop"):
        assert "too old" in ana.refused(line, "unknown_request")
    ana.ok("play ucno")


def test_a_released_client_is_left_out_of_a_tournament_and_plays_on(stage: Stage,
                                                                    old: Stage) -> None:
    port = stage.server("--operator", stage.key("teacher")).port
    teacher, ana = stage.client(port, "teacher"), stage.client(port, "ana")
    bruno, carla = old.client(port, "bruno"), old.client(port, "carla")
    teacher.ok("tournament ucno 5")
    assert "newer naval" in teacher.refused("resume bruno", "they_need_newer")
    assert Table.pair("ucno", bruno, carla).finish()[0]["rating"]

    teacher.ok("resume")
    ana.ok("resume")
    table = Table(teacher, ana)
    bruno.ok("watch ana")
    table.resign(0)
    assert bruno.expect("end")["reason"] == "resigned"
    assert {row["name"] for row in ana.query("standings")["rows"]} == {"ana", "teacher"}


@pytest.mark.parametrize("game", GAMES)
def test_a_review_has_lessons_only_where_both_sides_know_them(stage: Stage, old: Stage,
                                                              game: str) -> None:
    ana = stage.client(old.server().port, "ana")
    bare = blunder(ana, game)
    assert bare["lesson"] is bare["habit"] is bare["mistakes"][0]["lesson"] is None
    assert "too old" in ana.refused("retry", "unknown_request")

    port = stage.server(state="new").port
    bruno = old.client(port, "bruno")
    Table.solo(bruno, game, "easy").finish()
    then = bruno.query("review")
    bruno.leave()
    assert keeps(stage.client(port, "bruno").query("review"), then)
