"""A client made from naval-protocol(7) and Python's standard library, and nothing else.

Unlike a real client it refuses bytes after the fields that it knows: they would be something
that the page leaves out.
"""

import base64
import hashlib
import random
import socket
import ssl
import subprocess
from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

ALPN = "naval/1"
PING, PONG = 0, 1
REQUESTS = {name: number for number, name in enumerate("""
    ping pong hello say who lobbies join play cancel solo move resign leave claim challenge accept
    decline rematch games watch history stats top replay hint review ignore unignore kick ban unban
    mute unmute release announce""".split())}
SHIPS = {"naval": (1, 2, 3, 4, 5), "classic": (2, 3, 3, 4, 5)}
SALVO = {"naval": 3, "classic": 1}
PLAY, SWAP, PASS = 1, 2, 3
EMPTY, HIDDEN = 36, 37
NOBODY = 2

Record = dict[str, Any]
Fleet = list[tuple[int, bool]]
T = TypeVar("T")


# Writing

def u8(number: int) -> bytes:
    return number.to_bytes(1, "big")


def u16(number: int) -> bytes:
    return number.to_bytes(2, "big")


def u32(number: int) -> bytes:
    return number.to_bytes(4, "big")


def blob(content: str | bytes) -> bytes:
    content = content.encode() if isinstance(content, str) else content
    return u16(len(content)) + content


def move(content: bytes) -> bytes:
    return u8(len(content)) + content


def words(texts: Sequence[str]) -> bytes:
    return u8(len(texts)) + b"".join(blob(blob(text)) for text in texts)


def frame(kind: int, *fields: bytes) -> bytes:
    body = u8(kind) + b"".join(fields)
    return u32(len(body)) + body


def request(name: str, *fields: bytes) -> bytes:
    return frame(REQUESTS[name], *fields)


def hello(name: str | bytes, password: str = "", take: bool = True, resume: bool = True,
          lobby: str | bytes = "", game: str = "", game_id: int = 0, run: int = 0,
          games: Sequence[str] = (), features: Sequence[str] = ()) -> bytes:
    return request("hello", blob(name), blob(password), u8(take), u8(resume), blob(lobby),
                   blob(game), u32(game_id), u32(run),
                   words(games) + words(features) if games else b"")


FIRST_PAGE = u32(0) + u8(50)


# Reading

class Reader:
    def __init__(self, content: bytes):
        self.rest = content

    def take(self, size: int) -> bytes:
        if size > len(self.rest):
            raise ValueError("a field is cut short")
        taken, self.rest = self.rest[:size], self.rest[size:]
        return taken

    def u8(self) -> int:
        return self.take(1)[0]

    def u16(self) -> int:
        return int.from_bytes(self.take(2), "big")

    def u32(self) -> int:
        return int.from_bytes(self.take(4), "big")

    def u64(self) -> int:
        return int.from_bytes(self.take(8), "big")

    def i32(self) -> int:
        return int.from_bytes(self.take(4), "big", signed=True)

    def flag(self) -> bool:
        return (False, True)[self.u8()]

    def blob(self) -> bytes:
        return self.take(self.u16())

    def text(self) -> str:
        return self.blob().decode()

    def move(self) -> bytes:
        return self.take(self.u8())


Field = Callable[[Reader], Any]
U8, U16, U32, I32 = Reader.u8, Reader.u16, Reader.u32, Reader.i32
BOOL, BLOB, TEXT, MOVE = Reader.flag, Reader.blob, Reader.text, Reader.move


def whole(field: Callable[[Reader], T], content: bytes) -> T:
    reader = Reader(content)
    value = field(reader)
    if reader.rest:
        raise ValueError(f"{reader.rest!r} follows {value}")
    return value


def record(**fields: Field) -> Callable[[Reader], Record]:
    return lambda reader: {name: field(reader) for name, field in fields.items()}


def times(count: int, field: Field) -> Field:
    return lambda reader: [field(reader) for _ in range(count)]


def counted(count: Field, field: Field) -> Field:
    return lambda reader: times(count(reader), field)(reader)


def list_of(field: Field) -> Field:
    return counted(U8, lambda reader: whole(field, reader.blob()))


def one(field: Field) -> Field:
    def read(reader: Reader) -> Any:
        [item] = list_of(field)(reader)
        return item
    return read


def optional(field: Field) -> Field:
    return lambda reader: field(reader) if reader.rest else None


def page_of(field: Field) -> Callable[[Reader], Record]:
    return record(first=U32, total=U32, rows=list_of(field))


SUMMARY = record(id=U32, game=TEXT, seat=U8, names=times(2, TEXT), level=U8, moves=U16,
                 ending=U8, winner=U8, started=Reader.u64,
                 timed=optional(record(seconds=U16, increment=U8, tournament=U32)))
