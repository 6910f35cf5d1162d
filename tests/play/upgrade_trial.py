"""The 1.0 package is upgraded under people who are playing. Only tests/upgrade may run this."""

import os
import subprocess
from pathlib import Path

from players import Table
from stage import Stage


def install(package: str) -> bytes:
    subprocess.run(["dpkg", "--install", os.environ[package]], check=True)
    subprocess.run(["dpkg", "--audit", "naval"], check=True)
    return Path("/usr/bin/navald").read_bytes()


def test_games_go_on_through_an_upgrade(tmp_path: Path) -> None:
    asked = Path("/run/asked")
    old_server = install("OLD_PACKAGE")
    asked.unlink()
    with Stage(tmp_path, Path("/usr/bin")) as stage:
        server = stage.server()
        ana, bruno = stage.client(server.port, "ana"), stage.client(server.port, "bruno")
        carla = stage.launch(home="carla")
        Table.pair("ucno", ana, bruno).finish()
        table, solo = Table.pair("naval", ana, bruno), Table.solo(carla, "classic", "easy")
        for _ in range(5):
            table.move()
            solo.move()

        assert install("NEW_PACKAGE") != old_server
        table.move()
        solo.move()
        orders = asked.read_text().replace("--system ", "").splitlines()
        assert orders == ["daemon-reload", "try-restart navald.service"]
        server.stop()
        assert stage.server(port=server.port).fingerprint == server.fingerprint

        # ana's naval is still the old one, and finds its way back. The others start theirs again.
        bruno.leave()
        carla.leave()
        bruno, carla = stage.client(server.port, "bruno"), stage.launch(home="carla")
        for before, after in (table, Table(ana, bruno)), (solo, Table(carla)):
            assert [view["shots"] for view in after.views] == [
                view["shots"] for view in before.views]
            end = after.finish()[0]
            assert (end["id"], end["reason"]) == (before.start["id"], "sunk")
        assert [game["game"] for game in bruno.query("history")["games"]] == ["naval", "ucno"]
