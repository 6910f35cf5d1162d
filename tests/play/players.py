"""Simple players, for tests that need a game played."""

import random

from stage import Client, Event, Stage

GAMES = ("naval", "classic", "ucno")
CELLS = [f"{column}{row}" for row in range(1, 11) for column in "ABCDEFGHIJ"]


def matches(card: Event | None, center: Event) -> bool:
    return bool(card and (card["color"] == center["color"] or card["number"] == center["number"]))


def choose(game: str, view: Event, rng: random.Random) -> str:
    """A lawful move."""
    if game == "ucno":
        held = [slot for slot, card in enumerate(view["hand"], 1) if card]
        playable = [slot for slot in held if matches(view["hand"][slot - 1], view["center"])]
        return f"play {playable[0]}" if playable else f"swap {rng.choice(held)}"
    if view["phase"] == "placing":
        return "go"
    fired = {shot["cell"] for shot in view["shots"]}
    free = [cell for cell in CELLS if cell not in fired]
    return "fire " + " ".join(rng.sample(free, min(3 if game == "naval" else 1, len(free))))


class Table:
    """One game, with its people in the order of their seats and the latest view of each."""

    def __init__(self, *clients: Client):
        """For clients whose game has begun, and whose `start` is still to be read."""
        starts = {client: client.expect("start") for client in clients}
        self.seats = sorted(clients, key=lambda client: int(starts[client]["seat"]))
        self.start = starts[self.seats[0]]
        self.views = [client.expect("view") for client in self.seats]
        self.rng = random.Random(1)

    @classmethod
    def pair(cls, game: str, one: Client, other: Client) -> "Table":
        one.ok(f"play {game}")
        other.ok(f"play {game}")
        return cls(one, other)

    @classmethod
    def meet(cls, stage: Stage, port: int, game: str) -> "Table":
        """ana and bruno connect, and are paired."""
        return cls.pair(game, stage.client(port, "ana"), stage.client(port, "bruno"))

    @classmethod
    def solo(cls, client: Client, game: str, level: str = "") -> "Table":
        client.ok(f"solo {game} {level}")
        return cls(client)

    def move(self, line: str = "") -> Event | None:
        """One move by whoever may, and any reply of the computer's. Returns seat 0's `end`."""
        seat = next(seat for seat, view in enumerate(self.views) if view["your_turn"])
        self.seats[seat].ok(line or choose(self.start["game"], self.views[seat], self.rng))
        self.views = [client.expect("view") for client in self.seats]
        while not any(view["your_turn"] for view in self.views):
            event = self.seats[0].expect("view", "end")
            if event["event"] == "end":
                return event
            self.views[0] = event
        return None

    def finish(self) -> list[Event]:
        """Plays on to the end, and returns each seat's `end`."""
        while not (end := self.move()):
            pass
        return [end, *(client.expect("end") for client in self.seats[1:])]

    def resign(self, seat: int) -> list[Event]:
        self.seats[seat].ok("resign")
        return [client.expect("end") for client in self.seats]


def blunder(client: Client, game: str) -> Event:
    """The review of a game that has three mistakes."""
    while True:
        table = Table.solo(client, game, "easy")
        if game != "ucno":
            table.move("go")
        if not any(table.move("swap 1" if game == "ucno" else "") for _ in range(12)):
            table.resign(0)
        review = client.query("review")
        if len(review["mistakes"]) == 3:
            return review
