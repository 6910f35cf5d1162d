"""What a player keeps when the link to the server breaks."""

import pytest

from outage import suspension
from players import Table
from proxy import Cut, Proxy
from stage import Client, Stage


def behind_proxy(stage: Stage) -> tuple[Client, Proxy, int]:
    """A client, the proxy that it goes through, and the server's own port."""
    port = stage.server().port
    proxy = Proxy(stage, port)
    return stage.client(proxy.port, "ana"), proxy, port


def link_states(client: Client) -> list[str]:
    return [event["state"] for event in client.heard("link")]


def test_a_silently_dead_link_is_noticed_on_both_sides(stage: Stage) -> None:
    ana, proxy, port = behind_proxy(stage)
    bruno = stage.client(port, "bruno")
    table = Table.pair("ucno", ana, bruno)
    proxy.swallowing = True
    ana.expect("link", state="lost")
    bruno.expect("opponent", state="away")

    proxy.swallowing = False
    assert ana.expect("start")["resumed"]
    assert ana.expect("view") in table.views
    bruno.expect("opponent", state="back")
    assert link_states(bruno) == []  # he was as quiet, but answered the heartbeat
    assert {end["reason"] for end in table.finish()} == {"emptied"}


@pytest.mark.parametrize("toward_server", (True, False), ids=("move", "answer"))
def test_a_move_lands_once_when_the_link_is_cut_in_it(stage: Stage, toward_server: bool) -> None:
    ana, proxy, _ = behind_proxy(stage)
    Table.solo(ana, "ucno", "easy")
    proxy.cuts.append(Cut(toward_server, after=10))
    ana.ok("swap 1")  # which would be lawful a second time
    assert link_states(ana) == ["lost", "back"]
    assert ana.query("board")["moves"] == 2


def test_a_fleet_is_not_taken_for_landed_because_the_other_came_in(stage: Stage) -> None:
    ana, proxy, port = behind_proxy(stage)
    bruno = stage.client(port, "bruno")
    Table.pair("naval", ana, bruno)
    proxy.target = None
    proxy.cuts.append(Cut(toward_server=True, after=10))
    ana.type("go")
    bruno.expect("opponent", state="away")
    bruno.ok("go")
    proxy.target = port
    assert ana.answer()["event"] == "ok"
    board = ana.query("board")
    assert (board["moves"], board["phase"]) == (2, "firing")


def test_a_last_move_whose_answer_is_cut_still_shows_the_end(stage: Stage) -> None:
    ana, proxy, _ = behind_proxy(stage)
    Table.solo(ana, "classic", "easy")
    proxy.cuts.append(Cut(toward_server=False, after=0))
    ana.ok("resign")
    assert [end["reason"] for end in ana.heard("end")] == ["resigned"]
    assert proxy.cuts_made == 1


def test_a_draft_survives_a_lost_link(stage: Stage) -> None:
    ana, proxy, _ = behind_proxy(stage)
    Table.solo(ana, "naval", "easy")
    for begun, rest in ((["place A1", "place C3 v"], "go"), (["J1", "J2"], "J3")):
        ana.ok(*begun)
        before = ana.query("board")
        proxy.cuts.append(Cut(toward_server=True, after=0))
        assert link_states(ana) == ["lost", "back"]
        assert ana.query("board") == before
        ana.ok(rest)
    board = ana.query("board")
    assert [ship["cells"] for ship in board["fleet"][:2]] == [["A1"], ["C3", "C4"]]
    assert [shot["cell"] for shot in board["shots"]] == ["J1", "J2", "J3"]


@pytest.mark.parametrize("line", ("cancel", "decline"))
def test_ending_a_challenge_succeeds_though_its_answer_is_cut(stage: Stage, line: str) -> None:
    ana, proxy, port = behind_proxy(stage)
    bruno = stage.client(port, "bruno")
    bruno.ok("challenge ana naval")
    ana.ok("challenge bruno ucno")
    proxy.cuts.append(Cut(toward_server=False, after=0))
    ana.ok(line)
    assert link_states(ana) == ["lost", "back"]
    bruno.refused("accept", "no_challenge")


def test_a_client_that_wakes_up_does_not_throw_out_the_one_that_took_over(stage: Stage) -> None:
    server = stage.server()
    sleeper = stage.client(server.port, "ana")
    Table.solo(sleeper, "ucno")
    with suspension(sleeper):
        server.kill()
        stage.server(port=server.port)
        newer = stage.client(server.port, "ana")
    assert sleeper.expect("bye", "welcome").get("code") == "replaced" and sleeper.status() == 1
    newer.ok("pass")
