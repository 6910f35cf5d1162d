"""Matches between bots, and the bots of the manual."""

import json
import os
import re
import signal
import subprocess
import sys
from collections import Counter, deque
from pathlib import Path

import pytest

from manual import EVENT_PAGES
from players import GAMES
from stage import NAVAL, PATIENCE, ROOT, Event, Stage, note_fields
from terminal import Terminal


def match(stage: Stage, *arguments: str, cores: tuple[str, ...] = ()) -> Event:
    done = stage.run(*cores, NAVAL, "match", *arguments, "--json")
    assert (done.returncode, done.stderr) == (0, "")
    report: Event = json.loads(done.stdout, object_hook=note_fields)
    return report


def row_of(report: Event, player: str) -> Event:
    return dict(next(row for row in report["rows"] if row["player"] == player))


def examples(name: str) -> list[str]:
    text = (ROOT / "man" / name).read_text()
    return re.findall(r"^(#!/usr/bin/env python3\n.*?)^\.(?:Ed|fi)", text, re.M | re.S)


def manuals_bot(stage: Stage, game: str) -> str:
    path = stage.root / "bot.py"
    path.write_text(examples(EVENT_PAGES[0])[game == "ucno"])
    path.chmod(0o700)
    return f"{sys.executable} -S {path}"


def logged(folder: Path, game: int) -> list[Event]:
    return [json.loads(line) for line in (folder / f"{game}.jsonl").read_text().splitlines()]


def is_alive(pid: str) -> bool:
    return Path(f"/proc/{pid}").exists()


def test_both_manuals_have_the_same_bots() -> None:
    english, spanish = ([re.sub(r" *# .*", "", bot) for bot in examples(name)]
                        for name in EVENT_PAGES)
    assert len(english) == 2 and english == spanish


@pytest.mark.parametrize("game", GAMES)
def test_the_manuals_bot_beats_easy_without_a_fault(stage: Stage, game: str) -> None:
    bot = manuals_bot(stage, game)
    report = match(stage, game, "easy", bot, "--games", "20", "--seed", "1", "--move-ms", "60000")
    best, worst = report["rows"]
    assert (best["player"], best["faults"], worst["player"]) == (bot, 0, "easy")
    assert best["score"] == 100 - worst["score"] == 5 * best["wins"] + 2.5 * best["draws"] > 50
    assert best["wins"] + best["draws"] + best["losses"] == report["played"] == 20
    assert not stage.state("ana").exists()


@pytest.mark.parametrize("game", GAMES)
def test_the_manuals_bot_plays_over_a_connection_too(stage: Stage, game: str) -> None:
    port = stage.server().port
    clients = [stage.client(port, name) for name in ("ana", "bruno")]
    for client in clients:
        client.ok(f"play {game}")
    records = [stage.root / f"{seat}.jsonl" for seat in range(2)]
    # The second view is sure to come, since Ana's bot starts after Bruno has placed.
    if game != "ucno":
        clients[1].inbox = deque(each for each in clients[1].inbox if each["event"] != "view")
        clients[1].ok("go")
    bots = []
    for client, record in zip(clients, records):
        heard = "".join(f"{json.dumps(event)}\n" for event in client.inbox).encode() + client.unread
        record.write_bytes(heard)
        script = (f'{{ cat {record}; sed -u "/\\"end\\"/q"; }} | tee {record}.all | '
                  f'{manuals_bot(stage, game)}')
        bots.append(subprocess.Popen(script, shell=True, stdin=client.output, stdout=client.input))
    assert [bot.wait(PATIENCE) for bot in bots] == [0, 0]
    for record in records:
        events = [json.loads(line) for line in Path(f"{record}.all").read_text().splitlines()]
        assert events[-1]["reason"] in ("sunk", "emptied")
        assert "error" not in [event["event"] for event in events]


def test_a_seed_gives_the_same_games_on_any_number_of_cores(stage: Stage) -> None:
    def play(name: str, seed: str, *cores: str) -> tuple[Event, list[list[Event]]]:
        report = match(stage, "ucno", "easy", "normal", manuals_bot(stage, "ucno"), "--games", "24",
                       "--seed", seed, "--move-ms", "60000", "--log", str(stage.root / name),
                       cores=cores)
        return report, [logged(stage.root / name, game) for game in range(1, 3 * 24 + 1)]

    report, games = play("all", "7")
    assert (report, games) == play("one", "7", "taskset", "-c", str(min(os.sched_getaffinity(0))))
    assert games != play("other", "8")[1]
    assert [row["wins"] + row["draws"] + row["losses"] for row in report["rows"]] == [48] * 3
    openings = Counter((*game[0]["players"], json.dumps([game[2]["hand"], game[2]["center"]]))
                       for game in games)
    assert len(openings) == 72 and len({deal for *_, deal in openings}) == 12
    assert all((second, first, deal) in openings for first, second, deal in openings)


