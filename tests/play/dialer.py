"""Raw connections that end with their stage."""

import socket
from typing import Any

from stage import PATIENCE, Stage
from wire import Connection, client_context, hello, make_identity


class Dialer:
    def __init__(self, stage: Stage, port: int):
        self.stage, self.port = stage, port

    def tcp(self, source: str = "127.0.0.1") -> socket.socket:
        """All of 127.0.0.0/8 is loopback, so a test can come from several addresses."""
        return self.stage.enter_context(
            socket.create_connection(("127.0.0.1", self.port), PATIENCE, (source, 0)))

    def tls(self, key: str = "shared", source: str = "127.0.0.1") -> Connection:
        identity = self.stage.root / f"{key}.pem"
        context = client_context(identity if identity.exists() else make_identity(identity))
        link = self.tcp(source)
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return Connection(self.stage.enter_context(context.wrap_socket(link)))

    def greet(self, name: str | bytes, key: str = "shared", source: str = "127.0.0.1",
              **fields: Any) -> tuple[Connection, str]:
        """A connection, and the answer to its HELLO."""
        connection = self.tls(key, source)
        connection.send(hello(name, **fields))
        return connection, connection.answer()

    def player(self, name: str, **options: Any) -> Connection:
        connection, answer = self.greet(name, **options)
        assert answer == "ok"
        return connection
