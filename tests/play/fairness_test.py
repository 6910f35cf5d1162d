"""Nobody can spoil the server for the rest."""

import random
import select
import socket
import time
from concurrent.futures import ThreadPoolExecutor

from dialer import Dialer
from players import Table
from stage import PATIENCE, Stage
from wire import FIRST_PAGE, Connection, blob, finish, hello, pair, request, step, u32

LONG = "x" * 1000
ELSEWHERE = "127.0.0.3"


def lines_heard(hearer: Connection) -> list[str]:
    hearer.catch_up()
    return [message["line"] for message in hearer.received if message["type"] == "chat"]


def test_a_flood_of_chat_is_slowed_and_costs_nobody_their_link(stage: Stage) -> None:
    server = stage.server(limits=True)
    dial = Dialer(stage, server.port)
    reader, stalled, other = (dial.player(name, source=ELSEWHERE)
                              for name in ("reader", "stalled", "other"))
    talkers = [dial.player(f"talker {number}") for number in range(30)]

    began = time.monotonic()
    for talker in talkers:
        talker.send(request("say", blob(LONG)) * 4)
    with ThreadPoolExecutor(len(talkers)) as threads:
        answers = threads.map(lambda talker: {talker.answer() for _ in range(4)}, talkers)
        reader.expect("chat")
        other.ok("say", blob("a word in edgeways"))
        reader.expect("chat", name="other")
        assert len(lines_heard(reader)) < 100, "another address does not wait for the flood"
        assert set().union(*answers) == {"ok"}
    assert time.monotonic() - began > 1.5  # 120 KiB, at 64 a second from one address

    assert 20 < len(lines_heard(stalled)) <= 48
    other.ok("say", blob("and now?"))
    assert lines_heard(stalled)[-1] == "and now?"
    assert "is dropped" not in server.errors()


def test_chat_that_would_wait_too_long_is_refused(stage: Stage) -> None:
    dial = Dialer(stage, stage.server("--max-per-address", "400", limits=True).port)
    talkers = [dial.player(f"talker {number}") for number in range(150)]
    for talker in talkers:
        talker.send(request("say", blob(LONG)))
    # Which of them the server reads first is the kernel's choice.
    assert {talker.answer() for talker in talkers} == {"ok", "busy"}


def test_an_opponent_who_floods_does_not_delay_a_slow_readers_game(stage: Stage) -> None:
    dial = Dialer(stage, stage.server().port)
    seats = pair("ucno", dial.player("ana"), dial.player("bruno"))
    for _ in range(100):
        seats[0].ok("say", blob(LONG))
    finish(seats, random.Random(1))
    assert 0 < len(lines_heard(seats[1])) <= 48


def test_wrong_passwords_keep_out_nobody_who_needs_none(stage: Stage) -> None:
    server = stage.server(*stage.password("sesame"), "--max-per-address", "10", limits=True)
    dial = Dialer(stage, server.port)
    dial.player("ana", key="ana", password="sesame").link.shutdown(socket.SHUT_RDWR)

    guessers = [dial.tls() for _ in range(8)]
    for guesser in guessers:
        guesser.send(hello("mallory", password="barley"))
    links = {guesser.link: guesser for guesser in guessers}
    while links.pop(select.select(links, [], [], PATIENCE)[0][0]).answer() != "busy":
        pass
    for password in "sesame", "an old one", "":
        dial.player("ana", key="ana", password=password).link.shutdown(socket.SHUT_RDWR)
    assert server.errors().count("wrong_password") < 5, "she waited behind the guesses"


def test_a_game_in_which_either_has_not_moved_is_unrated(stage: Stage) -> None:
    dial = Dialer(stage, stage.server().port)
    ana, bruno = dial.player("ana", key="ana"), dial.player("bruno", key="bruno")
    for moves in 0, 1, 2:
        seats = pair("naval", ana, bruno)
        for _ in range(moves):
            step(seats, random.Random(1))
        ana.ok("resign", u32(ana.view["id"]))
        assert [player.expect("end")["new_rating"] for player in (ana, bruno)] == (
            [1338, 1662] if moves == 2 else [0, 0])
    assert ana.query("history", FIRST_PAGE)["total"] == 3


def test_a_mute_holds_every_name_of_a_key_but_an_operators(stage: Stage) -> None:
    port = stage.server("--operator", stage.key("class")).port
    teacher, pupil, other = (stage.client(port, name, "class") for name in ("ana", "iris", "omar"))
    twin, _ = (stage.client(port, name, "bruno") for name in ("twin", "bruno"))
    teacher.ok("mute bruno", "mute iris")
    fresh = stage.client(port, "fresh", "bruno")
    for client in twin, fresh, pupil:
        client.refused("say hello", "muted")
    other.ok("say hello")
    stage.client(port, "late", "class").ok("say hello")

    teacher.ok("unmute fresh")
    for client in twin, fresh, stage.client(port, "fresher", "bruno"):
        client.ok("say hello")


def test_a_new_name_cannot_pass_for_another_or_for_the_programs(stage: Stage) -> None:
    dial = Dialer(stage, stage.server().port)
    for name in "bruno", "Olivia", "José":
        dial.player(name, key="first")
    for name in ("brun\u043e", "\u0392RUNO", "brun0", "OIivia", "01ivia",
                 "J\u03bfsé", "computer", "The  Computer", "You", "Y\u043eu", "Tú", "?"):
        assert dial.greet(name)[1] == "name_taken", name
    for name in "bruna", "Jose", "Oiivia", "Иван", "Young":
        dial.player(name)


def test_what_release_1_let_through_is_kept_and_bounded(stage: Stage, old: Stage) -> None:
    server = old.server()
    names = ("bruno", "brun\u043e")
    Table.pair("ucno", *(stage.client(server.port, name) for name in names)).finish()
    stage.client(server.port, "computer").leave()
    server.stop()
    stage.alter("UPDATE standings SET deviation = 7e4, volatility = 400,"
                " rating = iif(player = 1, 9e5, -9e5)")

    port = stage.server().port
    rows = stage.client(port, "computer").query("top ucno")["standings"]
    assert [row["rating"] for row in rows] == [4000, 100]
    Table.pair("ucno", *(stage.client(port, name) for name in names)).finish()
    assert Dialer(stage, port).greet("brun0")[1] == "name_taken"
