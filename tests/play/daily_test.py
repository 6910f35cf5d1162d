"""The daily fleet, and how a player is getting on."""

import re
from datetime import datetime, timedelta, timezone

import pytest

from dialer import Dialer
from players import CELLS, Table
from speaker import Speaker
from stage import NAVAL, Client, Event, Stage
from terminal import Terminal

# Two time zones, in which it is about noon on two days running.
NOW = datetime.now(timezone.utc)
HOURS_WEST = [(NOW.hour - 12) % 24, (NOW.hour - 12) % 24 - 24]
ZONES = [f"ZONE{hours}" for hours in HOURS_WEST]
DATES = [str((NOW - timedelta(hours=hours)).date()) for hours in HOURS_WEST]


def on_day(stage: Stage, day: int, home: str = "ana") -> Client:
    return stage.launch("daily", home=home, TZ=ZONES[day])


def sink(client: Client, cells: list[str]) -> tuple[Event, Event]:
    """Fires until the end. Returns the last view and the result."""
    for cell in cells:
        client.ok(cell)
        if (view := client.expect("view"))["phase"] == "over":
            break
    assert client.inbox[0]["event"] == "daily" and client.inbox[1]["event"] == "end"
    return view, client.expect("daily")


def fleet_of(stage: Stage, day: int) -> list[str]:
    """As a cheat would learn it: by giving up under another name."""
    cheat = on_day(stage, day, "cheat")
    cheat.ok("resign")
    ships = cheat.expect("view", phase="over")["opponent_fleet"]
    result = cheat.expect("daily")
    assert (result["shots"], result["streak"]) == (None, 0)
    cheat.leave()
    return [cell for ship in ships for cell in ship["cells"]]


def test_a_try_is_set_aside_counts_once_and_is_reviewed(stage: Stage) -> None:
    fleet = fleet_of(stage, 0)
    water = [cell for cell in CELLS if cell not in fleet]
    ana = on_day(stage, 0)
    assert ana.expect("welcome")["games"] == ["naval", "classic", "ucno"]
    table = Table(ana)
    assert table.start["game"] == "daily"
    assert table.views[0]["fleet"] == table.views[0]["incoming"] == []
    table.move(water[0])
    ana.refused("hint", "no_hints")
    ana.ok("leave", "solo daily")
    assert Table(ana).views == table.views

    view, result = sink(ana, [*fleet[:-1], water[1], fleet[-1]])
    assert view["incoming"] == [] and 17 < result["par"] < 80
    assert (result["date"], result["shots"], result["streak"]) == (DATES[0], 19, 1)
    assert result["message"].splitlines() == [
        f"naval daily {DATES[0]}", f"19 shots, par {result['par']}", "~●■●●■●●■● ●●■●●●●~■"]
    assert ana.query("daily") == result and not ana.heard("start")
    assert ana.query("review")["judged"] == 19


def test_a_streak_and_a_best_grow_from_day_to_day(stage: Stage) -> None:
    fleets = [fleet_of(stage, day) for day in (0, 1)]
    assert fleets[0] != fleets[1]
    ana = on_day(stage, 0)
    Table(ana)
    sink(ana, [next(cell for cell in CELLS if cell not in fleets[0]), *fleets[0]])
    ana.leave()

    told = stage.run(NAVAL, "diaria", "--plain", "--lang", "es", typed="\n".join(fleets[1]),
                     TZ=ZONES[1]).stdout
    assert "Nuevo récord: 17 tiros; el anterior era 18." in told
    assert "\nLa flota de hoy: " in told
    assert re.search(f"^naval diaria {DATES[1]}\n17 tiros, par \\d+, 2 días seguidos$", told, re.M)


def test_yesterdays_unfinished_try_gives_way(stage: Stage) -> None:
    ana = on_day(stage, 0)
    Table(ana).move("A1")
    ana.leave()
    table = Table(on_day(stage, 1))
    assert not table.start["resumed"] and table.views[0]["shots"] == []


def test_nobody_watches_a_try_or_replays_it_before_making_theirs(stage: Stage) -> None:
    port = stage.server().port
    ana, bruno = stage.client(port, "ana"), stage.client(port, "bruno")
    ana.ok("daily")
    table = Table(ana)

    def shown_on_returning_to_it() -> list[str]:
        carla = Dialer(stage, port).player("carla", game_id=table.start["id"], games=["classic"],
                                           features=["daily"])
        return [message["type"] for message in carla.received if "board" in message]

    bruno.refused("watch ana", "no_watching")
    assert not shown_on_returning_to_it()
    table.resign(0)
    assert not shown_on_returning_to_it()
    replay = f"replay {table.start['id']}"
    bruno.refused(replay, "no_watching")
    bruno.ok("daily", "resign", replay)


def test_a_released_server_is_too_old_for_it(stage: Stage, old: Stage) -> None:
    ana = stage.client(old.server().port, "ana")
    assert "too old" in ana.refused("daily", "unknown_request")


