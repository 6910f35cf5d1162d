"""Judges a game that was played out, from its last view and the rules."""

from wire import EMPTY, PASS, PLAY, Record, cards_match, read_board, ship_cells

SUNK, EMPTIED, PASSES = 1, 2, 3
WATER, HIT, SINKS_A = 0, 1, 2


def ships_left(game: str, shooter: Record, target: Record) -> int:
    afloat = ship_cells(game, target["fleet"])
    assert len({shot["cell"] for shot in shooter["shots"]}) == len(shooter["shots"])
    for shot in shooter["shots"]:
        result = WATER
        for number, ship in enumerate(afloat):
            if shot["cell"] in ship:
                ship.remove(shot["cell"])
                result = HIT if ship else SINKS_A + number
        assert shot["result"] == result
    return sum(map(bool, afloat))


def check_ending(game: str, content: bytes, outcome: Record) -> None:
    """Only the computer, in seat 1, is expected to pass."""
    board, winner = read_board(game, content), outcome["winner"]
    if game != "ucno":
        won, lost = board["sides"][winner], board["sides"][1 - winner]
        assert outcome["ending"] == SUNK
        assert ships_left(game, won, lost) == 0 and ships_left(game, lost, won) > 0
        return

    center = board["first_center"]
    for move in board["moves"]:
        assert (cards_match(move["center"], center) if move["action"] == PLAY
                else move["center"] == center)
        center = move["center"]
    if outcome["ending"] == EMPTIED:
        assert board["hands"][winner] == [EMPTY] * 4
        assert [move["action"] for move in board["moves"][winner::2]].count(PLAY) == 4
    else:
        assert outcome["ending"] == PASSES
        assert [move["action"] for move in board["moves"][1::2][-4:]] == [PASS] * 4
