"""Command lines, keys, and each way in which a start can fail."""

import base64
import hashlib
import os
import signal
import socket
import subprocess
from pathlib import Path

import pytest

from stage import NAVAL, NAVALD, Stage


def refusal(stage: Stage, *options: str) -> str:
    done = stage.run(NAVALD, "--listen", "127.0.0.1", "--port", "0", "--state",
                     str(stage.root / "state"), *options)
    assert (done.returncode, done.stdout) == (1, "")
    return done.stderr.splitlines()[-1]


def failure(stage: Stage, *arguments: str, **environment: str) -> str:
    done = stage.run(NAVAL, *arguments, home="ana", typed="", **environment)
    assert done.returncode == 1 and done.stderr.count("\n") == 1, done.stderr
    return done.stderr


@pytest.mark.parametrize("program, arguments", [
    (NAVALD, "--port 70000"), (NAVALD, "--grace soon"), (NAVALD, "--operator ana"),
    (NAVALD, "serve"), (NAVALD, "--nothing"), (NAVAL, "solo chess"), (NAVAL, "solo ucno silly"),
    (NAVAL, "connect a:b"), (NAVAL, "connect a:1 --port 2"), (NAVAL, "--plain --json"),
    (NAVAL, "forget"), (NAVAL, "--lang fr"), (NAVAL, "--name"), (NAVAL, "--nothing"),
    (NAVAL, "--name " + "x" * 25), (NAVAL, "solo --grace 1"), (NAVAL, "example.org"),
])
def test_a_wrong_command_line_exits_with_2(stage: Stage, program: str, arguments: str) -> None:
    done = stage.run(program, *arguments.split())
    assert (done.returncode, done.stdout) == (2, "") and done.stderr


@pytest.mark.parametrize("program", [NAVAL, NAVALD])
def test_help_and_version(stage: Stage, program: str) -> None:
    assert stage.run(program, "--help").stdout.startswith("Usage: ")
    assert stage.run(program, "--version").stdout.split()[0] == Path(program).name


def test_navald_says_where_it_is_keeps_its_key_private_and_stops_cleanly(stage: Stage) -> None:
    server = stage.server(state="deep/er")
    assert server.invitation.endswith(f"naval connect 127.0.0.1:{server.port}")
    der = subprocess.run(["openssl", "pkey", "-in", stage.root / "deep/er/key.pem", "-pubout",
                          "-outform", "DER"], check=True, capture_output=True).stdout
    digest = base64.b64encode(hashlib.sha256(der).digest()).decode().rstrip("=")
    assert server.fingerprint == "SHA256:" + digest

    stage.client(server.port, "ana")
    for folder in (stage.root / "deep", stage.state("ana")):
        assert all(path.stat().st_mode & 0o077 == 0 for path in [folder, *folder.rglob("*")])
    server.child.send_signal(signal.SIGINT)
    assert server.status() == 0 and "not announced" not in server.errors()
    assert stage.server(state="deep/er").fingerprint == server.fingerprint


def test_ipv6(stage: Stage) -> None:
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this machine has no IPv6 loopback")
    server = stage.server("--listen", "::1")
    assert server.invitation.endswith(f"[::1]:{server.port}")
    for place in ([f"[::1]:{server.port}"], ["--port", str(server.port), "::1"]):
        welcome = stage.launch("connect", *place, home="ana").expect("welcome")
        assert welcome["fingerprint"] == server.fingerprint


def test_a_busy_port_and_a_held_folder(stage: Stage) -> None:
    port = stage.server(state="other").port
    assert f"port {port} is in use" in refusal(stage, "--port", str(port))
    assert "--port" in failure(stage, "host", "--listen", "127.0.0.1", "--port", str(port))
    assert "another navald is using" in refusal(stage, "--state", str(stage.root / "other"))


def test_an_address_that_is_not_this_machines(stage: Stage) -> None:
    assert "is not an address of this machine" in refusal(stage, "--listen", "203.0.113.1")


def test_a_state_folder_that_cannot_be_made(stage: Stage) -> None:
    (stage.root / "state").write_text("a file")
    assert "Not a directory" in (message := refusal(stage)) and "--state" in message
    assert "XDG_STATE_HOME" in failure(stage, XDG_STATE_HOME=str(stage.root / "state"))