def test_a_released_client_never_meets_it(stage: Stage, old: Stage) -> None:
    port = stage.server().port
    ana, bruno = stage.client(port, "ana"), old.client(port, "bruno")
    ana.ok("daily", "A1")
    assert bruno.query("games")["games"] == [] and bruno.query("who")["total"] == 2
    ana.ok("resign")
    bruno.refused("replay 1", "needs_newer")
    ana.leave()
    ana = old.client(port, "ana")
    assert ana.query("history")["games"] == ana.query("stats")["standings"] == []
    ana.refused("rematch", "needs_newer")


def test_in_plain_words_the_fleet_is_the_day_s_and_nobody_else_s(stage: Stage) -> None:
    ana = Speaker(stage, "daily", "--name", "ana")
    ana.hear("Your turn")
    ana.ask("A1", "Ships afloat: all five")
    ana.ask("resign", "Resign")
    ana.ask("yes", "Today's fleet: The destroyer")
    assert "computer's" not in ana.heard


def test_the_lines_to_paste_are_seen_whole_at_a_terminal(stage: Stage) -> None:
    fleet = fleet_of(stage, 0)
    terminal = Terminal(stage)
    terminal.type(f"TZ={ZONES[0]} naval daily --name ana")
    terminal.see("Today's fleet")
    terminal.type(*fleet)
    terminal.see(rf"naval daily {DATES[0]}\n\s*17 shots, par \d+\n\s*●■●●■●●■●● ●■●●●●■$")


def win_classic(winner: Client, loser: Client, misses: int) -> Event:
    """Both fleets are in the top left corner."""
    table = Table.pair("classic", winner, loser)
    for client in table.seats:
        client.ok(*(f"place A{row} h" for row in range(1, 6)))
        table.move("ready")
    ships = [cell for row, size in enumerate((2, 3, 3, 4, 5))
             for cell in CELLS[10 * row:10 * row + size]]
    shots = {winner: CELLS[60:60 + misses] + ships, loser: CELLS[60:]}
    end = None
    while not end:
        end = table.move(shots[table.seats[table.views[1]["your_turn"]]].pop(0))
    return end if table.seats[0] is winner else winner.expect("end")


def test_bests_and_runs_are_kept_and_the_games_of_release_1_count(stage: Stage, old: Stage) -> None:
    server = old.server()
    ana, bruno = old.client(server.port, "ana"), old.client(server.port, "bruno")
    win_classic(ana, bruno, 3)
    for client in ana, bruno:
        client.leave()
    server.stop()

    stage.server(port=server.port)
    ana, bruno = stage.client(server.port, "ana"), stage.client(server.port, "bruno")
    end = win_classic(ana, bruno, 1)
    assert end["bests_before"] == {"run": 1, "longest_run": 1, "quickest": 20}
    assert end["bests"] == {"run": 2, "longest_run": 2, "quickest": 18}
    win_classic(bruno, ana, 0)
    stats = ana.query("stats")
    assert stats["standings"][0]["bests"] == {"run": 0, "longest_run": 2, "quickest": 18}
    assert [(game["id"], game["accuracy"]) for game in stats["trend"]] == [
        (id, ana.query(f"review {id}")["accuracy"]) for id in (1, 2, 3)]
    assert bruno.query("stats ana")["trend"] == []
    ana.leave()

    argv = [NAVAL, "connect", f"127.0.0.1:{server.port}", "--name", "ana"]
    drawn = stage.run(*argv, typed="stats\n").stdout
    spoken = stage.run(*argv, "--plain", typed="stats\n").stdout
    assert re.search(r"classic +against people +won in 18 shots +2 in a row \(now 0\)", drawn)
    assert re.search(r"classic +[▁-█]{3} +latest \d+ +mean \d+ over 3 games", drawn)
    assert ", ".join(str(game["accuracy"]) for game in stats["trend"]) in spoken


def test_three_wins_running_bring_the_next_level(stage: Stage) -> None:
    """`easy` needs about 95 shots, and `hard`'s hints 44."""
    ana = stage.launch(home="ana")
    for game in range(3):
        table = Table.solo(ana, "classic", "easy")
        table.move("go")
        while True:
            hint = ana.query("hint")
            hits = sum(shot["result"] != "water" for shot in table.views[0]["shots"])
            if (game == 2 and hits == 16) or table.move(hint["command"]):
                break
    ana.leave()
    told = stage.run(NAVAL, "--plain", typed="\n".join(
        sorted(CELLS, key=lambda cell: -float(hint["chances"].get(cell, 0))))).stdout
    assert '3 wins in a row: your longest run. Ready for more? Try "solo classic normal".' in told


@pytest.mark.parametrize("answer, level", [("yes", "easy"), ("no", "hard")])
def test_a_rematch_asks_about_a_game_kept_at_another_level(stage: Stage, answer: str,
                                                           level: str) -> None:
    ana = stage.launch("--name", "ana", home="ana")
    ana.ok("solo ucno easy", "resign", "solo ucno hard", "leave")
    ana.refused("rematch", "other_level")
    ana.leave()

    terminal = Terminal(stage)
    terminal.type("naval --name ana --plain", "rematch")
    terminal.see("unfinished game of that kind")
    terminal.type("yes\rleave" if answer == "yes" else answer, "solo ucno")
    terminal.see(rf"Back to game \d: ucno against the computer \({level}\)")
