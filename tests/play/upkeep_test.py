"""Looking after a server: status, exports, backups, and the operator's switches."""

import csv
import io
import json
import os
import signal
import subprocess
from datetime import datetime, timezone

import pytest

from outage import full_disk
from line import Line
from players import Table
from stage import NAVAL, NAVALD, PATIENCE, Client, Event, Server, Stage, until
from terminal import Terminal


def hosted(stage: Stage, *options: str) -> tuple[Server, Client]:
    server = stage.server("--operator", stage.key("profe"), *options)
    return server, stage.client(server.port, "profe")


def ask(stage: Stage, server: Server, *words: str, home: str = "profe",
        **environment: str) -> subprocess.CompletedProcess[str]:
    return stage.run(NAVAL, *words, "--port", str(server.port), home=home, **environment)


def export(stage: Stage, server: Server, *words: str, home: str = "profe",
           separator: str = ",") -> list[dict[str, str]]:
    done = ask(stage, server, "export", *words, "--separator", separator, home=home)
    assert done.returncode == 0 and done.stdout.startswith("\ufeff"), done.stderr
    return list(csv.DictReader(io.StringIO(done.stdout[1:], newline=""), delimiter=separator))


def test_status_counts_disturbs_nobody_and_fails_when_nothing_is_saved(stage: Stage) -> None:
    server, profe = hosted(stage)
    Table.solo(stage.client(server.port, "ana"), "ucno")
    while not any(player["game"] for player in profe.expect("lobby")["players"]):
        pass
    status: Event = stage.launch("status", "--port", str(server.port), home="nobody").read()
    assert status["version"] in stage.run(NAVALD, "--version").stdout
    assert (status["players"], status["games"], status["saving"]) == (2, 1, True)
    assert 0 <= status["uptime"] < PATIENCE and not profe.heard("lobby")
    assert "Hay 2 personas conectadas" in ask(stage, server, "estado", "--lang", "es").stdout

    with full_disk(server):
        assert "disk is full" in profe.refused("solo ucno", "storage")
        done = ask(stage, server, "status")
        assert done.returncode == 1 and "its disk is full" in done.stdout
    assert ask(stage, server, "status").returncode == 0

    server.stop()
    done = ask(stage, server, "status", "--json")
    assert done.returncode == 1 and json.loads(done.stdout)["code"] == "unreachable"


def test_they_need_the_password_which_a_hangup_reads_again(stage: Stage) -> None:
    server, _ = hosted(stage, *stage.password("uno\n"))
    for words in (["status"], ["export", "games"]):
        done = ask(stage, server, *words, home="ana")
        assert (done.returncode, done.stdout) == (1, "") and "NAVAL_PASSWORD" in done.stderr
        assert ask(stage, server, *words, home="ana", NAVAL_PASSWORD="uno").returncode == 0

    for written, logged in (("dos\n", "has been read again"), ("\n", "stays as it was")):
        stage.password(written)
        server.child.send_signal(signal.SIGHUP)
        until(lambda: logged in server.errors())
        assert ask(stage, server, "status", home="ana", NAVAL_PASSWORD="dos").returncode == 0

    terminal = Terminal(stage)
    terminal.type(f"{NAVAL} status --port {server.port}")
    terminal.see("needs a password")
    terminal.type("dos")
    assert "dos" not in terminal.see("It is saving").split("needs a password")[1]
    assert stage.knock(server.port, "ana", NAVAL_PASSWORD="uno") == "wrong_password"


@pytest.mark.parametrize("separator", ",;")
def test_games_are_exported_as_text_and_only_to_whom_they_concern(stage: Stage,
                                                                  separator: str) -> None:
    server, _ = hosted(stage)
    names = ["=1+1", 'Ñandú; "a, b"', "007"]
    one, other, third = (stage.client(server.port, name, home=f"home{i}")
                         for i, name in enumerate(names))
    table = Table.pair("ucno", one, other)
    table.move("swap 1")
    table.resign(table.seats.index(other))
    third.ok("solo classic", "resign", "solo ucno")

    first, second = export(stage, server, "games", separator=separator)
    assert ",".join(first) == "id,game,started,ended,first,second,winner,reason,moves,tournament"
    for column in ("started", "ended"):
        age = datetime.now(timezone.utc) - datetime.fromisoformat(first.pop(column))
        assert 0 <= age.total_seconds() < PATIENCE
    seats = ["'=1+1" if client is one else names[1] for client in table.seats]
    assert list(first.values()) == ["1", "ucno", *seats, "'=1+1", "resigned", "1", ""]
    assert (second["first"], second["winner"]) == ("'007", "computer")
    assert f"{names[0]} " in server.errors().split("game 1 ends")[1]

    assert [[row["id"] for row in export(stage, server, "games", home=home)]
            for home in ("home1", "home2", "nobody")] == [["1"], ["2"], []]
    row = stage.launch("export", "games", "--port", str(server.port), home="home0").read()
    assert (row["event"], row["winner"], row["tournament"]) == ("export", "=1+1", None)


