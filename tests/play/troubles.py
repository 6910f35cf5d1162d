"""What can befall a server for a while."""

import resource
import signal
from collections.abc import Iterator
from contextlib import contextmanager

from stage import Program, Server


@contextmanager
def full_disk(server: Server) -> Iterator[None]:
    usual = resource.prlimit(server.child.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.child.pid, resource.RLIMIT_FSIZE, (1024, usual[1]))
    try:
        yield
    finally:
        resource.prlimit(server.child.pid, resource.RLIMIT_FSIZE, usual)


@contextmanager
def suspension(program: Program) -> Iterator[None]:
    program.child.send_signal(signal.SIGSTOP)
    yield
    program.child.send_signal(signal.SIGCONT)
