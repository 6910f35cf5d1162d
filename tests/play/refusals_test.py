"""What navald refuses from a client that does not check first, as ours does."""

import random
import ssl

import pytest

from dialer import Dialer
from poison import POISONS
from stage import Stage
from wire import (FIRST_PAGE, PASS, PLAY, SWAP, Connection, blob, cards_match, client_context, fire,
                  hello, make_identity, move, pair, place, read_board, request, step, u32)

FLEET = [(10 * row, False) for row in range(5)]


def assert_refused(players: list[Connection], seat: int, *cases: tuple[bytes, str]) -> None:
    """Each move gets its code, and neither player is sent a view."""
    for content, code in cases:
        assert (content, players[seat].ask("move", players[seat].next_move(content))) == (
            content, code)
    for player in players:
        player.catch_up()
        assert "view" not in [message["type"] for message in player.inbox]


def paired(stage: Stage, game: str) -> tuple[Dialer, list[Connection]]:
    dial = Dialer(stage, stage.server().port)
    return dial, pair(game, dial.player("ana"), dial.player("bruno"))


def test_unlawful_fleets_and_salvos_change_nothing(stage: Stage) -> None:
    _, players = paired(stage, "naval")
    rng = random.Random(1)
    assert_refused(players, 0,
                   (place(FLEET[:4]), "fleet_incomplete"),
                   (place([*FLEET[:4], (46, False)]), "off_grid"),
                   (place([*FLEET[:4], (69, True)]), "off_grid"),
                   (place([*FLEET[:4], (1, True)]), "overlap"),
                   (place([*FLEET, (90, False)]), "bad_move"),
                   (place(FLEET) + b"\0", "bad_move"),
                   (b"", "bad_move"),
                   (fire(1, 2, 3), "still_placing"))
    step(players, rng, place(FLEET))
    assert_refused(players, 0, (place(FLEET), "not_your_turn"), (fire(1, 2, 3), "not_your_turn"))
    step(players, rng, place(FLEET))
    assert_refused(players, 1, (fire(1, 2, 3), "not_your_turn"))
    for _ in players:
        step(players, rng, fire(1, 2, 3))
    assert_refused(players, 0,
                   (fire(4, 5), "salvo_incomplete"),
                   (fire(4, 5, 6, 7), "bad_move"),
                   (fire(4, 5, 4), "already_chosen"),
                   (fire(4, 5, 3), "already_fired"),
                   (fire(4, 5, 100), "off_grid"),
                   (place(FLEET), "fleet_complete"))
    step(players, rng, fire(4, 5, 6))
    shots = read_board("naval", players[0].view["board"])["sides"][0]["shots"]
    assert [shot["cell"] for shot in shots] == [1, 2, 3, 4, 5, 6]


def test_unlawful_cards_change_nothing(stage: Stage) -> None:
    _, players = paired(stage, "ucno")
    assert_refused(players, 1, (bytes([PASS, 0]), "not_your_turn"))
    assert_refused(players, 0, (bytes([PLAY, 4]), "no_such_slot"), (bytes([PASS, 1]), "bad_move"),
                   (bytes([4, 0]), "bad_move"), (bytes([SWAP]), "bad_move"))

    def swap_until(matching: bool) -> None:
        while True:
            board = read_board("ucno", players[0].view["board"])
            if cards_match(board["hands"][0][0], board["first_center"]) == matching:
                return
            for _ in players:
                step(players, random.Random(), bytes([SWAP, 0]))

    swap_until(matching=False)
    assert_refused(players, 0, (bytes([PLAY, 0]), "no_match"))
    swap_until(matching=True)
    for action in (PLAY, SWAP):
        step(players, random.Random(), bytes([action, 0]))
    assert_refused(players, 0, (bytes([PLAY, 0]), "empty_slot"), (bytes([SWAP, 0]), "empty_slot"))


def test_a_move_counts_only_in_its_own_game_place_and_seat(stage: Stage) -> None:
    dial, players = paired(stage, "ucno")
    first, game_id, swap = players[0], players[0].view["id"], bytes([SWAP, 0])
    for _ in players:
        step(players, random.Random(), swap)
    for other_id, number in ((game_id, 0), (game_id, 2), (game_id + 1, 1), (0, 1)):
        assert first.ask("move", u32(other_id), u32(number), move(swap)) == "stale_move"
    assert first.ask("resign", u32(game_id + 1)) == "stale_move"
    assert players[1].ask("claim") == "not_overdue"

    watcher = dial.player("carla")
    watcher.ok("watch", blob("ana"))
    assert watcher.ask("move", first.next_move(swap)) == "no_game"
    assert watcher.ask("resign", u32(game_id)) == "no_game"
    assert first.query("games", FIRST_PAGE)["rows"][0]["moves"] == 2


def test_poisoned_text_reaches_no_other_screen_and_not_the_log(stage: Stage) -> None:
    server = stage.server()
    dial = Dialer(stage, server.port)
    witness = dial.player("witness")
    for text in (b"evil" + poison for poison in POISONS):
        assert dial.greet(text)[1] == dial.greet("mallory", lobby=text)[1] == "malformed"
        for name in ("join", "say"):
            mallory = dial.player("mallory")
            mallory.send(request(name, blob(text)))
            assert mallory.answer() == "malformed"
    assert dial.greet("evil\u200b")[1] == "bad_name"

    dial.player("Ñandú 😀").ok("say", blob("%s %n fine"))
    assert witness.expect("chat", name="Ñandú 😀")["line"] == "%s %n fine"
    witness.ok("lobbies", FIRST_PAGE)
    assert not any(b"evil" in message["raw"] for message in witness.received)
    assert "evil" not in server.errors() and "Ñandú 😀 arrives" in server.errors()


@pytest.mark.parametrize("fault", ("TLS 1.2", "another ALPN", "no ALPN", "no key"))
def test_only_tls_13_with_our_alpn_and_a_key_is_served(stage: Stage, fault: str) -> None:
    server = stage.server()
    dial = Dialer(stage, server.port)
    context = client_context(None if fault == "no key" else make_identity(stage.root / "odd.pem"))
    if fault == "TLS 1.2":
        context.maximum_version = ssl.TLSVersion.TLSv1_2
    elif "ALPN" in fault:
        context.set_alpn_protocols([] if fault == "no ALPN" else ["naval/2", "http/1.1"])
    with pytest.raises((ssl.SSLError, ConnectionError)), context.wrap_socket(dial.tcp()) as link:
        stranger = Connection(link)
        stranger.send(hello("ana"))
        stranger.read()
    assert dial.greet("ana")[1] == "ok"  # so the stranger's key did not get the name
