"""A bare terminal line, for what tmux would hide: other character sets, and terminals' answers."""

import fcntl
import os
import select
import struct
import subprocess
import termios
import time
from collections.abc import Callable
from contextlib import suppress

from stage import PATIENCE, Stage

WHERE_IS_THE_CURSOR = b"\033[6n"


class Line:
    """naval on a terminal of 80 by 24, which gives each of a picture's marks `mark_columns`."""

    def __init__(self, stage: Stage, *arguments: str | bytes, home: str = "ana",
                 mark_columns: int = 1, **environment: str):
        self.mark_columns = mark_columns
        self.written = self.unseen = b""
        self.fd, far = os.openpty()
        fcntl.ioctl(far, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
        os.set_blocking(self.fd, False)
        self.child = subprocess.Popen(
            ["setsid", "--ctty", stage.naval, *arguments], stdin=far, stdout=far, stderr=far,
            env=stage.environment(home, **{"TERM": "xterm", **environment}))
        os.close(far)
        stage.callback(self.close)

    def close(self) -> None:
        self.child.terminate()
        with suppress(OSError, AssertionError):
            self.exchange(b"", lambda: False)
        self.child.kill()
        self.child.wait()
        os.close(self.fd)

    def exchange(self, keys: bytes, done: Callable[[], bool]) -> None:
        deadline = time.monotonic() + PATIENCE
        while keys or not done():
            readable, writable, _ = select.select([self.fd], [self.fd] if keys else [], [],
                                                  max(0, deadline - time.monotonic()))
            assert readable or writable, self.unseen[-2000:]
            if readable:
                output = os.read(self.fd, 65536)
                self.written += output
                self.unseen += output
                if WHERE_IS_THE_CURSOR in output:
                    keys += b"\033[1;%dR" % (1 + self.mark_columns)
            else:
                with suppress(BlockingIOError):
                    keys = keys[os.write(self.fd, keys):]

    def send(self, keys: str | bytes) -> None:
        self.exchange(keys.encode() if isinstance(keys, str) else keys, lambda: True)

    def see(self, text: str | bytes) -> None:
        """Waits for it to be written, after whatever was seen last."""
        wanted = text.encode() if isinstance(text, str) else text
        self.exchange(b"", lambda: wanted in self.unseen)
        self.unseen = self.unseen.partition(wanted)[2]