def test_a_password_file_that_is_missing_or_empty(stage: Stage) -> None:
    path = stage.root / "password"
    assert "cannot read the password file" in refusal(stage, "--password-file", str(path))
    path.write_text("\nsecond line\n")
    assert "is no password" in refusal(stage, "--password-file", str(path))


def test_a_damaged_key_is_named_and_left_alone(stage: Stage) -> None:
    for folder in (stage.root / "state", stage.state("ana")):
        folder.mkdir(parents=True)
        (folder / "key.pem").write_text("rubbish")
    assert "key.pem holds no usable key" in refusal(stage)
    assert "key.pem holds no usable key" in failure(stage)
    assert (stage.root / "state/key.pem").read_text() == "rubbish"


@pytest.mark.parametrize("harm, cause", [
    ("header", "is damaged"), ("middle", "is damaged"), ("cut short", "is damaged"),
    ("PRAGMA user_version = 99", "from a newer navald"),
    ("PRAGMA application_id = 7", "not a database of navald's"),
])
def test_a_bad_database_stops_the_start_untouched(stage: Stage, harm: str, cause: str) -> None:
    stage.server().stop()
    path = stage.root / "state/navald.db"
    whole = path.read_bytes()
    half = len(whole) // 2
    if harm.startswith("PRAGMA"):
        stage.alter(harm)
    else:
        path.write_bytes({"header": b"rubbish!" + whole[8:], "cut short": whole[:half],
                          "middle": whole[:half] + b"\xff" * 4200 + whole[half + 4200:]}[harm])
    before = path.read_bytes()
    assert cause in (message := refusal(stage)) and str(path) in message
    assert path.read_bytes() == before


def test_an_unreachable_host(stage: Stage) -> None:
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        message = failure(stage, "connect", f"127.0.0.1:{unused.getsockname()[1]}")
    assert "Nothing listens on port" in message and "start navald" in message


def test_with_no_avahi_the_client_says_what_to_do_instead(stage: Stage) -> None:
    for action in ("discover", "connect"):
        assert '"naval connect ADDRESS"' in failure(stage, action)


def test_a_changed_key_is_refused_until_it_is_forgotten(stage: Stage) -> None:
    old = stage.server()
    place = f"localhost:{old.port}"
    known = stage.state("ana") / "known_servers"
    assert old.fingerprint in stage.run(NAVAL, "connect", place).stdout
    assert old.fingerprint not in stage.run(NAVAL, "connect", place).stdout
    old.stop()
    new = stage.server(port=old.port, state="afresh")

    message = failure(stage, "connect", place.upper())
    assert f"line 2 of {known}" in message and f"naval forget {place}" in message
    assert "--fingerprint" in failure(stage, "connect", place, "--fingerprint", old.fingerprint)
    assert stage.run(NAVAL, "forget", place).returncode == 0
    assert "No key is remembered" in failure(stage, "forget", place)
    known.write_text(f"{place} {old.fingerprint}\n")
    done = stage.run(NAVAL, "connect", place, "--fingerprint", new.fingerprint)
    assert done.returncode == 0 and "has changed to the one given" in done.stdout
    assert known.read_text().endswith(f"{place} {new.fingerprint}\n")

    for line in "rubbish", known.read_text().splitlines()[0] + " (mine)":
        known.write_text(line + "\n")
        assert f"Line 1 of {known}" in failure(stage, "connect", place)


def test_a_profile_that_is_damaged_or_newer(stage: Stage) -> None:
    stage.state("ana").mkdir(parents=True)
    for text, cause in (("{", "Cannot read"), ('{"version": 2}', "from a newer naval")):
        (stage.state("ana") / "profile.json").write_text(text)
        assert cause in failure(stage)


def test_solo_runs_navald_as_a_child_which_comes_back_and_ends_with_it(stage: Stage) -> None:
    ana = stage.launch("solo", "ucno", home="ana", LOGNAME="ana")
    assert ana.expect("welcome")["name"] == "ana"
    view = ana.expect("view")

    def child() -> int:
        pid = ana.child.pid
        return int(Path(f"/proc/{pid}/task/{pid}/children").read_text())

    assert Path(f"/proc/{child()}/exe").resolve() == Path(NAVALD).resolve()
    os.kill(child(), signal.SIGKILL)
    ana.expect("link", state="back")
    assert ana.expect("view") == view
    last = child()
    ana.leave()
    assert not Path(f"/proc/{last}").exists()
