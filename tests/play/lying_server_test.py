"""A server that lies cannot crash naval, make it grow, write to its terminal or get its password.

The lies are a real server's messages, altered. NAVAL_LIES is how many random ones each mode is
told, and NAVAL_SEED chooses them.
"""

import itertools
import json
import os
import random
import socket
import ssl
import subprocess
import termios
import threading
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from typing import Any

import pytest

from dialer import Dialer
from memory import MEGABYTE, cap_memory
from players import GAMES
from poison import POISONS
from proxy import Cut, Proxy
from stage import NAVAL, PATIENCE, Client, Stage
from wire import (ALPN, FIRST_PAGE, PING, PONG, REQUESTS, blob, decode, frame, make_identity, move,
                  read_frame, step, u8, u32)

LIES = int(os.environ.get("NAVAL_LIES", "30"))
SEED = int(os.environ.get("NAVAL_SEED", "1"))
OK, ERROR, BYE, CHAT, NOTICE = 128, 129, 130, 137, 138
LAST_WORDS = "That is all."
FAREWELL = u8(BYE) + blob("from_the_future") + blob(LAST_WORDS)

every_mode = pytest.mark.parametrize("mode", ("--json", "--plain", "terminal"))


@pytest.fixture(scope="module")
def truth(tmp_path_factory: pytest.TempPathFactory) -> list[bytes]:
    """A greeting, and then nearly every kind of message, in an order that a client believes."""
    with Stage(tmp_path_factory.mktemp("truth")) as stage:
        dial = Dialer(stage, stage.server().port)
        ana, bruno = dial.player("ana"), dial.player("bruno", key="bruno")
        bruno.ok("say", blob("hello"))
        bruno.ok("challenge", blob("ana"), blob("ucno"))
        ana.ok("play", blob("naval"))
        for game in GAMES:
            ana.inbox.clear()
            ana.ok("solo", blob(game), u8(1), u8(False))
            ana.expect("view")
            for _ in range(4):
                step([ana], random.Random(1))
            ana.ok("hint", move(b""))
            ana.ok("games", FIRST_PAGE)
            ana.ok("resign", u32(ana.view["id"]))
            ana.ok("replay", u32(0), u32(3))
            ana.ok("review", u32(0))
        for name in ("who", "lobbies", "history"):
            ana.ok(name, FIRST_PAGE)
        ana.ok("stats", blob(""))
    bodies = [message["raw"] for message in ana.received]
    return bodies[:3] + [body for body in bodies[3:] if body[0] != OK]


class Liar:
    def __init__(self, stage: Stage):
        self.listener = stage.enter_context(socket.create_server(("127.0.0.1", 0)))
        self.listener.settimeout(PATIENCE)
        self.port: int = self.listener.getsockname()[1]
        self.context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.context.load_cert_chain(make_identity(stage.root / "liar.pem"))
        self.context.set_alpn_protocols([ALPN])

    def accept(self) -> ssl.SSLSocket:
        link = self.listener.accept()[0]
        link.settimeout(PATIENCE)
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return self.context.wrap_socket(link, server_side=True)


