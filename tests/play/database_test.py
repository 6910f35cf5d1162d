"""A database that is busy, full, damaged or gone, and what is done to a state folder."""

import fcntl
import itertools
import os
import shutil
import threading
from pathlib import Path

import pytest

from dialer import Dialer
from outage import full_disk, limit_files
from players import Table
from stage import NAVAL, NAVALD, Client, Stage
from terminal import Terminal
from wire import blob, u8, u32


def first_refusal(client: Client) -> str:
    """A file that has gone is looked for a hundred times a second, and not at every write."""
    while True:
        for line in ("ignore ana", "unignore ana", "ignore bruno", "unignore bruno"):
            client.type(line)
            if (answer := client.answer()).get("code") == "storage":
                return str(answer["message"])


def test_another_programs_lock_is_waited_for_but_not_for_long(stage: Stage) -> None:
    server = stage.server()
    table = Table.meet(stage, server.port, "ucno")
    table.move("swap 1")
    with stage.database() as other:
        other.executescript("BEGIN IMMEDIATE; UPDATE players SET muted = 0")
        release = threading.Timer(0.005, other.commit)
        release.start()
        table.move("swap 1")
        release.join()

        other.execute("BEGIN IMMEDIATE")
        assert "Another program" in table.seats[0].refused("swap 1", "storage")
        assert table.seats[0].query("history")["total"] == 0
        other.rollback()
        table.move("swap 1")
        assert other.execute("SELECT moves FROM games").fetchall() == [(3,)]
    assert "another program is writing" in server.errors() and "saving again" in server.errors()


def test_a_released_client_reads_every_cause_as_storage(stage: Stage, old: Stage) -> None:
    server = stage.server()
    ana = old.client(server.port, "ana")
    stage.client(server.port, "bruno")
    with full_disk(server):
        ana.refused("solo ucno", "storage")
    with stage.database() as other:
        other.execute("BEGIN IMMEDIATE")
        ana.refused("solo ucno", "storage")
    os.rename(stage.root / "state", stage.root / "away")
    stage.callback(os.rename, stage.root / "away", stage.root / "state")
    assert first_refusal(ana)


def test_a_damaged_kept_game_is_set_aside_and_solo_goes_on(stage: Stage) -> None:
    port = stage.server().port
    ana = stage.client(port, "ana")
    for game in ("ucno", "classic"):
        Table.solo(ana, game).move()
        ana.ok("leave")
    ana.ok("solo classic")
    ana.leave()
    stage.alter("UPDATE games SET record = x'0100'")

    ana = stage.client(port, "ana")
    ana.expect("notice", kind="damaged")
    assert Table.solo(ana, "classic").start["id"] == 3
    ana.ok("leave", "solo ucno")
    ana.expect("notice", kind="damaged")
    assert not ana.expect("start")["resumed"] and ana.query("history")["total"] == 0
    ana.ok("leave")
    assert "is damaged" in ana.refused("replay 1", "storage")


@pytest.mark.parametrize("harm", [
    "UPDATE games SET player1 = player0", "UPDATE games SET player1 = NULL",
    "UPDATE games SET level = 2", "UPDATE games SET game = 'naval'", "UPDATE games SET winner = 0",
    "UPDATE games SET moves = 70000", "UPDATE games SET ended = 5", "UPDATE games SET player1 = 9",
])
def test_a_game_whose_row_makes_no_sense_is_not_played(stage: Stage, harm: str) -> None:
    server = stage.server()
    for client in Table.meet(stage, server.port, "ucno").seats:
        client.leave()
    stage.alter(harm)
    ana = stage.client(server.port, "ana")
    assert ana.expect("notice", "start", "missed").get("kind") == "damaged"
    Table.solo(ana, "ucno").move()


def test_replacing_a_kept_game_happens_whole_or_not_at_all(stage: Stage) -> None:
    server = stage.server()
    ana = Dialer(stage, server.port).player("ana")
    ana.ok("solo", blob("ucno"), u8(1), u8(False))
    ana.ok("leave")
    start = (stage.root / "state/navald.db-wal").stat().st_size
    for pages in itertools.count():
        with full_disk(server, start + 1024 * pages):
            answer = ana.ask("solo", blob("ucno"), u8(2), u8(True))
        if answer == "ok":
            break
        assert answer == "storage" and ana.query("history", u32(0), u8(9))["total"] == 0
    assert pages > 2 and ana.query("history", u32(0), u8(9))["total"] == 1


