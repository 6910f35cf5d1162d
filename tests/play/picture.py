"""Takes the README's picture: a real game against the computer, in xterm under Xvfb."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from stage import PATIENCE, Program, Stage
from terminal import Terminal

COLUMNS, ROWS, TURNS = 200, 55, 6


def play(stage: Stage) -> Terminal:
    """Follows the coach for some turns, and stops with a salvo half aimed."""
    terminal = Terminal(stage, columns=COLUMNS, rows=ROWS, art=True)
    player = stage.launch("solo", "naval", "normal", "--name", "ana", home="ana")
    player.ok("go")
    for _ in range(TURNS):
        player.ok(player.query("hint")["command"])
    cells = player.query("hint")["command"].split()[1:]
    player.leave()
    terminal.type("naval solo --name ana")
    terminal.see("Your turn")
    terminal.type(" ".join(cells[:2]))
    terminal.see("1 more")
    terminal.keys("Down")
    return terminal


def main() -> None:
    with (tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as root,
          Stage(Path(root)) as stage):
        terminal = play(stage)
        environment = stage.environment("ana", SHELL="/bin/sh")
        server = Program(["Xvfb", "-displayfd", "1", "-wr", "-screen", "0", "2000x1200x24"],
                         environment, stage.new_log())
        stage.callback(server.child.terminate)
        environment["DISPLAY"] = f":{server.line()}"
        xterm = subprocess.Popen(
            ["xterm", "-tn", "xterm-256color", "-fa", "DejaVu Sans Mono", "-fs", "8", "-b", "0",
             "-bg", "black", "-fg", "gray90", "-geometry", f"{COLUMNS}x{ROWS}", "-bw", "0",
             "-e", "tmux", "-u", "-S", "socket", "attach"], cwd=terminal.folder, env=environment)
        stage.callback(xterm.terminate)

        # Until xterm has painted: more than a blank window, and twice alike.
        last, deadline = None, time.monotonic() + PATIENCE
        while True:
            shot = subprocess.check_output(["import", "-silent", "-window", "root", "-trim",
                                            "+repage", "-strip", "png:-"], env=environment,
                                           stderr=subprocess.DEVNULL)
            if shot == last and len(shot) > 10000:
                break
            assert time.monotonic() < deadline, "xterm shows nothing"
            last = shot
        Path(sys.argv[1]).write_bytes(shot)


if __name__ == "__main__":
    main()