def test_long_lists_have_pages_and_long_exports_are_whole(stage: Stage) -> None:
    server, profe = hosted(stage)
    profe.ok("solo ucno", "resign")
    stage.alter("""
        CREATE TEMP TABLE n AS WITH n (i) AS (VALUES (2) UNION SELECT i + 1 FROM n WHERE i < 1100)
            SELECT i FROM n;
        INSERT INTO players (id, folded, name, muted) SELECT i, 'p' || i, 'p' || i, i < 60 FROM n;
        INSERT INTO standings (player, game, level, practice, wins, losses, draws, rating,
            deviation, volatility) SELECT i, 'ucno', 0, 0, 1, 0, 0, 2000 - i, 99, 0.06 FROM n
            WHERE i < 60;
        INSERT INTO games (game, level, player0, score0, score1, practice, started, ended, ending,
            winner, record) SELECT game, level, i, 0, 0, 0, started, ended, ending, winner, record
            FROM games, n;
        INSERT INTO tournaments VALUES (1, 'main', 'ucno', 60, 3, 0, 1, 2),
            (2, 'other', 'ucno', 60, 3, 0, 3, 4);
        INSERT INTO entrants SELECT 2, i, 0, 0 FROM n UNION SELECT 1, 1, 0, 0""")

    assert [int(row["id"]) for row in export(stage, server, "games")] == list(range(1, 1101))
    assert len({row["name"] for row in export(stage, server, "standings")}) == 1099
    assert export(stage, server, "clasificación", "--id", "1") == [
        {"rank": "1", "name": "profe", "points": "0", "wins": "0", "draws": "0", "losses": "0"}]
    done = ask(stage, server, "export", "standings", "--id", "3")
    assert (done.returncode, done.stdout) == (1, "") and "no tournament" in done.stderr

    for command, rows in (("top ucno", "standings"), ("bans", "players")):
        pages = [profe.query(f"{command} {page}") for page in (1, 2)]
        assert [(page["total"], len(page[rows])) for page in pages] == [(58, 50), (58, 8)]
        assert len({row["name"] for page in pages for row in page[rows]}) == 58
    said = stage.run(NAVAL, "connect", f"127.0.0.1:{server.port}", "--plain", "--name", "ana",
                     typed="top\ntop ucno\ntop ucno 2\n").stdout
    assert all(words in said for words in ("top GAME", "top ucno 2", "58 in all", "58. p59"))


def test_only_the_table_is_utf_8_in_a_latin_1_locale(stage: Stage) -> None:
    port = stage.server(*stage.password("año")).port
    right, wrong = (subprocess.run(
        [NAVAL, "export", "games", f"127.0.0.1:{port}"], capture_output=True, timeout=PATIENCE,
        stdin=subprocess.DEVNULL, check=False,
        env=stage.environment("ana", LANG="es_ES.ISO-8859-1", NAVAL_PASSWORD=os.fsdecode(password)))
        for password in (b"a\xf1o", b"ano"))
    assert right.stdout.startswith("\ufeffid,".encode()), right.stderr
    assert b"Contrase\xf1a" in wrong.stderr

    asked = Line(stage, "status", f"127.0.0.1:{port}", LANG="es_ES.ISO-8859-1")
    asked.see(b"contrase\xf1a")
    asked.send(b"a\xf1o\r")
    asked.see("navald")
    assert b"a\xf1o" not in asked.written


@pytest.mark.parametrize("words, told", [
    ("export", "export games"), ("export everything", "export standings"),
    ("status --id 1", "--id is an option of"), ("export games --id 0", "number from 1 to"),
    ("export games --separator ab", "semicolon"),
])
def test_a_wrong_export_is_a_wrong_command_line(stage: Stage, words: str, told: str) -> None:
    done = stage.run(NAVAL, *words.split(), "--port", "0")
    assert done.returncode == 2 and told in done.stderr


