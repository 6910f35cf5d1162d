"""An older database is brought up to date whole, or not at all."""

import resource
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path
from typing import Any

from stage import NAVAL, NAVALD, PATIENCE, ROOT, Stage
from terminal import Terminal

SAMPLE = ROOT / "tests/samples/v1/navald"


def rows(folder: Path, sql: str) -> list[Any]:
    with closing(sqlite3.connect(folder / "navald.db")) as database:
        return sorted(database.execute(sql), key=repr)


def copy_sample(folder: Path) -> Path:
    shutil.copytree(SAMPLE, folder)
    return folder


def assert_keeps_every_value(new: Path, old: Path) -> None:
    tables = [name for name, in rows(old, "SELECT name FROM sqlite_schema WHERE type = 'table'")]
    assert len(tables) == 5
    for table in tables:
        columns = rows(old, f"SELECT name FROM pragma_table_info('{table}')")
        query = f"SELECT {', '.join(name for name, in columns)} FROM {table}"
        assert rows(new, query) == rows(old, query)


def test_version_1_keeps_every_value_and_gets_the_tables_of_a_new_database(stage: Stage) -> None:
    old, migrated = copy_sample(stage.root / "old"), copy_sample(stage.root / "state")
    stage.server().stop()
    stage.server(state="fresh").stop()

    assert (rows(old, "PRAGMA user_version"), rows(migrated, "PRAGMA user_version")) == (
        [(1,)], [(2,)])
    assert_keeps_every_value(migrated, old)
    schema = "SELECT name, sql FROM sqlite_schema"
    assert rows(migrated, schema) == rows(stage.root / "fresh", schema)
    assert rows(migrated, "PRAGMA integrity_check") == [("ok",)]
    assert not rows(migrated, "PRAGMA foreign_key_check")


def test_a_migration_that_runs_out_of_space_leaves_version_1(stage: Stage) -> None:
    old, state = copy_sample(stage.root / "old"), copy_sample(stage.root / "state")
    done = subprocess.run(
        [NAVALD, "--listen", "127.0.0.1", "--port", "0", "--state", str(state)],
        env=stage.environment("host"), capture_output=True, text=True, timeout=PATIENCE,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2048, 2048)), check=False)
    assert done.returncode == 1 and "free space" in done.stderr
    assert rows(state, "PRAGMA user_version") == [(1,)]
    assert_keeps_every_value(state, old)


def test_version_2_opens_with_its_tournaments_clocks_and_switches(stage: Stage) -> None:
    """The sample was stopped in the middle of a second tournament, and of a timed game."""
    sample = ROOT / "tests/samples/v2"
    shutil.copytree(sample / "navald", stage.root / "state")
    shutil.copytree(sample / "naval", stage.state("ana"))
    stage.server(state="fresh").stop()
    port = stage.server("--operator", stage.key("ana")).port
    schema = "SELECT name, sql FROM sqlite_schema"
    assert rows(stage.root / "state", schema) == rows(stage.root / "fresh", schema)

    iris = stage.client(port, "iris", home="ana")
    missed = iris.expect("missed")
    assert (missed["result"], missed["clock"]) == ("draw", {"seconds": 45, "increment": 1})
    games = iris.query("history")["games"]
    assert [game["game"] for game in games] == ["classic", "ucno", "ucno", "daily"]
    for game in games:
        iris.ok(f"replay {game['id']}", "next 2000")
        iris.expect("replay", id=game["id"], moves=game["moves"])
    bans = iris.query("bans")
    assert bans["quiet"] and bans["locked"]
    assert [row["name"] for row in bans["players"]] == ["omar", "troll"]
    assert stage.client(port, "omar", "ana").query("history")["games"][-1]["opponent"] == "?"

    iris.ok("leave", "join patio")
    assert iris.query("standings")["state"] == "over"
    standings = stage.run(NAVAL, "export", "standings", f"127.0.0.1:{port}", "--id", "1").stdout
    assert standings.split()[1:] == ["1,iris,2,1,0,0", "2,omar,0,0,0,1"]
    iris.ok("unlock")
    exports = [stage.run(NAVAL, "export", "games", f"127.0.0.1:{port}", "--id", "1", home=home)
               for home in ("ana", "stranger")]
    assert exports[0].stdout.split()[1].endswith(",iris,resigned,2,1")
    assert [len(done.stdout.split()) for done in exports] == [2, 1]


def test_a_profile_with_settings_is_obeyed(stage: Stage) -> None:
    shutil.copytree(ROOT / "tests/samples/v2/naval", stage.state("ana"))
    terminal = Terminal(stage, columns=200)
    terminal.type(f"{NAVAL} connect 127.0.0.1:{stage.server().port}")
    terminal.see("Eres Ána")
    terminal.type("solo ucno")
    terminal.see(r"(?s)\(difícil\).*Carta 1")