class Victim(ExitStack):
    """naval, on a terminal or on pipes, once it has greeted the liar."""

    def __init__(self, stage: Stage, liar: Liar, mode: str):
        super().__init__()
        self.shown = bytearray()
        if mode == "terminal":
            self.keys, its_input = os.openpty()
            termios.tcsetwinsize(its_input, (30, 100))
            screen, its_output = os.dup(self.keys), os.dup(its_input)
        else:
            (its_input, self.keys), (screen, its_output) = os.pipe(), os.pipe()
        self.child = subprocess.Popen(
            [NAVAL, "connect", f"127.0.0.1:{liar.port}", "--name", "ana",
             *([] if mode == "terminal" else [mode])], stdin=its_input, stdout=its_output,
            stderr=its_output, env=stage.environment("ana", TERM="xterm"))
        os.close(its_input)
        os.close(its_output)
        self.watcher = threading.Thread(target=self.watch, args=(screen,))
        self.watcher.start()
        self.callback(os.close, self.keys)
        self.callback(self.child.wait)
        self.callback(self.child.kill)
        self.link = self.enter_context(liar.accept())
        assert read_frame(self.link)[0] == REQUESTS["hello"]

    def watch(self, screen: int) -> None:
        with suppress(OSError):  # a terminal's way of ending
            while chunk := os.read(screen, 65536):
                self.shown += chunk
                if b"\x1b[6n" in chunk:  # where the cursor is, which naval would wait for
                    os.write(screen, b"\x1b[1;2R")
        os.close(screen)

    def tell(self, *bodies: bytes) -> None:
        """Returns once they are taken in, so that each state is drawn. Requests are agreed to."""
        self.link.sendall(b"".join(u32(len(body)) + body for body in bodies) + frame(PING))
        while (kind := read_frame(self.link)[0]) != PONG:
            if kind != PING:
                self.link.sendall(frame(OK))

    def hear_out(self, bodies: list[bytes], typed: str = "") -> str:
        """Tells it these and a farewell, while it listens. Returns all that it has written."""
        with suppress(OSError):
            for body in bodies:
                self.tell(body)
                os.write(self.keys, typed.encode())
            self.tell(FAREWELL)
        self.link.close()
        status = self.child.wait(PATIENCE)
        self.watcher.join()
        shown = self.shown.decode()  # which must be UTF-8
        assert status == 1 and "runtime error" not in shown, shown[-2000:]
        assert "out of memory" not in shown
        return shown


def assert_harmless(shown: str, mode: str) -> None:
    assert not any(poison in shown.encode() for poison in POISONS)
    if mode != "terminal":
        assert shown.replace("\n", "").isprintable()
    if mode == "--json":
        events = [json.loads(line) for line in shown.splitlines() if line.startswith("{")]
        assert events[-1]["event"] == "bye"


@every_mode
def test_the_truth_is_heard_to_its_end(stage: Stage, truth: list[bytes], mode: str) -> None:
    """Or the lies below would be refused before they were reached."""
    with Victim(stage, Liar(stage), mode) as victim:
        shown = victim.hear_out(truth)
    assert LAST_WORDS in shown and ("\x1b[" in shown) == (mode == "terminal")


def texts(value: Any, path: str = "") -> Iterator[tuple[str, str]]:
    """Each text in a decoded message, and which field it is."""
    if isinstance(value, dict):
        for key in value.keys() - {"type"}:
            yield from texts(value[key], f"{path}.{key}")
    elif isinstance(value, list):
        for item in value:
            yield from texts(item, path)
    elif isinstance(value, str) and value:
        yield path, value


@every_mode
def test_poison_in_any_text_is_not_shown(stage: Stage, truth: list[bytes], mode: str) -> None:
    liar, story = Liar(stage), [*truth, FAREWELL]
    fields = {(body[0], path): (place, text) for place, body in reversed(list(enumerate(story)))
              for path, text in texts(decode(body))}
    assert len(fields) > 25
    for (_, (place, text)), poison in zip(sorted(fields.items()), itertools.cycle(POISONS)):
        lie = story[place].replace(blob(text), blob(text.encode()[:-3] + poison))
        with Victim(stage, liar, mode) as victim:
            shown = victim.hear_out([*story[:place], lie])
        assert_harmless(shown, mode)
        assert LAST_WORDS not in shown


