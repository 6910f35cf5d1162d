"""The real programs, on loopback, in a scratch folder. Every wait is for an event."""

import itertools
import json
import os
import re
import select
import signal
import sqlite3
import subprocess
import time
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("NAVAL_BUILD", ROOT / "build"))
NAVAL, NAVALD = str(BUILD / "naval"), str(BUILD / "navald")
PATIENCE = float(os.environ.get("NAVAL_PATIENCE", 60))  # only a failing test waits so long
LOG_NUMBERS = itertools.count(1)

Event = dict[str, Any]

FIELDS_SEEN: set[str] = set()  # in any event, for the manuals to be held to


def note_fields(fields: Event) -> Event:
    FIELDS_SEEN.update(name for name in fields if name.islower())
    return fields


def until(condition: Callable[[], object]) -> None:
    """For what sends no event: a line in a log, or a place that comes free."""
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


class Program:
    """A child whose output is read a line at a time."""

    def __init__(self, argv: list[str], environment: dict[str, str], log: Path, **popen: Any):
        self.log = log
        with log.open("wb") as errors:
            self.child = subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                          stderr=errors, env=environment, bufsize=0, **popen)
        assert self.child.stdin and self.child.stdout
        self.input, self.output = self.child.stdin, self.child.stdout
        self.unread = b""

    def line(self) -> str:
        deadline = time.monotonic() + PATIENCE
        while b"\n" not in self.unread:
            poll = select.poll()
            poll.register(self.output, select.POLLIN)
            assert poll.poll(max(0, deadline - time.monotonic()) * 1000), "no output"
            chunk = self.output.read(65536)
            assert chunk, f"the program ended: {self.errors()}"
            self.unread += chunk
        line, _, self.unread = self.unread.partition(b"\n")
        return line.decode()

    def type(self, line: str | bytes) -> None:
        self.input.write((line.encode() if isinstance(line, str) else line) + b"\n")

    def errors(self) -> str:
        return self.log.read_text(errors="replace")

    def status(self) -> int:
        return self.child.wait(PATIENCE)

    def kill(self) -> None:
        self.child.kill()
        self.child.wait()


class Server(Program):
    def __init__(self, argv: list[str], environment: dict[str, str], log: Path, **popen: Any):
        super().__init__(argv, environment, log, **popen)
        self.port, self.fingerprint, self.invitation = 0, "", ""

    def await_start(self) -> None:
        self.port = int(self.line().rsplit("port ", 1)[1])
        self.fingerprint = self.line().split()[-1]
        self.invitation = self.line()

    def stop(self) -> None:
        """Cleanly, so that a sanitizer can look for leaks."""
        if self.child.poll() is None:
            self.child.send_signal(signal.SIGCONT)
            self.child.terminate()
            assert self.status() == 0, self.errors()


class Client(Program):
    """`naval --json`."""

    def __init__(self, argv: list[str], environment: dict[str, str], log: Path, **popen: Any):
        super().__init__(argv, environment, log, **popen)
        self.inbox: deque[Event] = deque()

    def read(self) -> Event:
        event: Event = json.loads(self.line(), object_hook=note_fields)
        return event

    def answer(self) -> Event:
        """The next `ok` or `error`. Events before it are kept for expect()."""
        while (event := self.read())["event"] not in ("ok", "error"):
            self.inbox.append(event)
        return event

    def ok(self, *lines: str | bytes) -> None:
        for line in lines:
            self.type(line)
            answer = self.answer()
            assert answer["event"] == "ok", (line, answer)

    def refused(self, line: str | bytes, code: str) -> str:
        self.type(line)
        answer = self.answer()
        assert answer.get("code") == code, (line, answer)
        return str(answer["message"])

    def expect(self, *kinds: str, **fields: Any) -> Event:
        """The next event of one of these kinds with these fields; those before it are dropped."""
        while True:
            event = self.inbox.popleft() if self.inbox else self.read()
            if event["event"] in kinds and fields.items() <= event.items():
                return event
            assert event["event"] not in ("ok", "error"), f"an answer to nothing: {event}"

    def query(self, line: str) -> Event:
        """The event named after the command. Other events are kept."""
        self.ok(line)
        event = next(each for each in reversed(self.inbox) if each["event"] == line.split()[0])
        self.inbox.remove(event)
        return event

    def heard(self, kind: str) -> list[Event]:
        """Takes every event of a kind that the server has sent so far."""
        self.query("stats")
        events = [event for event in self.inbox if event["event"] == kind]
        self.inbox = deque(event for event in self.inbox if event["event"] != kind)
        return events

    def leave(self) -> None:
        self.input.close()
        assert self.status() == 0, self.errors()

    def dismiss(self) -> None:
        """Lets it end by itself if it will, so that leaks and coverage are reported."""
        self.input.close()
        with suppress(subprocess.TimeoutExpired):
            self.child.wait(1)
        self.kill()


