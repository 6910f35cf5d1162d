"""Each of navald's limits, under a cap on memory and with an honest game going on beside it."""

import itertools
import os
import random
import resource
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from dialer import Dialer
from memory import MEGABYTE, cap_memory
from outage import suspension
from players import Table
from stage import Stage, until
from wire import FIRST_PAGE, PING, Connection, blob, frame, hello, request, step, u8, u32

HEADROOM = 24 * MEGABYTE
FLOOD = 2 * HEADROOM
ELSEWHERE = "127.0.0.3"
PASSWORD = "open sesame"
NO_LIMITS = ("--rate", "0", "--max-per-address", "0")


class Siege:
    """A server, two honest players, and a dialer from an address that is not theirs."""

    def __init__(self, stage: Stage, options: tuple[str, ...], headroom: int):
        self.server = stage.server(*options, limits=True)
        self.pid, port = self.server.child.pid, self.server.port
        cap_memory(self.pid, headroom)
        self.table = Table.pair("naval", *(stage.client(port, name, NAVAL_PASSWORD=PASSWORD)
                                           for name in ("ana", "bruno")))
        self.dial = Dialer(stage, port, source="127.0.0.2")
        self.began = time.monotonic()

    def elapsed(self) -> float:
        return time.monotonic() - self.began

    def honest_move(self) -> None:
        assert self.table.move() is None

    def logged(self, words: str) -> int:
        return self.server.errors().count(words)

    def knock(self, name: str, key: str = "shared", source: str = "") -> str:
        """Greets and hangs up. Returns the answer."""
        connection, answer = self.dial.greet(name, key, source)
        connection.link.close()
        return answer

    def admits(self, name: str) -> bool:
        with suppress(OSError):
            return self.knock(name) == "ok"
        return False


@contextmanager
def besieged(stage: Stage, *options: str, headroom: int = HEADROOM) -> Iterator[Siege]:
    siege = Siege(stage, options, headroom)
    yield siege
    assert {end["reason"] for end in siege.table.finish()} == {"sunk"}
    assert siege.logged("ana arrives") == siege.logged("bruno arrives") == 1


def test_a_greeting_is_awaited_for_ten_seconds(stage: Stage) -> None:
    with besieged(stage) as siege:
        idle = siege.dial.player("idle")
        mute, stammering = siege.dial.tcp(), siege.dial.tcp()
        stammering.sendall(b"\x16\x03\x01")
        nameless, halting, pinging = (siege.dial.tls() for _ in range(3))
        halting.send(u32(100) + b"\2")
        siege.honest_move()

        pinging.send(frame(PING))
        while (message := pinging.read())["type"] == "pong":
            pinging.send(frame(PING))
        assert message["code"] == nameless.answer() == halting.answer() == "too_slow"
        assert mute.recv(1) == stammering.recv(1) == b""
        assert siege.elapsed() > 9.9
        assert idle.ask("who", FIRST_PAGE) == "ok"


def test_a_frame_or_a_line_of_a_bad_length_ends_the_connection(stage: Stage) -> None:
    with besieged(stage) as siege:
        longest = request("say", blob("x" * 1000), bytes(2048 - 1003))
        too_long = request("say", blob("x" * 1001))
        for bad in (u32(0), u32(2049), u32(2**31), u32(2**32 - 1), too_long):
            mallory = siege.dial.player("mallory")
            mallory.send(longest + bad)
            assert [mallory.answer(), mallory.answer()] == ["ok", "malformed"]
            with pytest.raises(ConnectionError):
                mallory.read()
            siege.honest_move()


def test_a_piped_script_is_slowed_and_not_thrown_out(stage: Stage) -> None:
    rate, burst, lines = 50, 100, 150
    with besieged(stage, "--rate", str(rate)) as siege:
        script = stage.client(siege.server.port, "script")
        script.input.write(b"who\n" * lines)
        siege.honest_move()
        assert {script.answer()["event"] for _ in range(lines)} == {"ok"}
        assert siege.elapsed() > (lines - burst - 1) / rate
        assert script.heard("link") == []


