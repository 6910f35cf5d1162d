"""A cap on a running program's memory, so that growth without bound kills it."""

import resource
from pathlib import Path

MEGABYTE = 1 << 20


def cap_memory(pid: int, headroom: int) -> None:
    """A sanitized program is left alone, since it needs terabytes of addresses."""
    program = Path(f"/proc/{pid}/exe").read_bytes()
    if b"__asan_init" in program or b"__tsan_init" in program:
        return
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[0])
    cap = pages * resource.getpagesize() + headroom
    resource.prlimit(pid, resource.RLIMIT_AS, (cap, cap))