def test_a_bot_is_sent_what_it_needs_and_starts_afresh_for_each_batch(stage: Stage) -> None:
    bot = (f"tee {stage.root}/heard.$$ | while read -r line; do case $line in "
           "*'\"placing\"'*) printf 'random\\r\\n\\nREADY\\n';; "
           "*'\"your_turn\":true'*) echo thinking >&2; echo resign; esac; done")

    def play() -> list[list[Event]]:
        report = match(stage, "classic", bot, "easy", "--games", "41", "--seed", "3",
                       "--move-ms", "60000", "--log", str(stage.root / "log"))
        assert (report["rows"][1]["losses"], report["rows"][1]["faults"]) == (41, 0)
        return [logged(stage.root / "log", game) for game in range(1, 42)]

    games = play()
    heard = [list(map(json.loads, path.read_text().splitlines()))
             for path in stage.root.glob("heard.*")]
    one_game = ["start", "view", "draft", "ok", "ok", "view", "ok", "view", "end"]
    assert sorted([event["event"] for event in batch] for batch in heard) == [
        one_game, one_game * 20, one_game * 20]
    assert all(event["your_turn"] != (event["phase"] == "over")
               for batch in heard for event in batch if event["event"] == "view")
    assert [event["text"] for event in games[0] if "from" in event] == ["random", "READY", "resign"]
    assert (stage.root / "log/1.seat0.stderr").read_text() == "thinking\n"
    assert play() == games


@pytest.mark.parametrize("bot, kind, words", [
    ("echo oops >&2; exit 3", "crash", "It exited with status 3. oops"),
    ("kill -9 $$", "crash", "It was killed by signal 9."),
    ("sleep 600 & exit 0", "crash", "It exited with status 0."),
    ("printf hint", "hint", '"hint": That command cannot be used in a match.'),
    ("echo quit", "refused", '"quit": That command cannot be used in a match.'),
    ("printf 'go\\nA1\\nA1\\n'", "refused", '"A1": .*already'),
    ("printf '\\033[2J\\377'", "refused", r'"\?\[2J\?": '),
    ("tr -d '\\n' </dev/zero", "refused", '"": '),
    ("yes ''", "timeout", "It wrote 1000 lines, and no move."),
    ("printf '%s\\n' go $(yes board | head -999); sleep 600", "timeout", ".* not read its input"),
    ("echo go; yes >&2", "timeout", r"No move in 50 ms. Does it flush its output\?"),
    ("trap '' TERM HUP PIPE; echo go; sleep 600", "timeout", "No move in 50 ms."),
])
def test_a_fault_loses_its_game_and_is_named(stage: Stage, bot: str, kind: str, words: str) -> None:
    hurried = "No move" in words or "input" in words
    report = match(stage, "classic", bot, "easy", "--games", "2", "--log", str(stage.root / "log"),
                   "--move-ms", "50" if hurried else "60000")
    row = row_of(report, bot)
    assert (row["score"], row["losses"], row["faults"], row["shots"]) == (0, 2, 2, None)
    [fault] = row["fault_kinds"]
    assert (fault["kind"], fault["count"], fault["first"]) == (kind, 2, 1)
    assert re.match(words, fault["message"]), fault
    assert all(path.stat().st_size <= 65536 for path in stage.root.glob("log/*.stderr"))


def test_a_bot_has_longer_for_its_first_move(stage: Stage) -> None:
    report = match(stage, "ucno", "sleep 0.2; echo resign", "easy", "--games", "1",
                   "--move-ms", "1")
    assert (report["rows"][1]["losses"], report["rows"][1]["faults"]) == (1, 0)