def test_quiet_and_lock_are_the_operators_and_last_over_a_restart(stage: Stage) -> None:
    server, profe = hosted(stage)
    ana = stage.client(server.port, "ana")
    for line in ("bans", "quiet on", "lock", "unlock", "erase profe"):
        ana.refused(line, "not_operator")
    profe.refused("quiet", "usage")
    profe.ok("silencio sí", "cerrar", "mute ana", "unmute ana")
    ana.expect("notice", kind="quiet")
    ana.leave()
    profe.leave()
    server.stop()

    server, profe = hosted(stage)
    assert profe.query("bans").items() >= {"quiet": True, "locked": True, "players": []}.items()
    assert stage.knock(server.port, "bruno") == "locked"
    ana = stage.client(server.port, "Ana María", home="ana")
    ana.refused("say hola", "quiet")
    profe.ok("say a jugar", "quiet off", "unlock")
    assert ana.expect("chat")["text"] == "a jugar" and ana.expect("notice", kind="unquiet")
    ana.ok("say hola")
    stage.client(server.port, "bruno").leave()
    profe.ok("ban bruno")
    assert profe.query("bans")["players"] == [{"name": "bruno", "banned": True, "muted": False}]


def test_erasing_leaves_an_unnamed_opponent_and_no_trace_of_the_name(stage: Stage) -> None:
    server, profe = hosted(stage)
    ana, gone = stage.client(server.port, "ana"), stage.client(server.port, "Wenceslao", "gone")
    gone.ok("solo classic", "resign", "solo naval", "leave")
    gone.heard("start")
    gone.inbox.clear()
    Table.pair("ucno", ana, gone).finish()
    Table.pair("ucno", ana, gone)
    profe.ok("erase wenceslao")
    assert gone.expect("bye")["code"] == "erased" and ana.expect("end")["result"] == "win"

    assert [game["opponent"] for game in ana.query("history")["games"]] == ["?", "?"]
    assert [row["name"] for row in ana.query("top")["standings"]] == ["ana"]
    assert len(export(stage, server, "games")) == 2 and ana.query("replay 3")
    profe.refused("stats Wenceslao", "no_such_player")
    server.stop()
    stored = b"".join(path.read_bytes() for path in (stage.root / "state").iterdir())
    assert b"enceslao" not in stored and stage.key("gone").encode() not in stored
    assert stage.client(stage.server().port, "Wenceslao").query("history")["total"] == 0


def test_the_rankings_count_whoever_joins_or_leaves_them(stage: Stage) -> None:
    server, profe = hosted(stage)
    ana, bruno, carla = (stage.client(server.port, name) for name in ("ana", "bruno", "carla"))
    for other, total in (bruno, 2), (bruno, 2), (carla, 3):
        Table.pair("ucno", ana, other).finish()
        assert ana.query("top ucno")["total"] == total
    profe.ok("erase bruno")
    assert ana.query("top ucno")["total"] == 2


def test_a_backup_is_private_whole_and_repeatable_and_a_new_term_keeps_the_key(
        stage: Stage) -> None:
    server, profe = hosted(stage)
    state, backup = stage.root / "state", stage.root / "copies/autumn"

    def back_up(source: os.PathLike[str], to: os.PathLike[str]) -> str:
        done = stage.run(NAVALD, "--state", str(source), "--backup", str(to))
        assert done.returncode == bool(done.stderr)
        return done.stderr

    for _ in range(2):
        profe.ok("solo ucno", "resign")
        assert not back_up(state, backup)
    profe.leave()
    server.stop()
    assert not back_up(state, backup)
    assert {path.name: path.stat().st_mode & 0o777 for path in (backup, *backup.iterdir())} == {
        "autumn": 0o700, "key.pem": 0o600, "navald.db": 0o600}

    stage.server(state="other").stop()
    assert "another key" in back_up(stage.root / "other", backup)
    assert "itself" in back_up(state, state) and "--state" in back_up(state / "nothing", backup)
    (state / "navald.db").write_bytes(b"damaged" * 999)
    assert "is damaged" in back_up(state, backup)

    for path in state.glob("navald.db*"):
        path.unlink()
    for folder, games in (("state", 0), ("copies/autumn", 2)):
        again = stage.server(state=folder)
        assert again.fingerprint == server.fingerprint
        assert stage.client(again.port, "profe").query("history")["total"] == games
    assert "another navald" in back_up(state, backup)


def test_a_person_is_asked_before_erasing(stage: Stage) -> None:
    server = stage.server("--operator", stage.key("profe"))
    bruno = stage.client(server.port, "bruno")
    terminal = Terminal(stage, home="profe")
    terminal.type(f"{NAVAL} connect 127.0.0.1:{server.port} --name profe --lang es")
    terminal.see("bruno")
    terminal.type("eliminar bruno")
    terminal.see("¿Eliminar para siempre a bruno")
    bruno.query("who")
    terminal.type("sí")
    terminal.see("Eliminaste a bruno")
    assert bruno.expect("bye")["code"] == "erased"
