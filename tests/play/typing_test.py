"""What is typed arrives as typed, in any locale and with any inputrc, and no key stops the loop."""

import os
import shutil
import signal
import subprocess
import termios

import pytest

from line import Line
from stage import Client, Stage
from terminal import Terminal


def meet(stage: Stage, inputrc: str = "", *options: str, mark_columns: int = 1,
         **environment: str) -> tuple[Line, Client]:
    """ana at a terminal, in a lobby with bruno."""
    (stage.root / "inputrc").write_text(inputrc)
    port = stage.server().port
    bruno = stage.client(port, "bruno")
    ana = Line(stage, "connect", f"127.0.0.1:{port}", "--name", "ana", *options,
               mark_columns=mark_columns, INPUTRC=str(stage.root / "inputrc"), **environment)
    ana.see("bruno")
    return ana, bruno


def said(bruno: Client) -> str:
    return str(bruno.expect("chat", **{"from": "ana"})["text"])


def pasted(text: str) -> str:
    return f"\033[200~{text}\033[201~"


@pytest.mark.parametrize("variable, locale", [
    ("LANG", "C"), ("LC_ALL", "C"), ("LANG", ""), ("LC_CTYPE", "UTF-8"), ("LC_ALL", "es_CL.UTF-8")])
def test_accents_arrive_in_any_locale(stage: Stage, variable: str, locale: str) -> None:
    ana, bruno = meet(stage, "set convert-meta on", **{variable: locale})  # type: ignore[arg-type]
    ana.send("say ¿qué tal, niño?é\x7f\r")
    assert said(bruno) == "¿qué tal, niño?"


@pytest.mark.parametrize("generated, options", [(True, []), (False, []), (False, ["--plain"])])
def test_a_latin_1_terminal_is_spoken_to_in_latin_1(stage: Stage, generated: bool,
                                                    options: list[str]) -> None:
    if generated:
        if not (shutil.which("localedef") and os.path.exists("/usr/share/i18n/locales/POSIX")):
            pytest.skip("the locales' sources are not installed")
        subprocess.run(["localedef", "--quiet", "-c", "-i", "POSIX", "-f", "ISO-8859-1",
                        stage.root / "es_ES"], check=False)
    locale = "es_ES" if generated else "es_ES.ISO-8859-1"
    port = stage.server().port
    bruno = stage.client(port, "bruno")
    jose = Line(stage, "connect", f"127.0.0.1:{port}", "--name", b"Jos\xe9", *options, LANG=locale,
                LOCPATH=str(stage.root))
    jose.see("bruno")
    jose.send(b"di \xbfqu\xe9 tal?\r")
    assert bruno.expect("chat", text="¿qué tal?")["from"] == "José"
    bruno.ok("say ¡sí! 山")
    jose.see(b"\xa1s\xed! ?")
    assert b"\xc3" not in jose.written and b"\xe2" not in jose.written


def test_a_paste_into_a_chat_is_chat(stage: Stage) -> None:
    ana, bruno = meet(stage)
    ana.send("say " + pasted("my guess:\rB7\r") + "\r")
    assert said(bruno) == "my guess: B7"
    ana.send(pasted("or else:\rC3") + "\x01say \r")
    assert said(bruno) == "or else: C3"
    ana.send(pasted("say one\rsay two") + "\r")
    assert [said(bruno), said(bruno)] == ["one", "two"]


def test_a_flood_without_brackets_is_not_drawn_at_each_key(stage: Stage) -> None:
    ana, bruno = meet(stage)
    ana.send("say " + "x" * 32768 + "\rsay after\r")
    ana.see("at most 2047 bytes")
    assert said(bruno) == "after"
    assert len(ana.written) < 20 * 32768


def test_an_inputrc_works_as_in_bash(stage: Stage) -> None:
    ana, bruno = meet(stage, 'set editing-mode vi\nset keyseq-timeout 200\n"jk": vi-movement-mode\n'
                             '$if naval\n"\\C-o": "say one\\nsay two\\n"\n$endif\n')
    ana.send("say relo")
    ana.see("relo")
    ana.send("j")
    ana.see("j")
    ana.send("\rsay holaxjkx\r\x0f")
    assert [said(bruno) for _ in range(4)] == ["reloj", "hola", "one", "two"]