class Stage(ExitStack):
    """Whatever is started here is ended on the way out, and no sanitizer may have spoken."""

    def __init__(self, root: Path, build: Path = BUILD):
        super().__init__()
        self.root, self.build = root, build
        self.naval, self.navald = str(build / "naval"), str(build / "navald")
        self.callback(self.check_sanitizers)

    def check_sanitizers(self) -> None:
        reports = [path.read_text() for path in self.root.glob("sanitizer.*")]
        reports += [text for path in self.root.glob("*.log")
                    if re.search("runtime error:", text := path.read_text(errors="replace"))]
        assert not reports, reports[0]

    def environment(self, home: str, **extra: str) -> dict[str, str]:
        (self.root / home).mkdir(exist_ok=True)
        sanitizers = f"log_path={self.root}/sanitizer"
        return {"HOME": str(self.root / home), "PATH": os.environ["PATH"], "LANG": "C.UTF-8",
                "ASAN_OPTIONS": sanitizers, "TSAN_OPTIONS": sanitizers,
                # No test may reach the machine's own Avahi daemon.
                "DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={self.root}/no-bus", **extra}

    def state(self, home: str) -> Path:
        """A client's state folder."""
        return self.root / home / ".local/state/naval"

    def database(self, state: str = "state") -> "closing[sqlite3.Connection]":
        """A server's, as another program would open it."""
        return closing(sqlite3.connect(self.root / state / "navald.db", isolation_level=None,
                                       check_same_thread=False))

    def alter(self, sql: str) -> None:
        with self.database() as database:
            database.executescript(sql)

    def password(self, text: str) -> tuple[str, str]:
        """The options of a server whose password file says this."""
        (self.root / "password").write_text(text)
        return "--password-file", str(self.root / "password")

    def new_log(self) -> Path:
        return self.root / f"{next(LOG_NUMBERS)}.log"

    def server(self, *options: str, port: int = 0, state: str = "state", limits: bool = False,
               **popen: Any) -> Server:
        argv = [self.navald, "--listen", "127.0.0.1", "--port", str(port), "--state",
                str(self.root / state),
                *([] if limits else ["--rate", "0", "--max-per-address", "0"]), *options]
        return self.serve(argv, self.environment("host"), **popen)

    def serve(self, argv: list[str], environment: dict[str, str], **popen: Any) -> Server:
        """For a command line of the caller's own."""
        server = Server(argv, environment, self.new_log(), **popen)
        self.callback(server.kill)
        self.callback(server.stop)
        server.await_start()
        return server

    def launch(self, *arguments: str, home: str, **environment: str) -> Client:
        client = Client([self.naval, *arguments, "--json"], self.environment(home, **environment),
                        self.new_log())
        self.callback(client.dismiss)
        return client

    def client(self, port: int, name: str, home: str = "", **environment: str) -> Client:
        """Connected and welcomed. Each home has a key of its own."""
        client = self.launch("connect", f"127.0.0.1:{port}", "--name", name, home=home or name,
                             **environment)
        assert client.expect("welcome", "bye")["event"] == "welcome", client.errors()
        return client

    def knock(self, port: int, name: str, home: str = "", **environment: str) -> str:
        """"welcome", or the code that a client is turned away with."""
        client = self.launch("connect", f"127.0.0.1:{port}", "--name", name, home=home or name,
                             **environment)
        return str(client.expect("welcome", "bye").get("code", "welcome"))

    def run(self, *argv: str, home: str = "ana", typed: str | bytes = "",
            **environment: str) -> subprocess.CompletedProcess[str]:
        """A program, to its end."""
        done = subprocess.run(argv, input=typed.encode() if isinstance(typed, str) else typed,
                              capture_output=True, env=self.environment(home, **environment),
                              timeout=PATIENCE, check=False)
        return subprocess.CompletedProcess(argv, done.returncode, done.stdout.decode(),
                                           done.stderr.decode())

    def key(self, home: str) -> str:
        return self.run(self.naval, "key", home=home).stdout.strip()
