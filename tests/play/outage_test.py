"""No player pays for the server's troubles, or for the network's."""

import sys
import time
from pathlib import Path

import pytest

from outage import full_disk, suspension
from players import Table
from proxy import Proxy
from stage import NAVAL, NAVALD, PATIENCE, Client, Program, Stage


def outlast_a_limit(stage: Stage, option: str) -> None:
    """Until a game on a healthy server, begun now with 2 seconds for that limit, has met it."""
    port = stage.server(option, "2", state="healthy").port
    table = Table.pair("ucno", stage.client(port, "iris"), stage.client(port, "omar"))
    if option == "--grace":
        table.seats[0].kill()
        table.seats[1].expect("end")
    else:
        table.seats[1].expect("overdue")


def test_no_time_runs_while_a_full_disk_refuses_a_move(stage: Stage) -> None:
    server = stage.server("--move-time", "2")
    table = Table.meet(stage, server.port, "ucno")
    with full_disk(server):
        table.seats[0].refused("swap 1", "storage")
        outlast_a_limit(stage, "--move-time")
    table.seats[1].refused("claim", "not_overdue")
    table.seats[1].expect("overdue")  # the time does run again
    table.seats[1].ok("claim")


@pytest.mark.parametrize("trouble", ("suspension", "full disk"))
def test_no_grace_runs_while_the_server_cannot_serve(stage: Stage, trouble: str) -> None:
    server = stage.server("--grace", "2")
    table = Table.meet(stage, server.port, "ucno")
    waiting, away = table.seats
    away.kill()
    waiting.expect("opponent", state="away")
    with suspension(server) if trouble == "suspension" else full_disk(server):
        if trouble == "full disk":
            waiting.refused("swap 1", "storage")
        outlast_a_limit(stage, "--grace")
    resumed = time.monotonic()
    assert waiting.expect("end")["reason"] == "abandoned"
    assert time.monotonic() - resumed > 0.8


@pytest.mark.parametrize("shift", ("+400d", "-400d"))
def test_a_wrong_wall_clock_ends_no_game(stage: Stage, shift: str) -> None:
    if not (libraries := list(Path("/usr/lib").glob("*/faketime/libfaketime.so.1"))):
        pytest.skip("needs libfaketime")
    clock = stage.root / "clock"
    clock.write_text("+0")
    usual = stage.environment("host")
    shifted = usual | {
        "LD_PRELOAD": str(libraries[0]), "FAKETIME_TIMESTAMP_FILE": str(clock),
        "FAKETIME_NO_CACHE": "1", "DONT_FAKE_MONOTONIC": "1",
        "ASAN_OPTIONS": usual["ASAN_OPTIONS"] + ":verify_asan_link_order=0"}
    argv = [NAVALD, "--listen", "127.0.0.1", "--port", "0", "--state", str(stage.root / "state")]
    server = stage.serve(argv, shifted)
    table = Table.meet(stage, server.port, "ucno")
    clock.write_text(shift)
    table.move()
    table.seats[0].refused("claim", "not_overdue")
    for client in table.seats:
        client.leave()

    clock.write_text(shift.replace("400", "800"))
    for environment in shifted, usual:
        server.kill()
        server = stage.serve(argv, environment)
        ana = stage.client(server.port, "ana")
        assert ana.expect("start", "missed").get("resumed")
        ana.leave()


def test_a_game_that_ends_during_an_unnoticed_dead_link_is_reported_once(stage: Stage) -> None:
    port = stage.server().port
    proxy = Proxy(stage, port)
    ana, bruno = stage.client(proxy.port, "ana"), stage.client(port, "bruno")
    game = Table.pair("ucno", ana, bruno).start["id"]
    proxy.swallowing = True
    bruno.ok("resign")
    ana.kill()

    ana = stage.client(port, "ana")
    assert [(event["id"], event["result"]) for event in ana.heard("missed")] == [(game, "win")]
    for name, client in ("ana", ana), ("bruno", bruno):
        client.leave()
        assert not stage.client(port, name).heard("missed")


def test_a_game_that_begins_and_ends_during_a_dead_link_is_reported(stage: Stage) -> None:
    port = stage.server().port
    proxy = Proxy(stage, port)
    ana, bruno = stage.client(proxy.port, "ana"), stage.client(port, "bruno")
    ana.ok("play ucno")
    proxy.swallowing = True
    bruno.ok("play ucno", "resign")
    assert proxy.swallowed.wait(PATIENCE)
    proxy.swallowing = False
    bruno.ok("say hello?")  # after the gap, the link's next bytes make no sense
    assert ana.expect("missed")["result"] == "win"


def test_a_client_reconnects_at_a_round_trip_of_over_a_second(stage: Stage) -> None:
    if stage.run("sh", "-c", "unshare --net ip tuntap add mode tun").returncode != 0:
        pytest.skip("a tunnel in a network namespace cannot be made here")
    environment, script = stage.environment("ana"), Path(__file__).parent / "slow_network.py"
    network = Program(["unshare", "--net", sys.executable, str(script), "0.6"], environment,
                      stage.new_log())
    stage.callback(network.kill)
    near, far = network.line().split()
    inside = ["nsenter", "--net", "--target", str(network.child.pid)]
    argv = [*inside, NAVALD, "--listen", near, "--no-announce"]
    server = stage.serve(argv, environment)
    ana = Client([*inside, NAVAL, "connect", far, "--json"], environment, stage.new_log())
    stage.callback(ana.kill)
    ana.expect("welcome")

    server.kill()
    stage.serve(argv, environment)
    ana.expect("link", state="lost")
    ana.expect("link", state="back")
