"""naval-protocol(7) is enough to write a client from, and navald does as it says."""

import random
import re

import pytest

from dialer import Dialer
from players import GAMES
from stage import ROOT, Stage
from umpire import check_ending
from wire import (FIRST_PAGE, MESSAGES, NOBODY, PING, REQUESTS, blob, fingerprint, finish, frame,
                  hello, move, openssl, pair, read_advice, read_board, request, step, u8, u32)

RESIGNED = 5


def test_the_fingerprint_is_the_one_that_the_server_prints(stage: Stage) -> None:
    server = stage.server()
    certificate = Dialer(stage, server.port).tls().link.getpeercert(binary_form=True)
    assert certificate and fingerprint(certificate) == server.fingerprint


@pytest.mark.parametrize("game", GAMES)
def test_two_people_play_to_the_end(stage: Stage, game: str) -> None:
    dial = Dialer(stage, stage.server().port)
    seats = pair(game, dial.player("ana"), dial.player("bruno", key="bruno"))
    ends = finish(seats, random.Random(1))
    winner = ends[0]["winner"]
    assert ends[0]["score"] == ends[1]["score"] == [winner == 0, winner == 1]
    assert ends[winner]["new_rating"] > ends[1 - winner]["new_rating"] > 0
    check_ending(game, seats[1 - winner].view["board"], ends[0])


@pytest.mark.parametrize("game", GAMES)
def test_a_game_against_the_computer_is_hinted_replayed_and_reviewed(stage: Stage,
                                                                     game: str) -> None:
    ana = Dialer(stage, stage.server().port).player("ana")
    rng = random.Random(1)
    ana.ok("solo", blob(game), u8(1), u8(False))
    ana.expect("view")
    assert (ana.summary["names"], ana.summary["level"]) == (["ana", "computer"], 1)
    hint = ana.query("hint", move(b""))
    assert max(read_advice(game, hint["advice"])["chances"]) <= 100
    step([ana], rng, hint["move"])
    [end] = finish([ana], rng)

    [summary] = ana.query("history", FIRST_PAGE)["rows"]
    assert (summary["ending"], summary["winner"]) == (end["ending"], end["winner"])
    assert summary["moves"] == sum(seat["made"] for seat in ana.view["seats"])
    assert ana.query("replay", u32(0), u32(0))["seats"] == [{"made": 0, "may_move": False}] * 2
    for moves in (summary["moves"], summary["moves"] + 1):
        assert ana.query("replay", u32(end["id"]), u32(moves))["board"] == ana.view["board"]
    review = ana.query("review", u32(0))
    assert review["summary"] == summary
    assert review["mistakes"] or game == "ucno"
    for mistake in review["mistakes"]:
        assert read_advice(game, mistake["advice"])["reason"] <= 6
        board = read_board(game, mistake["board"])
        if game == "classic":
            assert len(board["sides"][0]["shots"]) == mistake["number"] - 1


def test_every_request_is_understood_and_every_message_decodes(stage: Stage) -> None:
    dial = Dialer(stage, stage.server().port)
    ana, bruno, carla = (dial.player(name, key=name) for name in ("ana", "bruno", "carla"))
    assert ana.expect("welcome")["games"] == list(GAMES)
    ana.send(frame(PING))
    ana.expect("pong")
    ana.ok("say", blob("¡hola!"))
    assert bruno.expect("chat", audience=0, name="ana")["line"] == "¡hola!"
    assert ana.query("play", blob("naval"))["game"] == "naval"
    assert {row["name"]: row["activity"] for row in carla.query("who", FIRST_PAGE)["rows"]} == {
        "ana": 1, "bruno": 0, "carla": 0}
    ana.ok("cancel")
    carla.ok("join", blob("attic"))
    assert {"name": "attic", "members": 1} in carla.query("lobbies", FIRST_PAGE)["rows"]

    ana.ok("challenge", blob("bruno"), blob("ucno"))
    bruno.expect("notice", kind=3, name="ana", game="ucno")
    bruno.ok("decline", blob(""))
    ana.expect("notice", kind=6, name="bruno")
    ana.ok("challenge", blob("bruno"), blob("ucno"))
    assert bruno.ask("accept", blob("ana"), blob("classic")) == "no_challenge"
    bruno.ok("accept", blob("ana"), blob("ucno"))
    [running] = carla.query("games", FIRST_PAGE)["rows"]
    assert (running["ending"], running["winner"], running["seat"]) == (0, NOBODY, NOBODY)
    carla.ok("watch", blob("ana"))
    assert carla.summary == running
    carla.ok("leave")
    for _ in range(2):
        ana.catch_up()
        bruno.catch_up()
        step([ana, bruno], random.Random(1))
    bruno.link.close()
    ana.expect("notice", kind=0, name="bruno")
    ana.ok("resign", u32(running["id"]))
    bruno = dial.player("bruno", key="bruno")
    assert bruno.expect("missed")["summary"]["ending"] == RESIGNED
    assert [row["wins"] for row in bruno.query("stats", blob(""))["rows"]] == [1]
    assert [row["name"] for row in ana.query("top", blob("ucno"), u8(50))["rows"]] == [
        "bruno", "ana"]

    ana.ok("history", FIRST_PAGE)
    ana.ok("replay", u32(0), u32(0))
    ana.ok("review", u32(0))
    ana.ok("solo", blob("ucno"), u8(0), u8(False))
    ana.ok("hint", move(b""))
    for name in ("ignore", "unignore"):
        ana.ok(name, blob("carla"))
    for name in list(REQUESTS)[REQUESTS["kick"]:]:
        assert ana.ask(name, blob("carla")) == "not_operator"
    ana.send(hello("ana"))
    assert ana.answer() == "malformed"

    assert {message["type"] for each in (ana, bruno, carla) for message in each.received} == {
        name for name, _ in MESSAGES.values()} - {"ping"}


