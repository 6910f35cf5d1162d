"""What can befall a server for a while."""

import resource
import signal
from collections.abc import Iterator
from contextlib import contextmanager

from stage import Program, Server


def limit_files(server: Server, size: int) -> int:
    """No file of its may grow past that size. Returns the limit that there was."""
    usual, most = resource.prlimit(server.child.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.child.pid, resource.RLIMIT_FSIZE, (size, most))
    return usual


@contextmanager
def full_disk(server: Server, file_size: int = 1024) -> Iterator[None]:
    usual = limit_files(server, file_size)
    try:
        yield
    finally:
        limit_files(server, usual)


@contextmanager
def suspension(program: Program) -> Iterator[None]:
    program.child.send_signal(signal.SIGSTOP)
    yield
    program.child.send_signal(signal.SIGCONT)
