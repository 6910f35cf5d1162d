"""naval guest: by itself, and as the forced command of a real sshd of the test's own."""

import csv
import getpass
import os
import re
import shlex
import shutil
import signal
import socket
import time
from pathlib import Path

import pytest

from players import Table
from speaker import Speaker
from stage import NAVAL, ROOT, Client, Program, Stage
from terminal import Terminal

SSHD = "/usr/sbin/sshd"


class Sshd:
    """The shipped block, for whoever runs the tests, who logs in with a key."""

    def __init__(self, stage: Stage, port: int):
        if not os.path.exists(SSHD) or not shutil.which("ssh"):
            pytest.skip("OpenSSH is not installed")
        self.stage, root = stage, stage.root
        for key in ("host-key", "visitor-key"):
            stage.run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", str(root / key))
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]

        settings = [f"{name}={value}" for name, value in stage.environment("account").items()
                    if name != "LANG"]
        block = (ROOT / "server/naval-guests.conf").read_text()
        block = block.replace("User naval", f"User {getpass.getuser()}").replace(
            "@BINDIR@/naval guest",
            shlex.join(["exec", "env", *settings, NAVAL, "guest", f"127.0.0.1:{port}"]))
        (root / "sshd_config").write_text(
            f"ListenAddress 127.0.0.1:{self.port}\nHostKey {root}/host-key\nPidFile none\n"
            f"AuthorizedKeysFile {root}/visitor-key.pub\nStrictModes no\nPrintMotd no\n"
            "AuthenticationMethods publickey\nKexAlgorithms curve25519-sha256\n"
            f"Subsystem sftp internal-sftp\n{block}")
        sshd = Program([*self.apart(), "sh", "-c", 'exec "$@" 2>&1', "sh", SSHD, "-D", "-e", "-f",
                        str(root / "sshd_config")], stage.environment("host"), stage.new_log())
        stage.callback(sshd.kill)
        assert "Server listening" in sshd.line()

    def apart(self) -> list[str]:
        """As root it wants /run/sshd, and would write to the machine's records of logins."""
        if os.getuid() != 0:
            return []
        own = "mount -t tmpfs none /run && mount -t tmpfs none /var/log && mkdir /run/sshd"
        if self.stage.run("unshare", "--mount", "sh", "-c", own).returncode == 0:
            return ["unshare", "--mount", "sh", "-c", own + ' && exec "$@"', "sh"]
        if not os.path.isdir("/run/sshd"):
            pytest.skip("sshd needs /run/sshd")
        return []

    def ssh(self, *options: str) -> list[str]:
        root = self.stage.root
        return ["ssh", "-F", "none", "-i", f"{root}/visitor-key", "-p", str(self.port),
                "-o", f"UserKnownHostsFile={root}/hosts", "-o", "StrictHostKeyChecking=no",
                "-o", "LogLevel=ERROR", "-o", "BatchMode=yes", *options, "127.0.0.1"]

    def visit(self, *typed: str) -> Terminal:
        mounts = Path("/proc/mounts").read_text()
        if os.getuid() != 0 and not re.search(r" /dev/pts .*gid=", mounts):
            pytest.skip("here only root's sshd can give a terminal to the group tty")
        terminal = Terminal(self.stage)
        script = self.stage.new_log().with_suffix(".sh")
        script.write_text("exec " + shlex.join(self.ssh()))
        terminal.type(f"sh {script}")
        terminal.see("What is your name")
        terminal.type(*typed)
        return terminal


def guest(stage: Stage, port: int, name: str, password: str, *options: str) -> Client:
    client = stage.launch("guest", f"127.0.0.1:{port}", *options, home="account")
    client.type(f"{name}\n{password}")
    return client


def welcomed(stage: Stage, port: int, name: str, password: str, *options: str) -> Client:
    client = guest(stage, port, name, password, *options)
    assert client.expect("welcome", "bye")["event"] == "welcome", client.errors()
    return client