def test_no_process_is_left_behind(stage: Stage) -> None:
    pids = stage.root / "pids"
    bot = (f"sleep 600 & echo $$ $! >>{pids}; setsid sh -c 'sleep 600 & echo $! >>{pids}'; "
           "echo resign; echo resign; exec sleep 600")
    match(stage, "ucno", bot, "easy", "--games", "2", "--move-ms", "50")
    assert [is_alive(pid) for pid in pids.read_text().split()] == [False] * 3


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_a_signal_stops_the_bots_and_ctrl_c_prints_what_there_is(stage: Stage, number: int) -> None:
    os.mkfifo(fifo := stage.root / "stuck")
    bot = ("echo resign; echo resign; echo resign; sed -n '/\"id\":4/q'; "
           f"exec >{fifo}; echo $$; exec sleep 600")
    running = stage.launch("match", "ucno", bot, "easy", "--games", "10", "--move-ms", "600000",
                           home="ana")
    with fifo.open() as stuck:
        assert is_alive(stuck.readline().strip())
        running.child.send_signal(number)
        assert stuck.read() == ""
    if number == signal.SIGINT:
        report = running.expect("match")
        assert (report["played"], report["total"], report["rows"][0]["wins"]) == (3, 10, 3)
    assert running.status() == -number


@pytest.mark.parametrize("bot", ["no-such-bot", "/dev/null"])
def test_a_command_that_cannot_start_is_told_at_once(stage: Stage, bot: str) -> None:
    running = stage.launch("match", "classic", "sleep 600", bot, "--move-ms", "600000",
                           home="ana")
    assert running.expect("bye")["code"] == "cannot_start" and running.status() == 1
    assert running.errors().startswith(f'naval: Cannot start "{bot}": ')


@pytest.mark.parametrize("line, status, words", [
    ("match classic easy", 2, "from 2 to 50 players"), ("match chess easy hard", 2, "no game"),
    ("match daily easy hard", 2, "no game"), ("match ucno" + " easy" * 51, 2, "from 2 to 50"),
    ("match ucno easy easy --games 0", 2, "from 1 to"), ("key --seed 0", 2, "option of"),
    ("match ucno easy easy --log /dev/null/x", 1, "Cannot write the log in /dev/null/x"),
])
def test_a_wrong_command_line_says_why(stage: Stage, line: str, status: int, words: str) -> None:
    done = stage.run(NAVAL, *line.split())
    assert done.returncode == status and words in done.stderr and not done.stdout


def test_a_line_of_wide_spaces_is_blank_and_gets_no_answer(stage: Stage) -> None:
    match(stage, "ucno", "printf '\u00a0\u3000\\nresign\\n'", "easy", "--games", "1", "--log",
          str(stage.root))
    assert [event["text"] for event in logged(stage.root, 1) if "from" in event] == ["resign"]


def test_paths_keep_their_bytes_in_a_latin_1_locale(stage: Stage) -> None:
    bot, log = (stage.root / os.fsdecode(name) for name in (b"ni\xf1o", b"a\xf1o"))
    bot.write_text("echo resign")
    done = stage.run(NAVAL, "match", "ucno", f"sh {bot}", os.fsdecode(b"f\xe1cil"), "--games", "1",
                     "--log", str(log), "--json", LANG="es_ES.ISO-8859-1")
    assert [(row["player"], row["faults"]) for row in json.loads(done.stdout)["rows"]] == [
        ("fácil", 0), (f"sh {stage.root}/niño", 0)]
    assert (log / "1.jsonl").exists()


def test_the_table_in_columns_and_by_ear(stage: Stage) -> None:
    argv = [NAVAL, "match", "classic", "echo hint", "normal", "easy", "--games", "2", "--seed", "1"]
    assert re.fullmatch(r"""classic, 6 games, --seed 1:
  normal     100\.0% ± 0\.0   won 4, lost 0  \d\d\.\d shots a win
  easy        50\.0% ± 25\.0  won 2, lost 2
  echo hint    0\.0% ± 0\.0   won 0, lost 4 +4 faults
echo hint asked for a hint in 4 games, first in number 1:
  "hint": That command cannot be used in a match\.
""", stage.run(*argv).stdout)
    assert "\neasy: 50,0%, con un error de 25,0, ganó 2, perdió 2.\n" in stage.run(
        *argv, "--plain", "--lang", "es").stdout


def test_a_terminal_shows_progress_until_ctrl_c(stage: Stage) -> None:
    terminal = Terminal(stage)
    terminal.type("naval match ucno easy 'echo resign; exec sleep 600' --games 9 --move-ms 600000")
    terminal.see("^1 of 9 games played")
    terminal.keys("C-c")
    screen = terminal.see(r"^ucno, stopped after 1 of 9 games, --seed \d+:\n  easy +100\.0%")
    assert "games played" not in screen
