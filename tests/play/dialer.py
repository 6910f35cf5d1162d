"""Raw connections that end with their stage."""

import socket
import ssl
from functools import cache
from pathlib import Path
from typing import Any

from stage import PATIENCE, Stage
from wire import Connection, client_context, hello, make_identity


@cache
def context_of(identity: Path) -> ssl.SSLContext:
    return client_context(make_identity(identity))


class Dialer:
    def __init__(self, stage: Stage, port: int, source: str = "127.0.0.1"):
        self.stage, self.port, self.source = stage, port, source

    def tcp(self, source: str = "") -> socket.socket:
        """All of 127.0.0.0/8 is loopback, so a test can come from several addresses."""
        link = socket.create_connection(("127.0.0.1", self.port), PATIENCE,
                                        (source or self.source, 0))
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return self.stage.enter_context(link)

    def tls(self, key: str = "shared", source: str = "") -> Connection:
        context = context_of(self.stage.root / f"{key}.pem")
        return Connection(self.stage.enter_context(context.wrap_socket(self.tcp(source))))

    def greet(self, name: str | bytes, key: str = "shared", source: str = "",
              **fields: Any) -> tuple[Connection, str]:
        """A connection, and the answer to its HELLO."""
        connection = self.tls(key, source)
        connection.send(hello(name, **fields))
        return connection, connection.answer()

    def player(self, name: str, **options: Any) -> Connection:
        connection, answer = self.greet(name, **options)
        assert answer == "ok"
        return connection
