"""Two machines on a LAN of their own: network namespaces, each with a real Avahi daemon."""

import os
import shutil
import subprocess
from collections.abc import Iterator

import pytest

from players import Table
from stage import NAVAL, NAVALD, Client, Program, Server, Stage
from terminal import Terminal

BUS = """<busconfig><type>system</type><listen>unix:path=/run/bus</listen>
<policy context="default"><allow user="*"/><allow own="*"/>
<allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>"""
AVAHI = "[server]\nhost-name={}\nallow-interfaces=lan,wifi\n[wide-area]\nenable-wide-area=no\n"


class Machine:
    """The namespaces live for as long as the process that made them."""

    def __init__(self, stage: Stage, name: str):
        self.stage, self.name, self.prefix = stage, name, ["unshare", "--net", "--mount"]
        self.environment = stage.environment(name, DBUS_SYSTEM_BUS_ADDRESS="unix:path=/run/bus")
        holder = self.start("sh", "-c", "mount -t tmpfs tmpfs /run && echo made && exec cat")
        holder.line()
        self.pid = holder.child.pid
        self.prefix = ["nsenter", "--net", "--mount", "--target", str(self.pid)]

    def start(self, *argv: str) -> Program:
        program = Program([*self.prefix, *argv], self.environment, self.stage.new_log())
        self.stage.callback(program.kill)
        return program

    def run(self, *argv: str) -> str:
        return subprocess.run([*self.prefix, *argv], env=self.environment, check=True, text=True,
                              stdout=subprocess.PIPE).stdout

    def plug_in(self, address: str) -> None:
        self.run("sh", "-c", f"ip address flush dev lan; ip address add {address}/24 dev lan; "
                 "ip link set lan up; ip link set lo up")

    def start_bus(self) -> None:
        bus = self.stage.root / self.name / "bus"
        bus.write_text(BUS)
        self.start("dbus-daemon", "--nofork", "--print-address", f"--config-file={bus}").line()

    def start_avahi(self, settings: str = "") -> Program:
        avahi = self.stage.root / self.name / "avahi"
        avahi.write_text(AVAHI.format(self.name) + settings)
        daemon = self.start("sh", "-c", f"exec avahi-daemon -f {avahi} --no-drop-root "
                            "--no-chroot --no-rlimits 2>&1")
        while "Server startup complete" not in daemon.line():
            pass
        return daemon

    def serve(self, *options: str) -> Server:
        server = Server([*self.prefix, NAVALD, *options], self.environment, self.stage.new_log())
        self.stage.callback(server.stop)
        server.await_start()
        return server

    def naval(self, *arguments: str) -> Client:
        client = Client([*self.prefix, NAVAL, *arguments, "--json"], self.environment,
                        self.stage.new_log())
        self.stage.callback(client.kill)
        return client

    def discover(self, *expected: tuple[str, str, int]) -> None:
        """Each search waits for answers itself, and a new name takes a second to be claimed."""
        for _ in range(10):
            found = [tuple(server.values()) for server in self.naval("discover").read()["servers"]]
            if found == list(expected):
                return
        pytest.fail(f"found {found}")


@pytest.fixture
def lan(stage: Stage) -> Iterator[tuple[Machine, Machine]]:
    trial = "unshare --net --mount sh -c 'mount -t tmpfs tmpfs /run && ip link set lo up'"
    if os.geteuid() != 0 or subprocess.run(trial, shell=True).returncode:
        pytest.skip("network namespaces cannot be made here")
    host, guest = Machine(stage, "aula"), Machine(stage, "guest")
    host.run("sh", "-c", "ip link add docker0 type veth peer name veth0; ip link set veth0 up; "
             "ip address add 10.98.0.1/24 dev docker0; ip link set docker0 up")
    host.run("ip", "link", "add", "lan", "type", "veth", "peer", "lan", "netns", str(guest.pid))
    host.plug_in("10.99.0.1")
    guest.plug_in("10.99.0.2")
    yield host, guest


@pytest.fixture
def installed(stage: Stage) -> None:
    if not shutil.which("avahi-daemon") or "built without" in stage.run(NAVAL, "discover").stderr:
        pytest.skip("Avahi is not installed, or not built in")


@pytest.fixture
def avahi(installed: None, lan: tuple[Machine, Machine]) -> list[Program]:
    """Each machine's daemon."""
    for machine in lan:
        machine.start_bus()
    return [machine.start_avahi() for machine in lan]


