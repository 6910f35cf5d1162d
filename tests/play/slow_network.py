"""Usage: unshare --net python3 slow_network.py SECONDS

Prints two addresses. What is sent to the second reaches the first that much later, and so does
the answer on its way back.
"""

import fcntl
import os
import select
import struct
import subprocess
import sys
import time
from collections import deque

NEAR, FAR = "10.99.0.1", "10.99.0.2"
TUNSETIFF, IFF_TUN, IFF_NO_PI = 0x400454CA, 0x0001, 0x1000


def mirror(delay: float) -> None:
    tunnel = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(tunnel, TUNSETIFF, struct.pack("16sH22x", b"far", IFF_TUN | IFF_NO_PI))
    subprocess.run(f"ip address add {NEAR} peer {FAR} dev far && ip link set far up",
                   shell=True, check=True)
    print(NEAR, FAR, flush=True)
    held: deque[tuple[float, bytes]] = deque()
    while True:
        if select.select([tunnel], [], [], max(0, held[0][0] - time.monotonic()) if held
                         else None)[0]:
            packet = os.read(tunnel, 65536)
            if packet[0] >> 4 == 4:  # swapping the addresses leaves the checksums right
                held.append((time.monotonic() + delay,
                             packet[:12] + packet[16:20] + packet[12:16] + packet[20:]))
        else:
            os.write(tunnel, held.popleft()[1])


if __name__ == "__main__":
    mirror(float(sys.argv[1]))
