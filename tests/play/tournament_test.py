"""Tournaments, as scripts and people meet them."""

import csv
import random
import re
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from players import Table, choose
from stage import NAVAL, PATIENCE, Client, Event, Server, Stage
from terminal import Terminal


def school(stage: Stage, port: int = 0) -> Server:
    return stage.server("--operator", stage.key("teacher"), port=port)


def rows(client: Client) -> dict[str, Event]:
    return {row["name"]: row for row in client.query("standings")["rows"]}


def pair(*clients: Client) -> Table:
    for client in clients:
        client.ok("resume")
    return Table(*clients)


@pytest.mark.parametrize("line, code, example", [
    ("tournament", "usage", "naval 40"), ("tournament chess 40", "unknown_game", "naval 40"),
    ("tournament naval", "bad_length", "90s"), ("tournament naval 0", "bad_length", "naval 40"),
    ("tournament naval 3+2", "bad_length", "90s"), ("tournament naval 40 3", "bad_clock", "3+2")])
def test_wrong_terms_get_an_example(stage: Stage, line: str, code: str, example: str) -> None:
    teacher = stage.client(school(stage).port, "teacher")
    assert example in teacher.refused(line, code)
    teacher.refused("standings", "no_tournament")


def test_only_an_operator_starts_one_and_a_lobby_holds_one(stage: Stage) -> None:
    port = school(stage).port
    teacher, ana = stage.client(port, "teacher"), stage.client(port, "ana")
    ana.refused("tournament naval 40", "not_operator")
    ana.refused("resume", "no_tournament")
    teacher.ok("torneo naval de 40 minutos")
    news = ana.expect("tournament", game="naval", state="running", you="paused")
    assert news["clock"] == {"seconds": 180, "increment": 5} and 2300 < news["seconds_left"] <= 2400
    teacher.refused("tournament ucno 5", "tournament_running")
    ana.refused("tournament stop", "not_operator")
    assert ana.query("standings")["id"] == news["id"]

    ana.ok("resume")
    ana.expect("tournament", you="free")
    for line in "play ucno", "solo ucno", "challenge teacher ucno":
        assert "pause" in ana.refused(line, "in_tournament")
    ana.ok("join patio")
    ana.refused("standings", "no_tournament")
    ana.ok("join main")
    ana.expect("tournament", id=news["id"], you="free")

    ana.refused("pause teacher", "not_operator")
    teacher.ok("pause ana")
    ana.expect("tournament", you="paused")
    ana.refused("resume", "kept_out")
    teacher.ok("resume ana")
    ana.expect("tournament", you="free")


def test_a_stop_ends_it_at_once_and_running_games_no_longer_count(stage: Stage) -> None:
    port = school(stage).port
    teacher, ana, bruno = (stage.client(port, name) for name in ("teacher", "ana", "bruno"))
    teacher.ok("tournament ucno 40")
    first = pair(ana, bruno)
    assert first.start["tournament"] == teacher.expect("tournament")["id"]
    first.resign(first.seats.index(bruno))
    second = pair(ana, bruno)
    assert second.seats == first.seats[::-1]

    teacher.ok("tournament stop")
    teacher.expect("tournament", state="over", you=None)
    second.resign(second.seats.index(ana))
    assert [(row["rank"], name, row["points"], row["wins"], row["losses"])
            for name, row in rows(ana).items()] == [
        (1, "ana", 2, 1, 0), (2, "bruno", 0, 0, 1), (3, "teacher", 0, 0, 0)]


def take_part(client: Client, manner: str, results: threading.Semaphore) -> list[Event]:
    """Until the tournament is over. Returns the `end` of each game."""
    rng, ends = random.Random(1), []
    client.type("resume")
    while (event := client.read()).get("state") != "over":
        if event["event"] == "view" and manner == "walks away":
            client.kill()
            break
        if event["event"] == "view" and event["your_turn"] and manner != "stalls":
            client.type("resign" if manner == "resigns" else choose("ucno", event, rng))
        if event["event"] == "end":
            ends.append(event)
            results.release()
            if manner == "resigns" or (manner == "plays" and len(ends) < 3):
                client.type("resume")
    return ends