def test_with_no_daemon_navald_says_so_once_and_serves_on(lan: tuple[Machine, Machine]) -> None:
    host, guest = lan
    server = host.serve()
    assert (server.port, server.invitation) == (6282, "To play, type: naval connect 10.99.0.1")
    guest.naval("connect", "10.99.0.1", "--name", "ana").expect("welcome")
    host.naval("connect", "::1", "--name", "bruno").expect("welcome")
    assert server.errors().count("not announced") == 1


@pytest.mark.usefixtures("avahi")
def test_a_guest_finds_the_host_plays_and_knows_it_at_a_new_address(
        stage: Stage, lan: tuple[Machine, Machine]) -> None:
    host, guest = lan
    host.serve("--port", "7000", "--no-announce", "--state", str(stage.root / "hidden"))
    ana = host.naval("host", "--name", "ana")
    assert ana.expect("welcome")["address"] == "10.99.0.1"
    guest.discover(("aula", "10.99.0.1", 6282))
    bruno = guest.naval("connect", "--name", "bruno")
    assert Table.pair("naval", ana, bruno).finish()[0]["reason"] == "sunk"
    bruno.leave()

    host.plug_in("10.99.0.7")
    guest.discover(("aula", "10.99.0.7", 6282))
    bruno = guest.naval("connect", "--name", "bruno")
    assert bruno.query("history")["total"] == 1 and not bruno.errors()
    assert (stage.state("guest") / "known_servers").read_text().count("aula._naval._tcp") == 1

    host.serve("--listen", "10.99.0.7", "--port", "7001", "--title", "aula", "--state",
               str(stage.root / "twin"))
    host.start("avahi-publish-service", "zz\033[2J\u202e", "_naval._tcp", "9")
    guest.discover(("aula", "10.99.0.7", 6282), ("aula #2", "10.99.0.7", 7001),
                   ("zz?[2J???", "10.99.0.7", 9))
    assert "3. zz?[2J???" in guest.naval("connect").expect("bye")["message"]


@pytest.mark.usefixtures("avahi")
def test_a_person_chooses_among_several_servers(stage: Stage, lan: tuple[Machine, Machine]) -> None:
    host, guest = lan
    aula = host.serve()
    patio = host.serve("--port", "7001", "--title", "patio", "--state", str(stage.root / "patio"))
    guest.discover(("aula", "10.99.0.1", 6282), ("patio", "10.99.0.1", 7001))
    terminal = Terminal(stage)
    naval = (f"DBUS_SYSTEM_BUS_ADDRESS=unix:path=/run/bus {' '.join(guest.prefix)} "
             "naval connect --name ana")
    terminal.type(naval)
    terminal.see(r"Which server\?\nconnect 1: aula .*\nconnect 2: patio \(10.99.0.1\)")
    terminal.type("3")
    terminal.see("Type a number from 1 to 2")
    terminal.type("2")
    assert patio.fingerprint in terminal.see("alone so far")

    for _ in ("from the lobby", "from the question"):
        terminal.type("quit")
        terminal.see(r"^\$$")
        terminal.type(f"clear; {naval}")
        terminal.see("Which server")
    terminal.click_word("connect 1")
    assert aula.fingerprint in terminal.see("alone so far")
    terminal.type("connect")
    terminal.see(r"connect\nWhich server\?\nconnect 1: aula")


@pytest.mark.usefixtures("avahi")
def test_the_front_door_lists_servers_as_they_come_and_go(stage: Stage,
                                                          lan: tuple[Machine, Machine]) -> None:
    host, guest = lan
    terminal = Terminal(stage)
    naval = f"DBUS_SYSTEM_BUS_ADDRESS=unix:path=/run/bus {' '.join(guest.prefix)} naval --name ana"
    terminal.type(naval)
    terminal.see("join a friend")
    aula = host.serve()
    terminal.see("connect 1 +aula")
    patio = host.serve("--port", "7001", "--title", "patio", "--state", str(stage.root / "patio"))
    terminal.see("connect 2 +patio")
    aula.stop()
    terminal.until(lambda screen: "aula" not in screen and "connect 2  patio" in screen)
    terminal.type("browse off")
    terminal.see("join a friend")
    terminal.type("browse on")
    terminal.click_word("patio")
    assert patio.fingerprint in terminal.see("alone so far")

    terminal.type("quit")
    terminal.see(r"^\$$")
    terminal.type(f"clear; {naval} --no-browse")
    terminal.see("Which game")
    guest.discover(("patio", "10.99.0.1", 7001))
    assert "patio" not in terminal.see("join a friend")


