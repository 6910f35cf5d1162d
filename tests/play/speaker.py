"""naval --plain at a terminal, as a screen reader's user has it."""

import os
import re
import select
import subprocess
from contextlib import suppress

from stage import NAVAL, PATIENCE, Stage


class Speaker:
    def __init__(self, stage: Stage, *arguments: str, home: str = "ana"):
        self.keyboard, terminal = os.openpty()
        self.child = subprocess.Popen([NAVAL, "--plain", *arguments], stdin=terminal,
                                      stdout=terminal, stderr=terminal,
                                      env=stage.environment(home, TERM="dumb"))
        os.close(terminal)
        self.heard = ""  # all of it, with the echo of what was typed
        self.unread = b""
        stage.callback(self.close)

    def close(self) -> None:
        with suppress(OSError, subprocess.TimeoutExpired):
            os.write(self.keyboard, b"\x04")
            self.child.wait(1)
        self.child.kill()
        self.child.wait()
        os.close(self.keyboard)

    def line(self) -> str:
        while b"\n" not in self.unread:
            assert select.select([self.keyboard], [], [], PATIENCE)[0], self.heard[-2000:]
            self.unread += os.read(self.keyboard, 65536)
        line, _, self.unread = self.unread.partition(b"\n")
        self.heard += line.decode() + "\n"
        return line.decode().strip("\r\a")

    def hear(self, pattern: str) -> list[str]:
        """The lines up to one that begins so."""
        lines = [self.line()]
        while not re.match(pattern, lines[-1]):
            lines.append(self.line())
        return lines

    def ask(self, line: str, pattern: str) -> list[str]:
        os.write(self.keyboard, line.encode() + b"\n")
        return self.hear(pattern)