def files(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_two_strangers_meet_over_ssh_and_one_comes_back_after_a_dropped_link(stage: Stage) -> None:
    sshd = Sshd(stage, stage.server(limits=True).port)
    ana = sshd.visit("es", "Añá", "ábrete sésamo")
    ana.see("jugar ucno")
    ana.type("entrar patio", "decir secreto", "entrar Principal", "jugar ucno")
    ana.see("Esperando")
    assert "─".encode() in ana.written and "sésamo".encode() not in ana.written

    bruno = sshd.visit("bruno", "hunter2")
    bruno.see("Añá is waiting")
    bruno.send("\022secre")
    bruno.see("failed reverse-i-search")
    bruno.keys("C-c")
    bruno.see("To leave")
    bruno.send("\032")
    bruno.send("say ~\033&\033~ /et\033/ \030\022end")
    bruno.see("› say ~ /et end$")
    bruno.keys("C-u")
    bruno.type("play ucno")
    bruno.see("ucno against Añá")

    os.kill(bruno.programs()[0], signal.SIGSTOP)  # the link hangs, and sshd does not know it yet
    stage.callback(os.kill, bruno.programs()[0], signal.SIGKILL)
    back = sshd.visit("BRUNO", "hunter2")
    back.see("Back to game 1: ucno against Añá")
    movers = [ana, back] if "Añá's turn" in back.see("Your turn|Añá's turn") else [back, ana]
    for moves, mover in enumerate(movers, 1):  # a game is rated once both have moved
        mover.type("pass")
        for each in movers:
            each.until(lambda screen: len(re.findall("1 (of|de) 3", screen)) == moves)
    back.type("resign", "yes")
    back.see("Your ucno rating is now")
    ana.see("Ganaste")

    kept = files(stage.root / "account")
    assert set(kept) == {"key.pem", "known_servers", "guests-v1"}
    assert not any(re.search(b"bruno|secreto|hunter", content) for content in kept.values())


def test_ssh_runs_nothing_else_and_forwards_nothing(stage: Stage) -> None:
    port = stage.server().port
    sshd, proof = Sshd(stage, port), stage.root / "proof"
    told = stage.run(*sshd.ssh(), f"plain es; touch {proof}", typed="ana\nsecret\nwho\n").stdout
    assert "Nothing else runs here" in told and "ana, free, unrated." in told
    assert not proof.exists()
    assert "Cómo te llamas" in stage.run(*sshd.ssh("-o", "SendEnv=LANG"), LANG="es_CL.UTF-8").stdout
    assert "What is your name" in stage.run(*sshd.ssh("-s"), "sftp").stdout

    assert "forwarding failed" in stage.run(*sshd.ssh("-W", f"127.0.0.1:{port}")).stderr
    for listener in ("127.0.0.1:0", str(stage.root / "socket")):
        back = ["-N", "-o", "ExitOnForwardFailure=yes", "-R", f"{listener}:127.0.0.1:{port}"]
        assert "forwarding failed" in stage.run(*sshd.ssh(*back)).stderr


def test_thirty_arrive_at_once_and_play_a_tournament_under_the_default_limits(stage: Stage) -> None:
    port = stage.server("--operator", stage.key("teacher"), limits=True).port
    teacher = stage.client(port, "teacher")
    pupils = [guest(stage, port, f"pupil {number}", "the same password") for number in range(30)]
    for pupil in pupils:
        assert pupil.expect("welcome", "bye")["event"] == "welcome", pupil.errors()

    teacher.ok("tournament ucno 10 10+10")
    for one, other in zip(pupils[::2], pupils[1::2]):
        one.ok("resume")
        other.ok("resume")
        table = Table(one, other)
        one.ok("pause")
        other.ok("pause")
        table.move()
        table.move()
        assert all(end["rating"] for end in table.resign(0))
    rows = stage.run(NAVAL, "export", "standings", f"127.0.0.1:{port}", home="teacher").stdout
    results = [row for row in csv.DictReader(rows.splitlines()) if row["name"] != "teacher"]
    assert [(row["wins"], row["losses"]) for row in results] == \
        [("1", "0")] * 15 + [("0", "1")] * 15


@pytest.mark.parametrize("options", [[], ["--plain"]])
def test_no_setting_or_door_leads_to_the_account(stage: Stage, options: list[str]) -> None:
    port = stage.server().port
    bruno, folder = stage.client(port, "bruno"), stage.state("account")
    welcomed(stage, port, "ana", "secret").leave()
    (folder / "history").write_text("say the account's own\n")
    (folder / "profile.json").write_text('{"version": 1, "language": "es"}')
    (stage.root / "account/.inputrc").write_text('"x": "from the inputrc"\n')
    before = files(stage.root / "account")

    ana = Terminal(stage, home="account")
    ana.type(shlex.join(["naval", "guest", f"127.0.0.1:{port}", "--name", "ana", *options]))
    ana.see("Password for ana")
    ana.type("secret")
    ana.see("play GAME")
    for line, answer in [
            ("host", "A guest cannot"), ("look marks", "Simple marks"), ("plain on", "Plain sent"),
            ("level hard", "will be hard"), ("español", "Ahora en"),
            (f"conectar 127.0.0.1:{port}", "para invitados"), ("language en", "Now in English"),
            ("leave", "in the lobby already"), ("plain off", "pictures are back"),
            ("browse on", r"browse on\nA guest cannot"), ("name eva", r"eva\nA guest cannot")]:
        ana.type(line)
        ana.see(answer)

    ana.send("\032\033<\005\025say x ~\033&\033~ /et\033/ \030\022end\r")
    assert bruno.expect("chat")["text"] == "x ~ /et end"
    ana.send("\022account")
    ana.see("failed reverse-i-search")
    ana.keys("C-g")
    assert not Path(f"/proc/{ana.programs()[0]}/task/{ana.programs()[0]}/children").read_text()
    ana.type("quit")
    ana.until(lambda _: not ana.programs())
    assert files(stage.root / "account") == before


def test_a_wrong_password_is_told_and_slows_the_next_login(stage: Stage) -> None:
    port = stage.server().port
    first = welcomed(stage, port, "ana", "right")
    began = time.monotonic()
    assert guest(stage, port, "Ana", "wrong").expect("bye")["message"] == \
        "That is the wrong password for Ana."
    first.ok("who")

    ana = Speaker(stage, "guest", f"127.0.0.1:{port}", home="account")
    ana.ask("ana", "Password for ana")
    ana.ask("right", "You are ana")
    assert time.monotonic() - began >= 2
    assert first.expect("bye")["message"] == "ana has logged in somewhere else."


def test_a_name_that_is_anothers_leads_back_to_the_first_question(stage: Stage) -> None:
    port = stage.server().port
    stage.client(port, "ana")
    visitor = Speaker(stage, "guest", f"127.0.0.1:{port}", home="account")
    visitor.ask("ana", "Password for ana")
    visitor.ask("guess", "That is the wrong password for ana. Type it again or")
    visitor.ask("", "What is your name")
    visitor.ask("ana luz", "Password for ana luz")
    visitor.ask("mine", "You are ana luz")
    assert "guess" not in visitor.heard and "mine" not in visitor.heard


def test_a_guest_is_offered_nothing_of_the_accounts_and_is_banned_alone(stage: Stage) -> None:
    port = stage.server("--operator", stage.key("account")).port
    ana, bruno = (welcomed(stage, port, name, "same") for name in ("ana", "bruno"))
    for each in (ana, bruno):
        each.ok("who")
    before = files(stage.root / "account")
    for line in ("name eva", "host", f"connect 127.0.0.1:{port}"):
        ana.type(line)
        assert ana.answer()["code"] in ("wrong_place", "unknown_command")
    ana.refused("kick bruno", "not_operator")
    ana.ok("bell off")
    assert not re.search(r'"(name|host|connect)\b', ana.query("help")["message"])
    assert files(stage.root / "account") == before

    stage.client(port, "teacher", home="account").ok("ban ana")
    assert ana.expect("bye")["code"] == "banned"
    bruno.ok("who")


def test_a_guest_cannot_accept_a_changed_key_for_the_others(stage: Stage) -> None:
    server = stage.server()
    welcomed(stage, server.port, "ana", "secret").leave()
    server.stop()
    stage.server(port=server.port, state="afresh")
    visitor = Speaker(stage, "guest", f"127.0.0.1:{server.port}", "--name", "ana", home="account")
    visitor.hear("Password for ana")
    visitor.ask("secret", "naval: The server's key has changed")
    assert visitor.child.wait() == 1


def test_seats_are_bounded_and_the_idle_are_let_go(stage: Stage) -> None:
    port = stage.server().port
    ana = welcomed(stage, port, "ana", "secret", "--max-guests", "1")
    turned_away = stage.run(NAVAL, "guest", f"127.0.0.1:{port}", "--max-guests", "1",
                            home="account")
    assert turned_away.returncode == 1 and "seat is taken" in turned_away.stderr
    ana.kill()

    silent = stage.launch("guest", f"127.0.0.1:{port}", "--idle", "1", home="elsewhere")
    idle = welcomed(stage, port, "bruno", "secret", "--max-guests", "1", "--idle", "3")
    assert "idle for too long" in idle.expect("bye")["message"]
    assert "took too long" in silent.expect("bye")["message"]