VIEW: dict[str, Field] = dict(id=U32, seats=times(2, record(made=U16, may_move=BOOL)), over=BOOL,
                              board=BLOB)
PERSON = record(name=TEXT, activity=U8, game=TEXT, ratings=list_of(U16))
BESTS = record(run=U32, longest_run=U32, quickest=U16)
STANDING = record(name=TEXT, game=TEXT, level=U8, practice=BOOL, wins=U32, losses=U32, draws=U32,
                  rating=U16, deviation=U16, bests=optional(BESTS))
MISTAKE = record(number=U16, board=BLOB, played=MOVE, move=MOVE, advice=BLOB, played_worth=I32,
                 better_worth=I32)

MESSAGES: dict[int, tuple[str, Callable[[Reader], Record]]] = {
    PING: ("ping", record()),
    PONG: ("pong", record()),
    128: ("ok", record()),
    129: ("error", record(code=TEXT, line=TEXT)),
    130: ("bye", record(code=TEXT, line=TEXT)),
    131: ("welcome", record(name=TEXT, lobby=TEXT, games=list_of(TEXT), operator=BOOL,
                            saving=BOOL, address=TEXT, features=optional(list_of(TEXT)),
                            today=optional(record(day=U32, state=U8, shots=U8)),
                            kept=optional(list_of(TEXT)))),
    132: ("lobby", record(name=TEXT, members=U32, people=list_of(PERSON))),
    133: ("waiting", record(game=TEXT)),
    134: ("start", record(summary=one(SUMMARY), resumed=BOOL, newcomer=BOOL)),
    135: ("view", record(**VIEW)),
    136: ("end", record(id=U32, ending=U8, winner=U8, score=times(2, U32), old_rating=U16,
                        new_rating=U16, bests=optional(times(2, BESTS)))),
    137: ("chat", record(audience=U8, name=TEXT, line=TEXT)),
    138: ("notice", record(kind=U8, name=TEXT, game=TEXT, seconds=U32)),
    139: ("missed", record(summary=one(SUMMARY))),
    140: ("who", page_of(PERSON)),
    141: ("lobbies", page_of(record(name=TEXT, members=U32))),
    142: ("games", page_of(SUMMARY)),
    143: ("history", page_of(SUMMARY)),
    144: ("stats", record(first=U32, total=U32, rows=list_of(STANDING),
                          trend=optional(list_of(record(id=U32, game=TEXT, quality=U8))))),
    145: ("top", page_of(STANDING)),
    146: ("replay", record(summary=one(SUMMARY), **VIEW)),
    147: ("hint", record(move=MOVE, advice=BLOB)),
    148: ("review", record(summary=one(SUMMARY), judged=U16, accuracy=U8, luck=times(2, I32),
                           mistakes=list_of(MISTAKE))),
}


def decode(body: bytes) -> Record:
    name, fields = MESSAGES[body[0]]
    return {"type": name, "raw": body, **whole(fields, body[1:])}


# The games

SIDE = record(placed=BOOL, fleet=counted(U8, lambda reader: (reader.u8(), reader.flag())),
              shots=counted(U8, record(cell=U8, result=U8)))
GRIDS = record(sides=times(2, SIDE))
CARDS = record(hands=times(2, times(4, U8)), first_center=U8,
               moves=counted(U16, record(action=U8, slot=U8, center=U8)))


def read_board(game: str, content: bytes) -> Record:
    return whole(CARDS if game == "ucno" else GRIDS, content)


def read_advice(game: str, content: bytes) -> Record:
    return whole(record(reason=U8, chances=times(1 if game == "ucno" else 100, U8)), content)


def place(fleet: Fleet) -> bytes:
    return bytes([0, len(fleet), *(part for ship in fleet for part in ship)])


def fire(*cells: int) -> bytes:
    return bytes([1, len(cells), *cells])


def ship_cells(game: str, fleet: Fleet) -> list[set[int]]:
    return [{head + step * (10 if south else 1) for step in range(size)}
            for (head, south), size in zip(fleet, SHIPS[game])]


def cards_match(card: int, other: int) -> bool:
    return card // 9 == other // 9 or card % 9 == other % 9