@pytest.mark.usefixtures("avahi")
@pytest.mark.parametrize("unplugged", ("lan", "wifi"))
def test_the_front_door_keeps_a_server_that_can_still_be_reached(
        stage: Stage, lan: tuple[Machine, Machine], unplugged: str) -> None:
    host, guest = lan
    host.run("ip", "link", "add", "wifi", "type", "veth", "peer", "wifi", "netns", str(guest.pid))
    for last, machine in enumerate(lan, 1):
        machine.run("sh", "-c", f"ip address add 10.97.0.{last}/24 dev wifi; ip link set wifi up")
    aula = host.serve()
    browser = guest.start("avahi-browse", "--parsable", "--resolve", "_naval._tcp")
    unseen = {"lan", "wifi"}
    while unseen:
        event, interface, protocol, *_ = browser.line().split(";")
        unseen -= {interface} if (event, protocol) == ("=", "IPv4") else set()
    terminal = Terminal(stage)
    terminal.type(f"DBUS_SYSTEM_BUS_ADDRESS=unix:path=/run/bus {' '.join(guest.prefix)} "
                  "naval --name ana")
    terminal.see("connect 1 +aula")

    guest.run("ip", "link", "delete", unplugged)
    host.serve("--port", "7001", "--title", "patio", "--state", str(stage.root / "patio"))
    terminal.see("connect 1 +aula.*\n.*connect 2 +patio")
    terminal.type("connect 1")
    assert aula.fingerprint in terminal.see("alone so far")


@pytest.mark.usefixtures("avahi")
def test_a_known_key_is_known_under_any_title(stage: Stage, lan: tuple[Machine, Machine]) -> None:
    host, guest = lan
    known = stage.state("guest") / "known_servers"
    server = host.serve()
    guest.discover(("aula", "10.99.0.1", 6282))
    known.parent.mkdir(parents=True, exist_ok=True)
    known.write_text(f"aula._naval._tcp {stage.key('twin')}\n")
    assert guest.naval("connect").expect("welcome", "bye")["event"] == "bye"

    # As two servers of one title leave it, before they are started in the other order.
    known.write_text(f"{known.read_text()}aula__2._naval._tcp {server.fingerprint}\n")
    assert guest.naval("connect").expect("welcome", "bye")["event"] == "welcome"


def test_a_server_is_announced_again_after_its_daemon_restarts(
        lan: tuple[Machine, Machine], avahi: list[Program]) -> None:
    host, guest = lan
    host.serve()
    guest.discover(("aula", "10.99.0.1", 6282))
    avahi[0].child.terminate()
    avahi[0].status()
    guest.discover()
    host.start_avahi()
    guest.discover(("aula", "10.99.0.1", 6282))


@pytest.mark.usefixtures("installed")
def test_a_late_daemon_announces_the_one_address_that_is_listened_on(
        lan: tuple[Machine, Machine]) -> None:
    host, guest = lan
    host.run("ip", "address", "add", "10.99.0.8/24", "dev", "lan")
    servers = [host.serve("--listen", f"10.99.0.{last}", "--title", f"at {last}", "--state",
                          str(host.stage.root / f"at{last}")) for last in (1, 8)]
    for machine in lan:
        machine.start_bus()
        machine.start_avahi()
    guest.discover(("at 1", "10.99.0.1", 6282), ("at 8", "10.99.0.8", 6282))
    assert "announced on the LAN as at 8" in servers[1].errors()


@pytest.mark.usefixtures("installed")
def test_a_daemon_that_refuses_to_publish_is_logged(lan: tuple[Machine, Machine]) -> None:
    host, guest = lan
    for machine in lan:
        machine.start_bus()
    guest.start_avahi()
    host.start_avahi("[publish]\ndisable-user-service-publishing=yes\n")
    server = host.serve()
    guest.discover()
    assert "not announced on the LAN (Avahi: Not permitted)" in server.errors()


def test_the_invitation_follows_the_best_default_route(lan: tuple[Machine, Machine]) -> None:
    host, _ = lan
    host.run("sh", "-c", "ip link add wifi type veth peer name air; ip link set air up; "
             "ip address add 10.97.0.1/24 dev wifi; ip link set wifi up")
    for metric, network in ((600, "10.97.0"), (100, "10.99.0"), (50, "10.97.0")):
        host.run("ip", "route", "add", "default", "via", f"{network}.2", "metric", str(metric))
        server = host.serve("--no-announce")
        assert server.invitation.endswith(f"naval connect {network}.1")
        server.stop()