def test_a_lesson_ends_by_itself_with_standings_that_equal_its_games(stage: Stage,
                                                                     old: Stage) -> None:
    server = school(stage)
    manners = {f"Pupil {number}": "plays" for number in range(26)}
    manners |= {"Wanda": "walks away", "Sergio": "stalls", "Rosa": "resigns"}
    clients = {name: stage.client(server.port, name) for name in manners}
    teacher, veteran = stage.client(server.port, "teacher"), old.client(server.port, "veteran")
    results = threading.Semaphore(0)

    with ThreadPoolExecutor(len(manners) + 1) as pool:
        teacher.ok("tournament ucno 20s 5s+1")
        for pupil, trouble in zip(manners, ("Wanda", "Sergio", "Rosa")):  # so that they do not meet
            for name in pupil, trouble:
                clients[name].ok("resume")
            clients[trouble].expect("start", opponent=pupil)
        lives = {name: pool.submit(take_part, clients[name], manner, results)
                 for name, manner in manners.items()}
        assert all(results.acquire(timeout=PATIENCE) for _ in range(20))
        before = teacher.query("standings")
        server.kill()
        school(stage, server.port)
        teacher.expect("link", state="back")
        after = teacher.expect("tournament", id=before["id"], state="running")
        assert 0 < after["seconds_left"] <= before["seconds_left"] + 2
        latecomer = stage.client(server.port, "Lucía")
        lives["Lucía"] = pool.submit(take_part, latecomer, "plays", results)
        teacher.expect("tournament", state="over")
    ends = {name: life.result() for name, life in lives.items()}

    def export(what: str) -> list[dict[str, str]]:
        done = stage.run(NAVAL, "export", what, f"127.0.0.1:{server.port}", home="teacher")
        return list(csv.DictReader(done.stdout.removeprefix("\ufeff").splitlines()))

    games, standings = export("games"), rows(teacher)
    tally = Counter((game[seat], "draws" if not game["winner"] else
                     "wins" if game["winner"] == game[seat] else "losses")
                    for game in games for seat in ("first", "second"))
    assert len(games) > 30 and {game["tournament"] for game in games} == {str(before["id"])}
    assert standings.keys() == {*lives, "teacher"}
    for name, row in standings.items():
        assert all(row[kind] == tally[name, kind] for kind in ("wins", "draws", "losses")), name
        assert row["points"] == 2 * row["wins"] + row["draws"]
    assert export("standings") == [{key: str(value) for key, value in row.items() if key != "state"}
                                   for row in standings.values()]

    assert all(ends[name] for name in lives if name != "Wanda")
    assert [standings[name]["losses"] for name in ("Wanda", "Sergio", "Rosa")] == [1, 1, 2]
    assert [end["reason"] for end in ends["Sergio"]] == ["timeout"]
    assert veteran.heard("start") == [] and veteran.query("who")["total"] == len(standings)


def test_the_projector_shows_thirty_names_the_top_game_and_a_podium(stage: Stage) -> None:
    port = school(stage).port
    names = [f"Pupil {letter}" for letter in "ABCDEFGHIJKLMNÑOPQRSTUVWXYZ23"]
    ana, bruno, *_ = [stage.client(port, name) for name in names]
    screen = Terminal(stage, "teacher")
    screen.type(f"naval connect 127.0.0.1:{port} --name teacher")
    screen.see("Type play")
    screen.type("tournament ucno 40")
    shown = screen.until(lambda text: all(name in text for name in names), "every name")
    assert re.search(r"To join: naval connect \S", shown) and "30 players" in shown

    table = pair(ana, bruno)
    screen.see("1 game on")
    screen.click_word("watch")
    screen.see("You watch Pupil [AB] against Pupil [AB]")
    table.resign(table.seats.index(ana))
    ana.ok("pause")
    screen.see("Pupil A resigned")
    screen.click_word("leave")
    screen.see(r"^ +1  Pupil B +W +2")

    stage.client(port, "Zoe")
    screen.see("page 1 of 2")
    screen.type("standings 2")
    screen.see("page 2 of 2")
    screen.see("page 1 of 2")  # by itself
    screen.type("tournament stop")
    screen.see(r"Pupil B(.*\n)+.*2 points(.*\n)+.*Final standings")
    screen.type("leave")
    screen.see("Type play")


@pytest.mark.parametrize("options, words", [
    ("", [r"── .*\b0 points.*rank \d of 3", r"(39|40):\d\d left", r"2 points.*rank 1 of 3"]),
    ("--plain", ["You are paired as soon as", "The clock: 1:00 each",
                 r"You have 2 points: rank 1 of 3\. The tournament ends in 40 min"]),
    ("--plain --lang es", ["torneo de naval 1\\+0", "El reloj: 1:00", "Tienes 2 puntos"])])
def test_a_pupil_types_only_moves(stage: Stage, options: str, words: list[str]) -> None:
    port = school(stage).port
    teacher, bruno = stage.client(port, "teacher"), stage.client(port, "bruno")
    teacher.ok("tournament naval 40 1+0")
    ana = Terminal(stage)
    ana.type(f"naval connect 127.0.0.1:{port} --name ana {options}")
    ana.see(words[0])
    bruno.ok("resume")
    bruno.expect("start", opponent="ana")
    ana.see_written(b"\a")
    ana.see(words[1])
    bruno.ok("resign", "pause")
    ana.see(words[2])
