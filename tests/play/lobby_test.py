"""Meeting people: lobbies, chat, challenges, watchers, clocks and the operator."""

from players import Table
from stage import NAVAL, Client, Stage


def gather(stage: Stage, names: str, *options: str) -> list[Client]:
    port = stage.server(*options).port
    return [stage.client(port, name) for name in names.split()]


def said(client: Client) -> list[str]:
    return [chat["text"] for chat in client.heard("chat")]


def test_people_are_paired_within_a_lobby_in_the_order_of_their_coming(stage: Stage) -> None:
    ana, bruno, iris, omar = gather(stage, "ana bruno iris omar")
    omar.ok("join Sala  Ñ", "play naval")
    bruno.ok("play naval", "cancel", "play ucno")
    ana.ok("play naval")
    assert not omar.heard("start") and not ana.heard("start")
    assert {row["name"]: (row["state"], row["game"]) for row in iris.query("who")["players"]} == {
        "ana": ("waiting", "naval"), "bruno": ("waiting", "ucno"), "iris": ("idle", None)}
    assert iris.query("lobbies")["lobbies"] == [{"name": "main", "players": 3},
                                                {"name": "Sala Ñ", "players": 1}]
    iris.ok("join sala n\u0303", "play naval")
    assert omar.expect("start")["opponent"] == "iris"
    iris.refused("join main", "in_game")
    iris.refused("leave", "cannot_leave")


def test_arrivals_and_waiters_show_up_unasked(stage: Stage) -> None:
    ana, bruno = gather(stage, "ana bruno")
    bruno.ok("play classic")
    while ana.expect("lobby")["players"][-1]["state"] != "waiting":
        pass
    bruno.leave()
    assert ana.expect("lobby", total=1)["players"][0]["name"] == "ana"


def test_chat_reaches_its_own_audience(stage: Stage) -> None:
    everyone = ana, bruno, iris, omar = gather(stage, "ana bruno iris omar")
    Table.pair("ucno", ana, bruno)
    iris.ok("watch ANA")
    ana.ok("say table")
    iris.ok("say gallery")
    omar.ok("say lobby")
    assert [said(client) for client in everyone] == [
        ["table"], ["table"], ["table", "gallery", "lobby"], ["lobby"]]


def test_an_ignored_player_is_not_heard_even_after_coming_back(stage: Stage) -> None:
    port = stage.server().port
    ana, bruno = stage.client(port, "ana"), stage.client(port, "bruno")
    ana.ok("ignore Bruno")
    ana.leave()
    ana = stage.client(port, "ana")
    bruno.ok("say hello", "challenge ana ucno")
    assert not said(ana) and not ana.heard("challenge")
    ana.refused("accept", "no_challenge")
    ana.ok("unignore bruno")
    bruno.ok("say again")
    assert said(ana) == ["again"]


def test_challenges_end_sensibly(stage: Stage) -> None:
    ana, bruno, iris, omar = gather(stage, "ana bruno iris omar")
    ana.refused("challenge ana ucno", "yourself")
    ana.refused("challenge nadie ucno", "no_such_player")
    omar.ok("challenge ana naval")
    assert ana.expect("challenge")["from"] == "omar"
    assert ana.refused("watch omra", "no_such_player").endswith("Did you mean omar?")
    ana.ok("no")
    omar.expect("notice", kind="declined")

    omar.ok("challenge ana naval")
    omar.leave()
    ana.expect("notice", kind="withdrawn", name="omar")
    ana.refused("accept", "no_challenge")

    bruno.ok("challenge ana classic")
    iris.ok("challenge ana ucno")
    ana.refused("accept", "which_challenge")
    ana.ok("challenge bruno classic")  # crossed
    assert Table(ana, bruno).start["game"] == "classic"
    iris.expect("notice", kind="unavailable", name="ana")
    iris.refused("challenge ana ucno", "player_busy")


def test_a_rematch_swaps_the_seats_and_keeps_the_score(stage: Stage) -> None:
    ana, bruno = gather(stage, "ana bruno")
    ana.refused("rematch", "none_finished")
    ana.ok("challenge bruno ucno")
    bruno.ok("accept")
    table = Table(ana, bruno)
    first, second = table.seats
    table.resign(1)

    first.ok("rematch")
    assert second.expect("rematch")["game"] == "ucno"
    second.ok("rematch")
    table = Table(ana, bruno)
    assert table.seats == [second, first]
    assert table.resign(0)[0]["score"] == [0, 2]
    second.leave()
    first.expect("lobby", total=1)
    first.refused("rematch", "player_gone")


def test_a_watcher_joins_midway_and_sees_the_fleets_only_at_the_end(stage: Stage) -> None:
    ana, bruno, iris = gather(stage, "ana bruno iris")
    iris.refused("watch ana", "not_playing")
    table = Table.pair("naval", ana, bruno)
    for _ in range(4):
        table.move()
    iris.ok("watch bruno")
    assert iris.expect("start")["seat"] is None
    view = iris.expect("view")
    assert (view["fleet"], view["opponent_fleet"], view["your_turn"]) == (None, None, False)
    assert (view["shots"], view["incoming"]) == (table.views[0]["shots"], table.views[1]["shots"])
    iris.refused("fire A1", "no_game")

    iris.ok("leave")
    table.move()
    assert not iris.heard("view")
    iris.ok("watch ana")
    table.resign(1)
    assert iris.expect("view", phase="over")["opponent_fleet"] == table.views[1]["fleet"]
    assert iris.expect("end")["result"] == "win"