@pytest.mark.parametrize("one", (request("who", FIRST_PAGE), frame(PING)), ids=("who", "ping"))
def test_a_flood_waits_in_its_senders_buffers(stage: Stage, one: bytes) -> None:
    with besieged(stage) as siege:
        mallory = siege.dial.player("mallory")
        mallory.link.settimeout(1)
        with pytest.raises(TimeoutError):
            for _ in range(FLOOD // MEGABYTE):
                mallory.send(one * (MEGABYTE // len(one)))
        siege.honest_move()


def test_a_client_that_does_not_read_is_dropped(stage: Stage) -> None:
    with besieged(stage, *NO_LIMITS) as siege:
        deaf = siege.dial.player("deaf")
        with pytest.raises(OSError):
            for _ in range(FLOOD // 1000):
                deaf.send(request("who", FIRST_PAGE) * 100)
        until(lambda: siege.logged("127.0.0.2 is dropped: it does not read"))


def test_a_full_server_says_so_until_someone_leaves(stage: Stage) -> None:
    with besieged(stage, "--max-connections", "4") as siege:
        guests = [siege.dial.player(name) for name in ("carla", "dora")]
        assert siege.dial.tls(source=ELSEWHERE).answer() == "server_full"
        # Only so many are kept waiting to be told why.
        crowd = [siege.dial.tcp(source=f"127.0.1.{number}") for number in range(1, 60)]
        assert crowd[-1].recv(1) == b"" and siege.logged("127.0.1.59 is cut off")
        siege.honest_move()

        for link in (*crowd, guests[0].link):
            link.close()
        until(lambda: siege.admits("eva"))


def test_one_address_cannot_take_every_place(stage: Stage) -> None:
    with besieged(stage) as siege:
        guests = [siege.dial.player(f"guest {number}") for number in range(100)]
        assert siege.dial.tls().answer() == "address_full"
        crowd = [siege.dial.tcp() for _ in range(10)]
        assert crowd[-1].recv(1) == b"" and siege.logged("127.0.0.2 is cut off")
        assert siege.knock("carla", source=ELSEWHERE) == "ok"
        siege.honest_move()

        for link in (*crowd, guests[0].link):
            link.close()
        until(lambda: siege.admits("dora"))


def test_a_key_owns_at_most_500_names(stage: Stage) -> None:
    with besieged(stage, *NO_LIMITS) as siege:
        assert {siege.knock(f"pupil {number}") for number in range(500)} == {"ok"}
        assert siege.knock("one more") == "too_many_names"
        assert siege.knock("pupil 0") == siege.knock("one more", key="other") == "ok"


def test_an_address_gets_200_new_names_and_then_one_every_30_seconds(stage: Stage) -> None:
    with besieged(stage) as siege:
        granted = next(number for number in itertools.count()
                       if siege.knock(f"pupil {number}") != "ok")
        assert 200 <= granted <= 200 + siege.elapsed() / 30
        assert "too_many_names" in {siege.knock(name, key="other") for name in ("carla", "dora")}
        assert siege.knock("pupil 0") == siege.knock("eva", source=ELSEWHERE) == "ok"


def test_a_lobby_goes_with_its_last_member(stage: Stage) -> None:
    with besieged(stage, *NO_LIMITS) as siege:
        rover = siege.dial.player("rover")
        for number in range(500):
            rover.ok("join", blob(f"room {number}"))
        assert [row["name"] for row in rover.query("lobbies", FIRST_PAGE)["rows"]] == [
            "main", "room 499"]


@pytest.mark.skipif(not os.environ.get("NAVAL_SLOW"), reason="takes NAVAL_SLOW=1")
def test_there_are_at_most_10000_lobbies(stage: Stage) -> None:
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with besieged(stage, *NO_LIMITS, headroom=400 * MEGABYTE) as siege:
        for number in range(1, 10000):
            siege.dial.player(f"hermit {number}", key=f"key{number // 500}", lobby=f"cave {number}")
        late = siege.dial.player("late", lobby="one more")
        assert late.expect("welcome")["lobby"] == "main"
        assert late.ask("join", blob("one more")) == "too_many_lobbies"
        assert late.ask("join", blob("cave 1")) == "ok"


def play_briefly(pupil: Connection, rng: random.Random) -> None:
    """And resign: in a game, a connection that nobody is reading would miss its pings."""
    pupil.ok("solo", blob("naval"), u8(1), u8(False))
    pupil.expect("view")
    for _ in range(4):
        step([pupil], rng)
    pupil.ok("resign", u32(pupil.view["id"]))


def test_hints_and_reviews_beyond_the_queue_are_refused(stage: Stage) -> None:
    queued = 64
    with besieged(stage) as siege:
        pupils = [siege.dial.player(f"pupil {number}") for number in range(90)]
        for number, pupil in enumerate(pupils):
            play_briefly(pupil, random.Random(number))
        carla = stage.client(siege.server.port, "carla")
        Table.solo(carla, "naval")

        def some_are_refused() -> bool:
            with suspension(siege.server):  # so that all arrive at once
                for pupil in pupils:
                    pupil.send(request("review", u32(0)))
                carla.type("hint")
            siege.honest_move()
            answers = [*(pupil.answer() for pupil in pupils), carla.answer().get("code", "ok")]
            assert set(answers) <= {"ok", "busy"} and answers.count("ok") >= queued
            return "busy" in answers

        until(some_are_refused)
        pupils[-1].ok("review", u32(0))
        carla.ok("hint")


def processor_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def test_running_out_of_descriptors_neither_spins_nor_stops_games(stage: Stage) -> None:
    with besieged(stage) as siege:
        limits = resource.prlimit(siege.pid, resource.RLIMIT_NOFILE)
        used = len(os.listdir(f"/proc/{siege.pid}/fd"))
        resource.prlimit(siege.pid, resource.RLIMIT_NOFILE, (used + 2, limits[1]))
        before = processor_seconds(siege.pid)
        crowd = [siege.dial.tcp() for _ in range(4)]
        until(lambda: siege.logged("cannot accept") >= 3)
        assert siege.logged("cannot accept") <= 2 + 2 * siege.elapsed()
        assert processor_seconds(siege.pid) - before < siege.elapsed() / 4
        for _ in range(4):
            siege.honest_move()

        for link in crowd:
            link.close()
        assert siege.knock("carla") == "ok"
        resource.prlimit(siege.pid, resource.RLIMIT_NOFILE, limits)  # a sanitizer needs some


def test_the_log_counts_a_flood_instead_of_holding_it(stage: Stage) -> None:
    burst, lines_a_second = 200, 10
    with besieged(stage, *NO_LIMITS) as siege:
        mallory = siege.dial.player("mallory")

        def log_two_lines() -> int:
            mallory.ok("solo", blob("ucno"), u8(1), u8(False))
            mallory.ok("resign", u32(mallory.view["id"]))
            return siege.logged("lines were left out")

        for _ in range(2 * burst):
            log_two_lines()
        until(log_two_lines)
        assert siege.logged(" game ") <= 1 + burst + lines_a_second * siege.elapsed()


def test_wrong_passwords_are_slowed_and_never_logged(stage: Stage) -> None:
    with besieged(stage, *stage.password(PASSWORD)) as siege:
        assert siege.knock("mallory") == "password_needed"
        # Neither hanging up nor guessing on several connections at once escapes the wait.
        assert siege.dial.greet("mallory", password="sesame 0")[1] == "wrong_password"
        guessers = [siege.dial.tls() for _ in range(2)]
        for guesser in guessers:
            guesser.send(hello("mallory", password="sesame 1"))
        siege.honest_move()
        assert siege.dial.greet("carla", source=ELSEWHERE, password=PASSWORD)[1] == "ok"
        assert {guesser.answer() for guesser in guessers} == {"wrong_password"}
        assert siege.elapsed() > 1.9
    assert siege.logged("turned away: wrong_password") == 3
    for path in (siege.server.log, *(stage.root / "state").iterdir()):
        assert b"sesame" not in path.read_bytes()


def test_a_costly_request_at_the_lowest_rate_does_not_cost_the_link(stage: Stage) -> None:
    ana = stage.client(stage.server("--rate", "1", limits=True).port, "ana")
    ana.refused("review", "none_finished")
    ana.ok("say still here")
    assert "link" not in [event["event"] for event in ana.inbox]
