"""Timed games. The clocks are the shortest there are, so that running out takes seconds."""

import time

import pytest

from outage import suspension
from players import Table
from stage import Client, Stage
from terminal import Terminal


def antedate(stage: Stage, date: int, uptime: int | None) -> None:
    """As if the server, which is down, had stopped that much earlier by each of the machine's
    clocks. With no uptime, the machine has been rebooted since."""
    with stage.database() as database:
        if uptime is None:
            database.execute("UPDATE playtime SET boot = 'another'")
        assert database.execute("UPDATE playtime SET noted = noted - ?, uptime = uptime - ?",
                                [date, uptime or 0]).rowcount == 1


def await_return(client: Client) -> None:
    client.expect("link", state="back")


def test_only_those_who_ask_for_the_same_clock_are_paired(stage: Stage) -> None:
    server = stage.server()
    ana, bruno, carla, diego = (stage.client(server.port, name)
                                for name in ("ana", "bruno", "carla", "diego"))
    ana.ok("play ucno 3+2")
    bruno.ok("play ucno 3+1")
    carla.ok("play ucno")
    waits = {row["name"]: (row["state"], row["clock"]) for row in diego.query("who")["players"]}
    assert waits == {"ana": ("waiting", {"seconds": 180, "increment": 2}),
                     "bruno": ("waiting", {"seconds": 180, "increment": 1}),
                     "carla": ("waiting", None), "diego": ("idle", None)}

    diego.ok("jugar ucno 180 s + 2")
    table = Table(ana, diego)
    assert (table.start["clock"], table.start["tournament"]) == (waits["ana"][1], None)
    bruno.ok("play ucno")
    untimed = Table(bruno, carla)
    assert untimed.start["clock"] is None and untimed.views[0]["time_left"] is None

    table.move("pass")
    mover, waiter = table.views[0]["time_left"]
    assert 180_000 - 60_000 < mover - 2000 <= 180_000 and 179_000 < waiter <= 180_000
    table.resign(0)
    ana.ok("rematch")
    assert diego.expect("rematch")["clock"] == table.start["clock"]
    diego.ok("accept")
    assert Table(ana, diego).start["clock"] == table.start["clock"]


@pytest.mark.parametrize("line, code", [
    ("play naval 3", "bad_clock"), ("play naval 181+0", "bad_clock"),
    ("challenge bruno naval 3+61", "bad_clock"), ("play 3+2", "unknown_game")])
def test_a_wrong_clock_is_refused_with_an_example(stage: Stage, line: str, code: str) -> None:
    why = stage.client(stage.server().port, "ana").refused(line, code)
    assert ("3+2" if code == "bad_clock" else "naval") in why


def test_whoever_runs_out_loses_at_once_even_while_away(stage: Stage) -> None:
    server = stage.server("--grace", "1", "--move-time", "1")
    ana, bruno, carla = (stage.client(server.port, name) for name in ("Ana 2", "bruno", "carla"))
    bruno.ok("challenge Ana 2 ucno 3s + 0")
    assert ana.expect("challenge")["clock"] == {"seconds": 3, "increment": 0}
    ana.ok("accept")
    first, second = Table(ana, bruno).seats
    carla.ok("watch bruno")
    assert carla.expect("view")["time_left"][1] == 3000
    second.refused("claim", "not_overdue")

    first.leave()
    assert second.expect("opponent")["seconds"] is None
    assert carla.expect("view")["time_left"] == [0, 3000]
    end = second.expect("end", "overdue")
    assert (end["result"], end["reason"]) == ("win", "timeout")


def test_a_late_fleet_is_finished_at_random_and_costs_nothing(stage: Stage) -> None:
    table = Table.meet(stage, stage.server().port, "naval 3s+1")
    drafter, sleeper = table.seats
    drafter.ok("place J10 h", "place A1 v")
    view = drafter.expect("view", phase="firing")

    assert [ship["cells"] for ship in view["fleet"][:2]] == [["J10"], ["A1", "A2"]]
    assert len(sleeper.expect("view", phase="firing")["fleet"]) == 5
    assert view["time_left"][0] > 2900 and view["time_left"][1] == 3000