def test_whoever_waits_may_claim_once_the_other_is_out_of_time(stage: Stage) -> None:
    table = Table.pair("naval", *gather(stage, "ana bruno", "--move-time", "1"))
    quick, slow = table.seats
    for client in table.seats:
        client.expect("overdue")
    quick.refused("claim", "not_overdue")  # while late too
    quick.ok("go")
    slow.refused("claim", "not_overdue")
    quick.ok("claim")
    end = slow.expect("end")
    assert (end["result"], end["reason"]) == ("loss", "timeout")


def test_nobody_may_claim_in_time(stage: Stage) -> None:
    table = Table.pair("ucno", *gather(stage, "ana bruno"))
    table.seats[1].refused("claim", "not_overdue")


def test_being_away_is_judged_by_the_grace_not_by_the_time_for_a_move(stage: Stage) -> None:
    table = Table.pair("ucno", *gather(stage, "ana bruno", "--move-time", "3", "--grace", "4"))
    table.seats[0].kill()
    assert table.seats[1].expect("opponent")["seconds"] == 4
    end = table.seats[1].expect("end", "overdue")
    assert (end["result"], end["reason"]) == ("win", "abandoned")


def test_the_operator_mutes_kicks_and_announces(stage: Stage) -> None:
    host, ana, bruno = gather(stage, "jefa ana bruno", "--operator", stage.key("jefa"))
    for line in ("kick bruno", "ban bruno", "mute bruno", "release bruno", "announce hi"):
        ana.refused(line, "not_operator")
    host.ok("mute ana")
    ana.refused("say hello", "muted")
    host.ok("unmute ana")
    ana.ok("say hello", "join elsewhere", "ignore jefa")
    host.ok("announce lunch", "kick bruno")
    assert said(ana) == ["hello", "lunch"]
    assert bruno.expect("bye")["code"] == "kicked" and bruno.status() == 1


def test_a_ban_holds_name_and_key_over_a_restart_but_never_an_operators_key(stage: Stage) -> None:
    options = ("--operator", stage.key("jefa"))
    server = stage.server(*options)
    port = server.port
    host, pupil = stage.client(port, "jefa"), stage.client(port, "pupil", home="jefa")
    troll, twin = stage.client(port, "troll"), stage.client(port, "twin", home="troll")
    host.ok("ban troll", "ban pupil")
    assert [client.expect("bye")["code"] for client in (troll, twin, pupil)] == ["banned"] * 3

    server.kill()
    stage.server(*options, port=port)
    host.expect("link", state="back")
    assert stage.knock(port, "troll", "elsewhere") == "banned"
    assert stage.knock(port, "fresh", "troll") == "banned"
    assert stage.knock(port, "pupil", "jefa") == "banned"
    assert stage.knock(port, "classmate", "jefa") == "welcome"
    host.ok("unban twin")
    assert [stage.knock(port, name, "troll") for name in ("twin", "troll")] == [
        "welcome", "banned"]
    host.ok("unban troll")
    assert stage.knock(port, "troll", "troll") == "welcome"


def test_a_released_name_goes_to_the_next_key_with_its_games(stage: Stage) -> None:
    port = stage.server("--operator", stage.key("jefa")).port
    host, old = stage.client(port, "jefa"), stage.client(port, "Straße", home="old")
    Table.solo(old, "ucno").resign(0)
    done = stage.run(NAVAL, "connect", f"127.0.0.1:{port}", "--name", "STRASSE", home="new")
    assert done.returncode == 1 and "ask the server's operator to release it" in done.stderr

    host.ok("release strasse")
    assert old.expect("bye")["code"] == "released"
    assert stage.client(port, "Straße", home="new").query("history")["total"] == 1
    assert stage.knock(port, "Straße", "old") == "name_taken"


def test_a_second_connection_takes_over_the_name_and_the_game(stage: Stage) -> None:
    port = stage.server().port
    first = stage.client(port, "ana")
    table = Table.solo(first, "ucno")
    second = stage.client(port, "ANA", home="ana")
    assert first.status() == 1 and "--name" in first.errors()
    assert second.expect("start")["resumed"] and second.expect("view") == table.views[0]


def test_only_newcomers_need_the_password(stage: Stage) -> None:
    port = stage.server(*stage.password("\ufeffcontrasen\u0303a \r\nsecond line\n")).port
    assert stage.knock(port, "ana", "ana") == "password_needed"
    stage.client(port, "ana", NAVAL_PASSWORD="contraseña").leave()
    assert stage.knock(port, "ana", "ana") == "welcome"
    assert stage.knock(port, "other", "ana") == "password_needed"


def test_a_class_on_one_address_and_account_gets_in_and_back_in(stage: Stage) -> None:
    server = stage.server(limits=True)
    pupils = [stage.launch("connect", f"127.0.0.1:{server.port}", "--name", f"pupil {number}",
                           home="class") for number in range(31)]
    for pupil in pupils:
        assert pupil.read()["event"] == "welcome"
    server.kill()
    stage.server(port=server.port, limits=True)
    for pupil in pupils:
        pupil.expect("link", state="back")
    assert pupils[0].query("who")["total"] == 31
    assert len((stage.state("class") / "known_servers").read_text().splitlines()) == 2


def test_a_first_name_will_do_where_it_fits_one_person_but_not_for_a_ban(stage: Stage) -> None:
    port = stage.server("--operator", stage.key("ana")).port
    jose, *_ = (stage.client(port, name) for name in ("José Ñuñez", "Mary Ann", "Mary Lou"))
    ana = stage.client(port, "ana")
    for line, game in (("challenge jose to classic", "classic"),
                       ("challenge jose nunez uno", "ucno"), ("desafiar a José a naval", "naval")):
        ana.ok(line)
        assert jose.expect("challenge")["game"] == game
    ana.refused("challenge mary ucno", "no_such_player")
    ana.refused("challenge jos ucno", "no_such_player")
    assert "Did you mean José Ñuñez?" in ana.refused("ban jose", "no_such_player")