def falsify(story: list[bytes], rng: random.Random) -> list[bytes]:
    story = story.copy()
    for _ in range(rng.randint(1, 3)):
        place = rng.randrange(len(story))
        body = bytearray(story[place])
        at = min(rng.randrange(len(body)) + 1, len(body) - 1)
        match rng.randrange(8):
            case 0:
                story.insert(rng.randrange(len(story)), story[place])
                continue
            case 1:
                del story[place]
                continue
            case 2:
                del body[max(at, 1):]
            case 3:
                body[0] = rng.choice([OK, ERROR, *range(BYE + 1, 150)])
            case 4:
                body[at:at + 4] = rng.choice((u32(2**31 - 1), u32(2**31), u32(0)))
            case _:
                body[at] = rng.choice((0, 1, 2, 3, 7, 36, 37, 99, 100, 255, rng.randrange(256)))
        story[place] = bytes(body)
    return story


@every_mode
def test_random_lies_end_in_a_plain_failure(stage: Stage, truth: list[bytes], mode: str) -> None:
    liar, rng = Liar(stage), random.Random(f"{SEED} {mode}")
    for _ in range(LIES):
        story = falsify(truth, rng)
        typed = rng.choice(("", "board\n", "next\n", "A1\nundo\n", "who\n"))
        # The truth differs from run to run, so a failure needs more than its seed.
        (stage.root / "story").write_text("\n".join([repr(typed), *map(bytes.hex, story)]))
        with Victim(stage, liar, mode) as victim:
            assert_harmless(victim.hear_out(story, typed), mode)


@every_mode
def test_endless_news_takes_no_more_memory(stage: Stage, truth: list[bytes], mode: str) -> None:
    with Victim(stage, Liar(stage), mode) as victim:
        victim.tell(*truth[:3])
        cap_memory(victim.child.pid, 3 * MEGABYTE)
        for batch in range(60):
            names = [blob(f"guest {batch} {number}") for number in range(100)]
            victim.tell(*(u8(CHAT) + u8(0) + name + blob("x" * 1000) for name in names),
                        *(u8(NOTICE) + u8(3) + name + blob("ucno") + u32(0) for name in names))
        assert LAST_WORDS in victim.hear_out([])


def test_pongs_that_are_never_read_do_not_pile_up(stage: Stage, truth: list[bytes]) -> None:
    liar = Liar(stage)
    with Victim(stage, liar, "--json") as victim:
        victim.tell(*truth[:3])
        cap_memory(victim.child.pid, 3 * MEGABYTE)
        with pytest.raises((ConnectionError, ssl.SSLError)):
            for _ in range(100):
                victim.link.sendall(frame(PING) * (MEGABYTE // 5))
        with liar.accept() as link:
            assert read_frame(link)[0] == REQUESTS["hello"]


@pytest.mark.parametrize("length", (0, 16385, 2**32 - 1))
def test_a_frame_of_a_bad_length_is_not_waited_for(stage: Stage, length: int) -> None:
    with Victim(stage, Liar(stage), "--json") as victim:
        victim.link.sendall(u32(length))
        assert victim.child.wait(PATIENCE) == 1
        assert '"code":"bad_server"' in victim.hear_out([])


def test_the_password_is_not_sent_to_a_key_that_has_changed(stage: Stage) -> None:
    server, liar = stage.server(*stage.password("sesame")), Liar(stage)
    proxy = Proxy(stage, server.port)
    returning = stage.client(proxy.port, "ana", NAVAL_PASSWORD="sesame")
    returning.ok("who")
    proxy.target = liar.port
    proxy.cuts.append(Cut(toward_server=True, after=0))
    returning.type("who")
    connect = ("connect", f"127.0.0.1:{proxy.port}")

    def assert_says_nothing(client: Client) -> None:
        with liar.accept() as link:
            assert link.recv(1) == b""
        assert client.status() == 1
        assert b'"code":"key_changed"' in client.unread + client.output.read()

    assert_says_nothing(returning)
    assert_says_nothing(stage.launch(*connect, home="ana", NAVAL_PASSWORD="sesame"))
    assert_says_nothing(stage.launch(*connect, "--fingerprint", server.fingerprint, home="bruno",
                                     NAVAL_PASSWORD="sesame"))