def test_a_clock_stops_while_the_server_is_suspended(stage: Stage) -> None:
    server = stage.server()
    first, _ = Table.meet(stage, server.port, "ucno 4s+0").seats
    with suspension(server):  # until the same clock, started later elsewhere, has run out
        witness = Table.meet(stage, stage.server(state="healthy").port, "ucno 4s+0")
        witness.seats[1].expect("end", reason="timeout")
    first.ok("pass")
    assert first.expect("view")["time_left"][0] > 1000


def test_a_clock_goes_on_after_a_kill_once_there_has_been_time_to_return(stage: Stage) -> None:
    server = stage.server()
    table = Table.meet(stage, server.port, "ucno 3s+30")
    table.move("pass")
    first, second = table.seats
    second.kill()
    server.kill()
    antedate(stage, 500, 500)

    restarted = time.monotonic()
    stage.server(port=server.port)
    await_return(first)
    kept, running = first.expect("view")["time_left"]
    assert kept == table.views[0]["time_left"][0] and 0 < running <= 3000
    assert first.expect("end")["reason"] == "timeout"
    assert time.monotonic() - restarted >= 15


@pytest.mark.parametrize("date, uptime", [(86400, 0), (-86400, 0), (500, None)])
def test_a_short_stop_ends_no_game_whatever_the_date_has_been_set_to(
        stage: Stage, date: int, uptime: int | None) -> None:
    server = stage.server()
    first, _ = Table.meet(stage, server.port, "ucno 3+2").seats
    server.stop()
    antedate(stage, date, uptime)
    stage.server(port=server.port)
    await_return(first)
    first.ok("pass")


@pytest.mark.parametrize("date, uptime", [(-86400, 600), (600, None)])
def test_ten_minutes_down_end_a_timed_game_as_an_unrated_draw(
        stage: Stage, date: int, uptime: int | None) -> None:
    server = stage.server()
    table = Table.meet(stage, server.port, "ucno 3+2")
    untimed = Table.pair("ucno", stage.client(server.port, "carla"),
                         stage.client(server.port, "diego"))
    server.stop()
    antedate(stage, date, uptime)
    stage.server(port=server.port)
    for client in table.seats:
        end = client.expect("end")
        assert (end["result"], end["rating"]) == ("draw", None)
    await_return(untimed.seats[0])
    untimed.seats[0].ok("pass")


@pytest.mark.parametrize("options, ticks", [("", ["0:03", "0:02"]), ("--plain", ["You have 0:04"])])
def test_a_person_sees_the_clock_run_and_is_warned(stage: Stage, options: str,
                                                   ticks: list[str]) -> None:
    port = stage.server().port
    bruno, ana = stage.client(port, "bruno"), Terminal(stage)
    ana.type(f"naval connect 127.0.0.1:{port} --name ana {options}")
    bruno.ok("play ucno 4s+0")
    ana.see(r"play ucno 4s\+0")
    ana.type("play ucno 4s+0")
    if bruno.expect("view")["your_turn"]:
        bruno.ok("pass")
    for words in *ticks, "Only . seconds? left on your clock", "You ran out of time":
        ana.see(words)


def test_whoever_places_last_and_fires_first_is_told_that_their_clock_runs(stage: Stage) -> None:
    port = stage.server().port
    bruno, ana = stage.client(port, "bruno"), Terminal(stage)
    ana.type(f"naval connect 127.0.0.1:{port} --name ana --plain", "play classic 1+0")
    bruno.ok("play classic 1+0")
    if bruno.expect("start")["seat"] == 0:
        bruno.ok("resign", "rematch")
        ana.see("asks for a rematch at classic 1\\+0")
        ana.type("accept")
        bruno.expect("start", seat=1)
    bruno.ok("go")
    ana.see("bruno's fleet is ready")
    ana.type("go")
    ana.see(r"You\s+have\s+(1:00|0:5\d)")


def test_an_untimed_move_tells_its_last_seconds(stage: Stage) -> None:
    port = stage.server("--move-time", "4").port
    bruno, ana = stage.client(port, "bruno"), Terminal(stage)
    ana.type(f"naval connect 127.0.0.1:{port} --name ana --plain", "play ucno")
    bruno.ok("play ucno")
    if bruno.expect("view")["your_turn"]:
        bruno.ok("pass")
    ana.see(r"Only . seconds? left for this move(.*\n)+.*for this move are up")
