"""The server of `naval host` lives as long as its host, whatever befalls the host's link."""

from outage import suspension
from players import Table
from stage import Client, Stage


def host(stage: Stage) -> tuple[Client, int]:
    jefa = stage.launch("host", "--listen", "127.0.0.1", "--port", "0", "--no-announce",
                        "--name", "jefa", home="jefa")
    return jefa, int(jefa.expect("welcome")["address"].split(":")[1])


def test_a_script_that_takes_the_hosts_name_stops_nothing(stage: Stage) -> None:
    jefa, port = host(stage)
    ana = stage.client(port, "ana")
    table = Table.pair("ucno", ana, stage.client(port, "bruno"))
    script = stage.client(port, "jefa")
    jefa.expect("link", state="lost")
    assert script.query("top")["total"] == 0
    table.move()
    script.leave()
    jefa.expect("link", state="back")
    jefa.ok("mute bruno")
    assert not ana.heard("link")

    jefa.kill()
    ana.expect("link", state="lost")


def test_a_suspended_host_loses_only_chat(stage: Stage) -> None:
    jefa, port = host(stage)
    ana, bruno, *others = (stage.client(port, f"guest {number}", "guest") for number in range(7))
    with suspension(jefa):
        for guest in ana, bruno, *others:
            guest.ok(*["say " + "x" * 900] * 10)
        Table.pair("ucno", ana, bruno).move()
    assert 20 < len(jefa.heard("chat")) < 70 and not ana.heard("link")


def test_another_operator_cannot_put_out_the_host(stage: Stage) -> None:
    pupil = stage.client(host(stage)[1], "pupil", home="jefa")
    for command in ("kick", "ban", "release"):
        pupil.refused(f"{command} jefa", "protected")
