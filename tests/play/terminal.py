"""A real terminal: tmux, with a shell in it. The screen is read each time that it is written to."""

import os
import re
import select
import shlex
import signal
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from stage import BUILD, PATIENCE, Stage

NEAR, FAR = 7, 46  # the screen columns of each grid's column A, from 1


class Terminal:
    def __init__(self, stage: Stage, home: str = "ana", columns: int = 80, rows: int = 24,
                 art: bool = False):
        """Without `art` it has eight colors, and so shows marks that can be read back."""
        self.folder = stage.new_log().with_suffix("")
        self.folder.mkdir()
        self.environment = stage.environment(home, PS1="$ ", SHELL="/bin/sh",
                                             PATH=f"{BUILD}:{os.environ['PATH']}")
        self.written = b""  # all that programs have sent to the terminal

        os.mkfifo(self.folder / "output")
        self.output = os.open(self.folder / "output", os.O_RDWR | os.O_NONBLOCK)
        stage.callback(os.close, self.output)
        self.tmux("new", "-d", "-x", str(columns), "-y", str(rows),
                  f"TERM={'screen-256color' if art else 'screen'} exec bash --norc", ";",
                  "set", "status", "off", ";",
                  "pipe-pane", f"exec cat >{shlex.quote(str(self.folder / 'output'))}")
        stage.callback(self.close)
        self.resize(columns, rows)

    def close(self) -> None:
        """By Ctrl-D if that will do, so that leaks and coverage are reported. Never by hanging up,
        whose SIGCONT can leave LeakSanitizer spinning for ever."""
        self.tmux("set", "remain-on-exit", "on")
        for program in self.programs():
            with suppress(ProcessLookupError), open(os.pidfd_open(program)) as ended:
                self.keys("C-e", "C-u", "C-d")
                if not select.select([ended], [], [], 1)[0]:
                    os.kill(program, signal.SIGKILL)
        self.tmux("kill-server")

    def tmux(self, *arguments: str) -> str:
        # The socket's path is relative, since its length is limited.
        return subprocess.run(["tmux", "-u", "-f", "/dev/null", "-S", "socket", *arguments],
                              cwd=self.folder, env=self.environment, check=True, text=True,
                              stdout=subprocess.PIPE).stdout

    def screen(self) -> str | None:
        """None in the middle of a drawing, which the hidden cursor gives away."""
        shown, screen = self.tmux("display", "-p", "#{cursor_flag}", ";",
                                  "capture-pane", "-p").split("\n", 1)
        return screen if shown == "1" else None

    def ask(self, variables: str) -> str:
        return self.tmux("display", "-p", variables).strip()

    def until(self, holds: Callable[[str], object], what: str = "") -> str:
        deadline = time.monotonic() + PATIENCE
        while True:
            while select.select([self.output], [], [], 0)[0]:
                self.written += os.read(self.output, 65536)
            if (screen := self.screen()) is not None and holds(screen):
                return screen
            left = deadline - time.monotonic()
            assert left > 0, f"waiting for {what}:\n{screen}"
            select.select([self.output], [], [], left)

    def see(self, pattern: str) -> str:
        return self.until(lambda screen: re.search(pattern, screen, re.M), pattern)

    def see_written(self, output: bytes) -> None:
        self.until(lambda _: output in self.written, repr(output))

    def keys(self, *names: str) -> None:
        self.tmux("send-keys", *names)

    def send(self, text: str) -> None:
        self.keys("-H", *(f"{byte:x}" for byte in text.encode()))

    def type(self, *lines: str) -> None:
        self.send("".join(line + "\r" for line in lines))

    def paste(self, text: str) -> None:
        (self.folder / "paste").write_text(text)
        self.tmux("load-buffer", "paste", ";", "paste-buffer", "-p")

    def click(self, column: int, row: int) -> None:
        self.send(f"\033[<0;{column};{row}M\033[<0;{column};{row}m")

    def click_cell(self, grid: int, cell: str) -> None:
        self.click(grid + 3 * (ord(cell[0]) - ord("A")), int(cell[1:]) + 2)

    def click_word(self, word: str) -> None:
        """The first place where it shows."""
        lines = self.see(rf"\b{word}\b").splitlines()
        row, found = next((row, found) for row, line in enumerate(lines, 1)
                          if (found := re.search(rf"\b{word}\b", line)))
        self.click(found.start() + 1, row)

    def resize(self, columns: int, rows: int) -> None:
        self.tmux("resize-window", "-x", str(columns), "-y", str(rows))

    def programs(self) -> list[int]:
        """The processes that the shell is running."""
        shell = self.ask("#{pane_pid}")
        return [int(pid) for pid in
                Path(f"/proc/{shell}/task/{shell}/children").read_text().split()]

    def modes(self) -> str:
        return self.ask("region #{scroll_region_upper}-#{scroll_region_lower}, "
                        "mouse #{mouse_any_flag}#{mouse_sgr_flag}")


def mark(screen: str, grid: int, cell: str) -> str:
    """A cell's three characters."""
    column = grid + 3 * (ord(cell[0]) - ord("A"))
    return screen.splitlines()[int(cell[1:]) + 1].ljust(80)[column - 2:column + 1]
