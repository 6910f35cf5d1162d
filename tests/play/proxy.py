"""A bad network on loopback, between one client and its server."""

import selectors
import socket
import threading
from collections import deque
from contextlib import suppress
from dataclasses import dataclass

from stage import Stage


@dataclass
class Cut:
    """The link breaks once more than this many bytes have tried to go that way."""
    toward_server: bool
    after: int


class Proxy:
    def __init__(self, stage: Stage, target: int):
        self.target: int | None = target  # a port; with none, callers are hung up on
        self.cuts: deque[Cut] = deque()  # one after another, each on the link of its time
        self.cuts_made = 0
        self.swallowing = False  # nothing gets through, not even that a side has closed
        self.swallowed = threading.Event()

        self.listener = stage.enter_context(socket.create_server(("127.0.0.1", 0)))
        self.port: int = self.listener.getsockname()[1]
        self.selector = stage.enter_context(selectors.DefaultSelector())
        self.selector.register(self.listener, selectors.EVENT_READ)
        self.peers: dict[socket.socket, socket.socket] = {}
        relay = threading.Thread(target=self.relay)
        relay.start()
        stage.callback(relay.join)
        stage.callback(self.listener.shutdown, socket.SHUT_RDWR)

    def relay(self) -> None:
        with suppress(OSError):  # from accept, once the listener is shut
            while True:
                for key, _ in self.selector.select():
                    if key.fileobj is self.listener:
                        self.join(self.listener.accept()[0])
                    elif key.fileobj in self.peers:
                        self.forward(*key.data)
        for end in self.peers:
            end.close()

    def join(self, client: socket.socket) -> None:
        server, target = socket.socket(), self.target
        if not target or self.swallowing or server.connect_ex(("127.0.0.1", target)):
            client.close()
            server.close()
            return
        self.peers |= {client: server, server: client}
        for end in (client, server):
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self.selector.register(end, selectors.EVENT_READ, (end, end is client))

    def forward(self, source: socket.socket, toward_server: bool) -> None:
        content = b""
        with suppress(OSError):
            content = source.recv(65536)
        if self.swallowing:
            self.swallowed.set()
            if not content:
                self.close(source)
            return

        passed = content
        if self.cuts and (cut := self.cuts[0]).toward_server == toward_server:
            passed = content[:cut.after]
            cut.after -= len(passed)
        with suppress(OSError):
            self.peers[source].sendall(passed)
        if passed != content:
            self.cuts_made += 1
            self.cuts.popleft()
        if passed != content or not content:
            self.close(self.peers[source])
            self.close(source)

    def close(self, end: socket.socket) -> None:
        if self.peers.pop(end, None):
            self.selector.unregister(end)
            end.close()