def lawful_move(game: str, seat: int, content: bytes, rng: random.Random) -> bytes:
    board = read_board(game, content)
    if game == "ucno":
        center = board["moves"][-1]["center"] if board["moves"] else board["first_center"]
        held = {slot: card for slot, card in enumerate(board["hands"][seat]) if card != EMPTY}
        for slot, card in held.items():
            if cards_match(card, center):
                return bytes([PLAY, slot])
        return bytes([SWAP, rng.choice(list(held))])
    side = board["sides"][seat]
    if not side["placed"]:
        return place([(10 * row + rng.randrange(6), False) for row in rng.sample(range(10), 5)])
    free = sorted(set(range(100)) - {shot["cell"] for shot in side["shots"]})
    return fire(*rng.sample(free, min(SALVO[game], len(free))))


# The connection

def openssl(*arguments: str, given: bytes = b"") -> bytes:
    return subprocess.run(["openssl", *arguments], input=given, capture_output=True,
                          check=True).stdout


def make_identity(path: Path) -> Path:
    """A key and its self-signed certificate, in one file."""
    path.write_bytes(openssl("req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=wire",
                             "-keyout", "-"))
    return path


def fingerprint(certificate: bytes) -> str:
    """Of a certificate in DER."""
    lines = openssl("x509", "-inform", "DER", "-noout", "-pubkey", given=certificate).splitlines()
    digest = hashlib.sha256(base64.b64decode(b"".join(lines[1:-1]))).digest()
    return "SHA256:" + base64.b64encode(digest).decode().rstrip("=")


def client_context(identity: Path | None) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    context.set_alpn_protocols([ALPN])
    if identity:
        context.load_cert_chain(identity)
    return context


def read_frame(link: socket.socket) -> bytes:
    """A frame's type and fields. Raises ConnectionError once the link is closed."""
    def exactly(size: int) -> bytes:
        content = b""
        while len(content) < size:
            if not (chunk := link.recv(size - len(content))):
                raise ConnectionError("closed by the other side")
            content += chunk
        return content
    return exactly(int.from_bytes(exactly(4), "big"))


class Connection:
    def __init__(self, link: ssl.SSLSocket):
        self.link = link
        self.received: list[Record] = []
        self.inbox: deque[Record] = deque()
        self.summary: Record = {}  # of the latest game
        self.view: Record = {}

    def send(self, frames: bytes) -> None:
        self.link.sendall(frames)

    def read(self) -> Record:
        while (message := decode(read_frame(self.link)))["type"] == "ping":
            self.send(frame(PONG))
        self.received.append(message)
        if message["type"] == "start":
            self.summary = message["summary"]
        elif message["type"] == "view":
            self.view = message
        return message

    def answer(self) -> str:
        """"ok", or the code of the next ERROR or BYE. Other messages are kept for expect()."""
        while (message := self.read())["type"] not in ("ok", "error", "bye"):
            self.inbox.append(message)
        return str(message.get("code", "ok"))

    def ask(self, name: str, *fields: bytes) -> str:
        self.send(request(name, *fields))
        return self.answer()

    def ok(self, name: str, *fields: bytes) -> None:
        code = self.ask(name, *fields)
        assert code == "ok", (name, code)

    def expect(self, kind: str, /, **fields: Any) -> Record:
        """The next message of this type with these fields; those before it are dropped."""
        while True:
            message = self.inbox.popleft() if self.inbox else self.read()
            if message["type"] == kind and fields.items() <= message.items():
                return message

    def query(self, name: str, *fields: bytes) -> Record:
        """The message named after the request."""
        self.ok(name, *fields)
        return self.inbox.pop()

    def catch_up(self) -> None:
        """Reads all that the server has sent so far."""
        self.ok("stats", blob(""))

    def may_move(self) -> bool:
        return bool(self.view["seats"][self.summary["seat"]]["may_move"])

    def next_move(self, content: bytes) -> bytes:
        """The fields of a MOVE."""
        made = self.view["seats"][self.summary["seat"]]["made"]
        return u32(self.view["id"]) + u32(made) + move(content)

    def choose(self, rng: random.Random) -> bytes:
        return lawful_move(self.summary["game"], self.summary["seat"], self.view["board"], rng)


def pair(game: str, *players: Connection) -> list[Connection]:
    """Starts a game between two, and returns them in the order of their seats."""
    for player in players:
        player.ok("play", blob(game))
    for player in players:
        player.expect("start")
        player.expect("view")
    return sorted(players, key=lambda player: int(player.summary["seat"]))


def step(players: list[Connection], rng: random.Random, content: bytes = b"") -> None:
    """One move by whoever may, which is the computer if none of them may."""
    for player in players:
        if player.may_move():
            player.ok("move", player.next_move(content or player.choose(rng)))
            break
    for player in players:
        player.expect("view")


def finish(players: list[Connection], rng: random.Random) -> list[Record]:
    """Plays on to the end, and returns each one's END."""
    while not players[0].view["over"]:
        step(players, rng)
    return [player.expect("end") for player in players]
