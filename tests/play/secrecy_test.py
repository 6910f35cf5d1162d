"""While a game runs, no frame shows a fleet or a hand to anyone but its owner."""

import itertools
import random
from collections import defaultdict
from typing import Any

import pytest

from dialer import Dialer
from players import GAMES
from stage import Stage
from wire import (EMPTY, FIRST_PAGE, HIDDEN, NOBODY, PASS, SALVO, SWAP, Connection, Record, blob,
                  finish, fire, move, pair, place, read_advice, read_board, ship_cells, step, u8,
                  u32)

GAME_ID = 1  # a new server's first
SEATS = {"ana": 0, "bruno": 1, "carla": NOBODY}


def pry(spy: Connection, victim: str) -> None:
    """Asks for all that might tell, whether or not it is allowed just now."""
    for name in ("who", "lobbies", "games", "history"):
        spy.ask(name, FIRST_PAGE)
    spy.ask("stats", blob(victim))
    spy.ask("top", blob(""), u8(50))
    for game_id in (0, GAME_ID):
        assert spy.ask("replay", u32(game_id), u32(1000)) != "ok"
        assert spy.ask("review", u32(game_id)) != "ok"
    spy.ask("hint", move(b""))
    for _ in range(2):
        spy.ask("watch", blob(victim))
    spy.inbox.clear()


def opening(game: str, column: int) -> list[bytes]:
    """Moves with the same public results whichever column, 0 or 1, the ships start in."""
    if game == "ucno":
        return [bytes([SWAP, 0]), bytes([SWAP, 3]), bytes([PASS, 0])]
    fleet = place([(10 * row + column, False) for row in range(5)])
    salvo = fire(*(42, 77, 99)[:SALVO[game]])
    return [fleet, fleet, salvo, salvo]


def seated_in_order(stage: Stage, game: str) -> tuple[Dialer, list[Connection]]:
    """Seats are drawn by lot, so this tries new servers until ana starts."""
    while True:
        dial = Dialer(stage, stage.server(state=stage.new_log().stem).port)
        players = [dial.player("ana"), dial.player("bruno")]
        if pair(game, *players) == players:
            return dial, players


def not_their_own(game: str, seat: int, message: Record) -> Record:
    """Every field of a message, less the time, the centers and the reader's own secret."""
    def timeless(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: timeless(value[key]) for key in value.keys() - {"started", "raw"}}
        return list(map(timeless, value)) if isinstance(value, list) else value

    fields: Record = timeless(message)
    if "board" in fields:
        board = fields["board"] = read_board(game, fields["board"])
        if game == "ucno":
            del board["first_center"]
            for made in board["moves"]:
                del made["center"]
        if seat != NOBODY:
            (board["hands"][seat] if game == "ucno" else board["sides"][seat]["fleet"]).clear()
    return fields


def all_that_each_is_sent(stage: Stage, game: str, column: int) -> dict[str, list[Record]]:
    dial, players = seated_in_order(stage, game)
    people = dict(zip(SEATS, [*players, dial.player("carla")]))
    received: dict[str, list[Record]] = defaultdict(list)
    for content in opening(game, column):
        step([people["ana"], people["bruno"]], random.Random(), content)
        for name, victim in (("ana", "bruno"), ("bruno", "ana"), ("carla", "ana")):
            pry(people[name], victim)
            received[name] += people[name].received
            people[name] = dial.player(name, game_id=GAME_ID)
            assert people[name].summary["seat"] == SEATS[name]
        for person in people.values():
            person.catch_up()
            person.inbox.clear()
    # LOBBY comes on a timer, and has no field that could hold a secret.
    return {name: [not_their_own(game, seat, message)
                   for message in received[name] + people[name].received
                   if message["type"] != "lobby"] for name, seat in SEATS.items()}


@pytest.mark.parametrize("game", GAMES)
def test_what_each_is_sent_does_not_depend_on_the_others_secrets(stage: Stage, game: str) -> None:
    """Two games differ only in their fleets or cards, so a leak in any encoding would show."""
    one, other = (all_that_each_is_sent(stage, game, column) for column in (0, 1))
    for name in SEATS:
        assert one[name] == other[name]
        assert sum(message["type"] == "view" for message in one[name]) >= 6


def assert_saw_no_secret(game: str, seat: int, spy: Connection) -> None:
    views = [each for each in spy.received if "board" in each and not each["over"]]
    assert views
    for view, owner in itertools.product(views, {0, 1} - {seat}):
        board = read_board(game, view["board"])
        if game == "ucno":
            assert set(board["hands"][owner]) <= {HIDDEN, EMPTY}
        else:
            assert board["sides"][owner]["fleet"] == []


@pytest.mark.parametrize("game", GAMES)
def test_no_view_shows_a_secret_until_the_last(stage: Stage, game: str) -> None:
    dial = Dialer(stage, stage.server().port)
    people = pair(game, dial.player("ana"), dial.player("bruno")) + [dial.player("carla")]
    people[NOBODY].ok("watch", blob("bruno"))
    finish(people[:NOBODY], random.Random(1))
    people[NOBODY].expect("end")
    for seat, person in enumerate(people):
        assert_saw_no_secret(game, seat, person)
        assert [each["over"] for each in person.received if "over" in each].count(True) == 1


@pytest.mark.parametrize("game", GAMES)
def test_a_game_that_is_set_aside_keeps_the_computers_secret(stage: Stage, game: str) -> None:
    dial = Dialer(stage, stage.server().port)
    ana, twin = dial.player("ana"), dial.player("twin")  # of one key
    ana.ok("solo", blob(game), u8(2), u8(False))
    ana.expect("view")
    for content in (opening(game, 0)[0], b""):
        step([ana], random.Random(), content)
    pry(twin, "ana")
    ana.ok("leave")
    pry(ana, "ana")
    again = dial.player("ana", game_id=GAME_ID, resume=False)
    pry(again, "twin")
    again.ok("solo", blob(game), u8(0), u8(False))
    pry(twin, "ana")
    for seat, spy in ((0, ana), (0, again), (NOBODY, twin)):
        assert_saw_no_secret(game, seat, spy)


def test_a_hint_knows_no_more_than_the_player(stage: Stage) -> None:
    ana = Dialer(stage, stage.server().port).player("ana")
    ana.ok("solo", blob("classic"), u8(1), u8(False))
    ana.expect("view")
    for _ in range(2):
        step([ana], random.Random(1))
    chances = read_advice("classic", ana.query("hint", move(b""))["advice"])["chances"]
    ana.ok("resign", u32(GAME_ID))
    fleet = read_board("classic", ana.view["board"])["sides"][1]["fleet"]
    ships = set[int]().union(*ship_cells("classic", fleet))
    assert len(ships) == 17
    assert min(chances[cell] for cell in ships) < max(
        chances[cell] for cell in range(100) if cell not in ships)
    assert max(chances) < 50
