"""A client is sent only what it has said that it can read."""

import random

from dialer import Dialer
from stage import Stage
from wire import FIRST_PAGE, Connection, blob, finish, pair, u8, u32

IDLE = 0


def cards_only(dial: Dialer, name: str = "carla", **fields: int) -> Connection:
    return dial.player(name, key=name, games=["ucno", "a game to come"], **fields)


def test_features_are_told_to_a_client_that_tells_some(stage: Stage) -> None:
    dial = Dialer(stage, stage.server().port)
    assert dial.player("ana").expect("welcome")["features"] is None
    later = dial.player("bruno", games=["ucno"], features=["other-values", "a feature to come"])
    assert "other-values" in later.expect("welcome")["features"]


def test_a_game_that_the_client_lacks_is_refused_and_never_named(stage: Stage) -> None:
    dial = Dialer(stage, stage.server().port)
    ana, bruno = dial.player("ana", key="ana"), dial.player("bruno", key="bruno")
    for game in "classic", "ucno":
        finish(pair(game, ana, bruno), random.Random(1))
    pair("classic", ana, bruno)
    carla, dora = cards_only(dial), dial.player("dora")

    assert carla.expect("welcome")["games"] == ["ucno"]
    for name, fields in [("play", blob("classic")), ("solo", blob("classic") + u8(1) + u8(0)),
                         ("challenge", blob("dora") + blob("classic")), ("watch", blob("ana")),
                         ("replay", u32(1) + u32(0)), ("top", blob("classic") + u8(9))]:
        assert carla.ask(name, fields) == "needs_newer", name
    assert dora.ask("challenge", blob("carla"), blob("classic")) == "they_need_newer"

    [person] = [row for row in carla.query("who", FIRST_PAGE)["rows"] if row["name"] == "ana"]
    [standing] = carla.query("stats", blob("ana"))["rows"]
    assert (person["activity"], person["ratings"]) == (IDLE, [standing["rating"]])
    assert carla.query("games", FIRST_PAGE)["rows"] == []
    assert len(carla.query("top", blob(""), u8(50))["rows"]) == 2
    carla.ok("replay", u32(2), u32(0))
    finish(pair("ucno", carla, dora), random.Random(1))
    assert not any(b"classic" in message["raw"] for message in carla.received)


def test_a_player_cannot_return_to_a_game_with_a_client_that_lacks_it(stage: Stage) -> None:
    dial = Dialer(stage, stage.server().port)
    ana, bruno = dial.player("ana", key="ana"), dial.player("bruno", key="bruno")
    pair("classic", ana, bruno)
    assert dial.greet("ana", key="ana", games=["ucno"])[1] == "needs_newer"

    ana.link.close()
    bruno.expect("notice", name="ana")
    bruno.ok("resign", u32(1))
    ana = cards_only(dial, "ana", game_id=1)
    assert ana.query("history", FIRST_PAGE)["rows"] == []
    assert ana.ask("rematch") == "needs_newer"
    assert not any(b"classic" in message["raw"] for message in ana.received)


def test_a_kept_game_that_the_client_lacks_stays_kept(stage: Stage) -> None:
    dial = Dialer(stage, stage.server().port)
    dial.player("ana", key="ana").ok("solo", blob("classic"), u8(1), u8(False))
    assert not any(b"classic" in message["raw"] for message in cards_only(dial, "ana").received)
    assert dial.player("ana", key="ana").expect("start")["resumed"]


def test_nor_is_such_a_game_named_as_kept_or_in_the_trend(stage: Stage) -> None:
    dial = Dialer(stage, stage.server().port)
    ana = dial.player("ana")
    for game in "classic", "ucno":
        ana.ok("solo", blob(game), u8(1), u8(False))
        ana.expect("view")
        finish([ana], random.Random(1))
        ana.ok("solo", blob(game), u8(1), u8(False))
        ana.ok("leave")
        ana.inbox.clear()
    ana = dial.player("ana", games=["ucno"], features=["daily", "progress"])
    assert ana.expect("welcome")["kept"] == ["ucno"]
    assert [game["game"] for game in ana.query("stats", blob(""))["trend"]] == ["ucno"]


def test_a_tournament_of_a_game_that_the_client_lacks_leaves_it_out(stage: Stage) -> None:
    port = stage.server("--operator", stage.key("teacher")).port
    teacher = stage.client(port, "teacher")
    carla = Dialer(stage, port).player("carla", games=["ucno"], features=["clocks", "tournaments"])
    teacher.ok("tournament classic 5", "resume")
    teacher.refused("resume carla", "they_need_newer")
    assert [row["name"] for row in teacher.query("standings")["rows"]] == ["teacher"]
    carla.ok("solo", blob("ucno"), u8(1), u8(False))
    assert not any(b"classic" in message["raw"] for message in carla.received)