def test_the_protocol_can_grow_at_its_ends(stage: Stage) -> None:
    ana = Dialer(stage, stage.server().port).player("ana")
    ana.send(frame(127, b"from a later release"))
    assert ana.answer() == "unknown_request"
    assert ana.query("who", FIRST_PAGE, b"a later field")["total"] == 1


def test_requests_are_answered_in_order(stage: Stage) -> None:
    ana = Dialer(stage, stage.server().port).tls()
    ana.send(hello("ana") + request("solo", blob("naval"), u8(3), u8(False))
             + request("hint", move(b"")) + request("claim") + request("games", FIRST_PAGE))
    ana.expect("games")
    assert [each["type"] for each in ana.received if each["type"] != "lobby"] == (
        "welcome ok start view ok hint ok error games".split())


def test_a_game_that_ended_during_a_lost_link_is_shown_to_its_end(stage: Stage) -> None:
    dial = Dialer(stage, stage.server().port)
    ana, bruno = dial.player("ana"), dial.player("bruno")
    game_id = pair("ucno", ana, bruno)[0].view["id"]
    ana.link.close()
    bruno.ok("resign", u32(game_id))
    ana = dial.player("ana", game_id=game_id)
    assert [each["type"] for each in ana.received] == "welcome lobby start view end ok".split()
    assert ana.view["over"]


MANUAL = (ROOT / "man/naval-protocol.7").read_text()


def test_a_malformed_request_is_told_which_field(stage: Stage) -> None:
    dial = Dialer(stage, stage.server().port)
    for sent, words in ((hello("ana", run=2 ** 31), '"run"'), (hello(b"\xff"), '"name"'),
                        (request("move", u32(1)), '"number"'), (u32(0), "length"),
                        (request("solo", blob("ucno"), u8(4), u8(0)), '"level"'),
                        (request("claim"), "HELLO")):
        connection = dial.tls()
        connection.send(sent)
        assert words in connection.expect("bye", code="malformed")["line"]


def test_asking_for_too_many_rows_gets_a_full_page(stage: Stage) -> None:
    dial = Dialer(stage, stage.server().port)
    players = [dial.player(f"player {number}") for number in range(52)]
    for rows in 51, 255:
        assert len(players[0].query("who", u32(0), u8(rows))["rows"]) == 50


def test_the_manuals_kinds_of_key_are_accepted(stage: Stage) -> None:
    dial = Dialer(stage, stage.server().port)
    [line] = re.findall("^openssl (.*) >me.pem$", MANUAL, re.M)
    for number, kind in enumerate(("ed25519", "rsa:2048", "ec -pkeyopt ec_paramgen_curve:P-256",
                                   "ec -pkeyopt ec_paramgen_curve:P-384")):
        (stage.root / f"{number}.pem").write_bytes(openssl(*line.replace("ed25519", kind).split()))
        connection = dial.tls(str(number))
        connection.send(frame(PING) + hello(f"key {number}", game="naval" if number else ""))
        assert connection.answer() == "ok"
        kinds = [message["type"] for message in connection.received]
        assert kinds[0] == "pong" and ("waiting" in kinds) == (number > 0)


def test_the_manuals_fleet_and_salvo_are_played(stage: Stage) -> None:
    example = MANUAL.split("first salvo")[1].split(".Ed")[0]
    fleet, salvo = (bytes.fromhex("".join(line[:29] for line in text.splitlines(True)))
                    for text in example.split(">")[1:])
    ana = Dialer(stage, stage.server().port).player("ana")
    ana.ok("solo", blob("ucno"), u8(1), u8(False))
    ana.ok("leave")
    ana.ok("solo", blob("naval"), u8(1), u8(False))
    assert [ana.ask(name, u32(0), u32(0)) for name in ("replay", "review")] == ["in_game"] * 2
    ana.send(fleet)
    assert ana.answer() == "ok"
    while not ana.view["seats"][0]["may_move"]:
        ana.expect("view")
    ana.send(salvo)
    assert ana.answer() == "ok"
    assert len(read_board("naval", ana.view["board"])["sides"][0]["shots"]) == 3