@pytest.mark.parametrize("mode", ["emacs", "vi"])
def test_no_key_stops_the_loop(stage: Stage, mode: str) -> None:
    ana, bruno = meet(stage, f'set editing-mode {mode}\n"\\C-t": execute-named-command\n'
                             '"\\C-b": skip-csi-sequence\n"\\C-f": arrow-key-prefix\n')
    keys = [chr(code) for code in range(1, 128) if chr(code) not in "\x03\x04\x1a\x1b\x1c[O"]
    chords = [key for key in keys if key < " "] + ["\033" + key for key in keys]
    for number, chord in enumerate(chords + ["\0339999999x"]):
        ana.send("\x03")
        ana.see("To leave")
        ana.send("zz" + chord)
        if number % 40 == 0:
            bruno.ok(f"say still {number}")
            ana.see("still")
    ana.send("\x03")
    ana.see("To leave")


def test_an_erased_password_never_comes_back(stage: Stage) -> None:
    port = stage.server(*stage.password("ábrete sésamo")).port
    ana = Line(stage, "connect", f"127.0.0.1:{port}", "--name", "ana")
    ana.see("password")
    ana.send("\x18(hunter2\x15hunter2\033\x7f\x01\x0bábrete hunter2\x17sésamñ\x7fo\r")
    ana.see("main")
    ana.send("\x18)\x19\033y\x1f\x18e\x10\x15nonesuch\r")
    ana.see("nonesuch")
    assert b"hunter2" not in ana.written and b"brete" not in ana.written


@pytest.mark.parametrize("options", [[], ["--plain"]])
def test_ctrl_s_freezes_nothing_until_naval_has_left(stage: Stage, options: list[str]) -> None:
    ana, bruno = meet(stage, "", *options)
    assert not termios.tcgetattr(ana.fd)[0] & termios.IXON
    ana.send("\x13")
    bruno.ok("say thawed")
    ana.see("thawed")
    ana.child.terminate()
    ana.child.wait()
    assert termios.tcgetattr(ana.fd)[0] & termios.IXON


def test_after_sigstop_and_fg_keys_are_read_one_by_one_again(stage: Stage) -> None:
    terminal = Terminal(stage)
    terminal.type("naval solo ucno --name ana")
    terminal.see("Your turn")
    os.kill(terminal.programs()[0], signal.SIGSTOP)
    terminal.see("Stopped")
    terminal.type("fg")
    terminal.until(lambda screen: "Stopped" not in screen and "Your turn" in screen)
    terminal.send("resi\t")
    terminal.see("› resign")


def test_under_nohup_a_hangup_is_ignored(stage: Stage) -> None:
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    ana = stage.launch(home="ana")
    signal.signal(signal.SIGHUP, before)
    ana.ok("stats")
    ana.child.send_signal(signal.SIGHUP)
    ana.ok("stats", "stats")
    ana.leave()


@pytest.mark.parametrize("name, pinned", [("xterm-nonesuch", True), ("dumb", False)])
def test_an_unknown_terminal_is_taken_for_an_xterm(stage: Stage, name: str, pinned: bool) -> None:
    ana, bruno = meet(stage, TERM=name)
    ana.send("say hola\r")
    assert said(bruno) == "hola"
    assert (b"\033[?1006h" in ana.written) == (b"\033[?2004h" in ana.written) == pinned


@pytest.mark.parametrize("mark_columns", [1, 2])
def test_marks_that_would_be_two_columns_wide_give_way_to_ascii(stage: Stage,
                                                                mark_columns: int) -> None:
    ana = Line(stage, "solo", "classic", "--name", "ana", mark_columns=mark_columns)
    ana.send("go\rfire a1\r")  # typed before the terminal has answered
    ana.see("You fire")
    ana.send("\x0c")
    ana.see("\033[J")
    start = len(ana.written) - len(ana.unseen)
    ana.see("You fire")
    assert ana.written[start:].replace("›".encode(), b">").isascii() == (mark_columns == 2)


@pytest.mark.parametrize("options", [[], ["--plain"]])
def test_accept_answers_the_offer_that_was_shown(stage: Stage, options: list[str]) -> None:
    ana, bruno = meet(stage, "", *options)
    bruno.ok("challenge ana ucno")
    ana.see("challenges you to")
    ana.send("accep")
    ana.see("p")
    bruno.ok("challenge ana classic", "say mwahaha")
    ana.see("mwahaha")
    ana.send("t\r")
    ana.see("changed")
    assert not bruno.heard("start")
    ana.send("accept bruno\r")
    assert bruno.expect("start")["game"] == "classic"
