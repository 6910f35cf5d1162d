"""Moves that reach the server together share a transaction, and each still has its own answer."""

import random
import sqlite3
from contextlib import closing

from dialer import Dialer
from outage import full_disk, suspension
from stage import Server, Stage
from wire import Connection, pair, request, u32

MORE_THAN_SHARE_ONE = 35
RNG = random.Random(1)


def seat(stage: Stage, game: str, count: int) -> tuple[Server, list[list[Connection]]]:
    server = stage.server("--max-per-address", "0")
    dial = Dialer(stage, server.port)
    return server, [pair(game, *(dial.player(f"{name} {chr(0x4E00 + i)}", key=f"key{i // 4}")
                                 for name in ("ana", "bruno"))) for i in range(count)]


def a_move(player: Connection) -> bytes:
    return request("move", player.next_move(player.choose(RNG)))


def send_together(server: Server, frames: dict[Connection, bytes]) -> list[str]:
    with suspension(server):
        for player, frame in frames.items():
            player.send(frame)
    return [player.answer() for player in frames]


def stored_moves(stage: Stage) -> list[int]:
    with closing(sqlite3.connect(stage.root / "state/navald.db")) as database:
        return [moves for moves, in database.execute("SELECT moves FROM games ORDER BY id")]


def test_all_that_were_answered_outlive_a_kill(stage: Stage) -> None:
    server, tables = seat(stage, "naval", MORE_THAN_SHARE_ONE)
    everyone = [player for table in tables for player in table]
    assert set(send_together(server, {player: a_move(player) for player in everyone})) == {"ok"}
    for player in everyone:
        player.expect("view")
        assert [each["made"] for each in player.expect("view")["seats"]] == [1, 1]
    assert set(send_together(server, {first: a_move(first) for first, _ in tables})) == {"ok"}
    server.kill()
    assert stored_moves(stage) == [3] * MORE_THAN_SHARE_ONE


def test_a_move_that_is_refused_takes_no_other_with_it(stage: Stage) -> None:
    server, (lawful, early, resigned, damaged, also_lawful) = seat(stage, "ucno", 5)
    with closing(sqlite3.connect(stage.root / "state/navald.db")) as database:
        database.execute(f"CREATE TRIGGER damage BEFORE UPDATE ON games"
                         f" WHEN old.id = {damaged[0].view['id']} BEGIN"
                         f" SELECT raise(ABORT, 'damage'); END")
    answers = send_together(server, {
        lawful[0]: a_move(lawful[0]),
        early[1]: a_move(early[1]),
        resigned[1]: request("resign", u32(resigned[1].view["id"])),
        resigned[0]: a_move(resigned[0]),
        damaged[0]: a_move(damaged[0]),
        also_lawful[0]: a_move(also_lawful[0])})
    assert answers == ["ok", "not_your_turn", "ok", "no_game", "storage", "ok"]
    assert stored_moves(stage) == [1, 0, 0, 0, 1]


def test_on_a_full_disk_none_is_made_and_all_can_be_sent_again(stage: Stage) -> None:
    server, tables = seat(stage, "ucno", 3)
    moves = {first: a_move(first) for first, _ in tables}
    with full_disk(server):
        assert send_together(server, moves) == ["storage"] * 3
    assert not any(message["type"] == "view" for first in moves for message in first.inbox)
    assert send_together(server, moves) == ["ok"] * 3
    assert stored_moves(stage) == [1] * 3