def test_a_stop_on_a_full_disk_says_so_and_leaves_a_database_that_opens(stage: Stage) -> None:
    stage.server().stop()
    server = stage.server()
    ana = stage.client(server.port, "ana")
    for _ in range(30):
        ana.ok("solo ucno", "resign")
    path = stage.root / "state/navald.db"
    limit_files(server, path.stat().st_size)
    server.child.terminate()
    assert server.status() == 1 and f"only in {path}-wal" in server.errors()

    (stage.root / "alone").mkdir()
    shutil.copy(path, stage.root / "alone")
    with stage.database("alone") as alone:
        assert alone.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert stage.client(stage.server().port, "ana").query("history")["total"] == 30


@pytest.mark.parametrize("moved", ["state", "state/navald.db", "state/navald.db-wal"])
def test_nothing_is_played_into_a_file_that_has_been_moved(stage: Stage, moved: str) -> None:
    server = stage.server()
    table = Table.meet(stage, server.port, "ucno")
    os.rename(stage.root / moved, stage.root / "away")
    assert "moved, deleted or replaced" in first_refusal(table.seats[0])
    table.seats[0].refused("swap 1", "storage")
    assert "put it back" in server.errors()
    os.rename(stage.root / "away", stage.root / moved)
    table.move("swap 1")


def test_a_folder_that_is_moved_and_then_stopped_is_whole(stage: Stage) -> None:
    server = stage.server()
    table = Table.meet(stage, server.port, "ucno")
    table.move("swap 1")
    os.rename(stage.root / "state", stage.root / "away")
    server.stop()
    (stage.root / "away/navald.db-wal").unlink(missing_ok=True)
    stage.server(port=server.port, state="away")
    assert Table(*table.seats).views == table.views


@pytest.mark.parametrize("when", ["after a crash", "while it runs"])
def test_a_restored_backup_is_never_mixed_with_the_newer_log(stage: Stage, when: str) -> None:
    server = stage.server()
    table = Table.meet(stage, server.port, "ucno")
    state, backup = stage.root / "state", stage.root / "backup"
    assert stage.run(NAVALD, "--state", str(state), "--backup", str(backup)).returncode == 0
    views = list(table.views)
    for _ in range(3):
        table.move("swap 1")
    if when == "after a crash":
        server.kill()
    shutil.copy(backup / "navald.db", state)
    if when == "while it runs":
        assert "replaced" in first_refusal(table.seats[0])
        server.stop()

    assert "is a backup" in stage.server(port=server.port).errors()
    assert Table(*table.seats).views == views


def hold(stage: Stage, path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    stage.callback(os.close, descriptor)
    fcntl.flock(descriptor, fcntl.LOCK_EX)


@pytest.mark.parametrize("trouble, cause", [
    ("another machine", "another navald"), ("release 1.0", "another navald"),
    ("no locks", "cannot lock"),
])
def test_solo_plays_unsaved_in_a_folder_that_it_cannot_hold(stage: Stage, trouble: str,
                                                            cause: str) -> None:
    stage.launch(home="ana").leave()
    folder = stage.state("ana") / "solo"
    if trouble == "no locks":
        (folder / "lock").unlink()
        (folder / "lock").mkdir()
    else:
        hold(stage, folder / "lock" if trouble == "another machine" else folder)

    ana = stage.launch(home="ana")
    assert not ana.expect("welcome")["saving"]
    Table.solo(ana, "ucno").move()
    assert "not saving" in ana.errors()
    done = stage.run(NAVALD, "--listen", "127.0.0.1", "--port", "0", "--state", str(folder))
    assert done.returncode == 1 and cause in done.stderr


def test_a_person_is_told_what_an_older_copy_has_made_of_their_game(stage: Stage) -> None:
    server = stage.server()
    terminal = Terminal(stage)
    terminal.type(f"{NAVAL} connect 127.0.0.1:{server.port} --name ana --plain")
    terminal.see("You are ana")

    def back_up(folder: str) -> None:
        root = stage.root
        stage.run(NAVALD, "--state", str(root / "state"), "--backup", str(root / folder))

    back_up("before")
    terminal.type("solo classic easy")
    terminal.see("to chance")
    terminal.type("go")
    terminal.see("(?i)your turn")
    back_up("during")
    terminal.type("fire A1")
    terminal.see("(?s)A1.*computer")
    for folder, words in (("during", "earlier point"), ("before", "no longer has you")):
        server.kill()
        server = stage.server(port=server.port, state=folder)
        terminal.see(words)
