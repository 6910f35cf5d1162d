"""Play by ear, with --plain. With -s, the counts of words are printed."""

import random
import re
from statistics import mean

import pytest

from players import CELLS, GAMES, Table
from speaker import Speaker
from stage import NAVAL, Program, Stage

WORDS_MOST = {"classic": 15, "naval": 30, "ucno": 30}
MY_TURN, OVER = "Your turn|Tu turno", '(Type "rematch"|Escribe "revancha")'
SINKING = re.compile("sunk|hundido|runs from|va de")


class Player(Program):
    """Knows only what it has heard."""

    def __init__(self, stage: Stage, game: str, language: str):
        super().__init__([NAVAL, "--plain", "--lang", language, "solo", game, "easy"],
                         stage.environment("ana"), stage.new_log())
        stage.callback(self.kill)
        self.game, self.cells = game, random.Random(1).sample(CELLS, 100)

    def hear(self, pattern: str) -> str:
        lines = [self.line()]
        while not re.match(pattern, lines[-1]):
            lines.append(self.line())
        return "\n".join(lines)

    def choose(self, heard: str) -> str:
        if self.game != "ucno":
            count = 3 if self.game == "naval" else 1
            return " ".join(self.cells.pop() for _ in self.cells[:count])
        if playable := re.search(r"(?:Playable|Puedes jugar): \w+ (\d)", heard):
            return f"play {playable[1]}"
        self.type("board hand")
        hand = self.line()
        playable = re.search(r"(\d): [^.]*, (playable|se puede jugar)", hand)
        held = re.findall(r"(\d): \d", hand)
        return f"play {playable[1]}" if playable else f"swap {held[0]}"

    def play(self) -> list[str]:
        """What is heard from each move of the player's to the next."""
        if self.game != "ucno":
            self.type("go")
        turns = [self.hear(MY_TURN)]
        while not re.search(OVER, turns[-1]):
            self.type(self.choose(turns[-1]))
            turns.append(self.hear(f"{MY_TURN}|{OVER}"))
        return turns


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game_is_played_by_ear_in_few_words(stage: Stage, game: str, language: str) -> None:
    ana = Player(stage, game, language)
    counts: list[int] = []
    while len(counts) < 30:
        turns = ana.play()
        assert re.search('"(board|tablero) (last|último)"', turns[0] + turns[1])
        assert re.search("You win!|computer wins|A draw|Ganaste|Ganó|Empate", turns[-1])
        counts += [len(turn.split()) for turn in turns[2:-1] if not SINKING.search(turn)]
        ana.type("rematch")
        ana.cells = random.Random(2).sample(CELLS, 100)
    print(f"\n{game}, {language}: {mean(counts):.1f} words a turn, at most {max(counts)}")
    assert max(counts) <= WORDS_MOST[game]

    for line in ("board", "resign", "review", "replay", "next 4", "history", "stats", "help",
                 "rules"):
        ana.type(line)
    ana.input.close()
    heard = "\n".join([*turns, (ana.unread + ana.output.read()).decode()])
    assert ana.status() == 0
    assert not re.search(r"\b[A-J] (hit|water|tocado|agua)|sunk [A-E]\b", heard)
    for line in filter(None, heard.splitlines()):
        assert re.fullmatch(r"[ -~áéíóúñÁÉÍÓÚ¡¿]*[.!?:]", line) and "  " not in line, line


def test_a_sunk_ship_is_named_and_placed_and_questions_get_short_answers(stage: Stage) -> None:
    port = stage.server().port
    bruno = stage.client(port, "bruno")
    bruno.ok("play classic")
    ana = Speaker(stage, "connect", f"127.0.0.1:{port}", "--name", "ana")
    ana.ask("play classic", "Place your ships, starting with the destroyer")
    bruno_starts = bruno.expect("start")["seat"] == 0
    bruno.expect("view")
    for row in range(1, 6):
        bruno.ok(f"a{row} h")
        ana.ask(f"a{row} h", "The ")
    bruno.ok("ready")
    ana.ask("ready", "Both fleets")
    bruno.expect("view", phase="firing")
    if bruno_starts:
        bruno.ok("j1")
    ana.hear("Your turn")

    def reply(cell: str) -> None:
        bruno.expect("view", your_turn=True)
        bruno.ok(cell)

    def turn(mine: str, theirs: str) -> list[str]:
        heard = ana.ask(mine, "You fire")
        reply(theirs)
        return heard[1:] + ana.hear("Your turn")

    turn("j9", "j2")
    assert turn("a5", "j3") == ["You fire: A5 hit.", "bruno fires: J3 water.", "Your turn."]
    assert turn("b1", "c4")[1] == "bruno fires: C4 hits your battleship."
    assert turn("a1", "j4")[:3] == [
        "You fire: A1 sunk.",
        "You sink the destroyer, of 2 cells! The destroyer runs from A1 to B1.",
        "bruno's ships afloat: submarine, cruiser, battleship, carrier."]
    ana.ask("hits", r"Unfinished hits: A5\. Open beside them: A4, B5, A6\.$")
    ana.ask("board row 1", r"Your shots: A1 sunk destroyer, B1 sunk destroyer\.$")
    ana.ask("board C4", r"Your fleet: C4 hit battleship\.$")
    ana.ask("board last", "bruno fires: J4 water")
    ana.ask("board weather", 'You can ask "board E5"')
    bruno.refused("board C4", "usage")
    bruno.refused("hits", "unknown_command")

    ana.ask("j8", "You fire")
    ana.ask("b5", r"Pending: B5\.")
    reply("j5")
    ana.hear('Your turn: type "fire" for B5')
    assert len(bruno.query("board")["incoming"]) == 5
    ana.ask("fire", "You fire: B5 hit")


def test_chat_is_one_enter_away_and_a_lone_3_is_asked_about(stage: Stage) -> None:
    port = stage.server().port
    bruno = stage.client(port, "bruno")
    ana = Speaker(stage, "connect", f"127.0.0.1:{port}", "--name", "ana")
    ana.ask("oops", '.*"say oops"')
    ana.ask("who", "bruno, free")
    ana.ask("\ngg", '.*"say gg"')
    ana.ask("", "ana says: gg")
    assert [chat["text"] for chat in bruno.heard("chat")] == ["gg"]

    ana.ask("solo ucno easy", "Your turn")
    ana.ask("3", "On the menu, 3 is")
    ana.ask("no", "Nothing has changed")
    ana.ask("board last", "Nobody has moved yet")
    ana.ask("pass", "You pass")
    script = Table.solo(bruno, "ucno")
    script.move("3")
    assert script.views[0]["passes"][0] == 1


def test_placing_by_ear_names_each_ship_once_until_the_fleet_is_whole(stage: Stage) -> None:
    typed = "a1\na2 h\na3 h\nboard\nrandom\n"
    heard = stage.run(NAVAL, "--plain", "solo", "naval", typed=typed).stdout.splitlines()
    assert heard[-8:-2] == [
        "The destroyer runs from A2 to B2.", "Cruiser, 3 cells: type its first cell, and h or v.",
        "The cruiser runs from A3 to C3.", "Battleship, 4 cells: type its first cell, and h or v.",
        "Your fleet: The gunboat is at A1. The destroyer runs from A2 to B2. "
        "The cruiser runs from A3 to C3.", "Battleship, 4 cells: type its first cell, and h or v."]
    assert heard[-2].count("The ") == 5


@pytest.mark.parametrize("solo", [False, True])
def test_a_watcher_follows_a_rematch_from_any_lobby_until_they_leave(stage: Stage,
                                                                     solo: bool) -> None:
    port = stage.server().port
    script, *players = (stage.client(port, name) for name in ["script", "bruno", "iris"][:3 - solo])
    table = Table.solo(players[0], "classic") if solo else Table.pair("classic", *players)
    ana = Speaker(stage, "connect", f"127.0.0.1:{port}", "--name", "ana")
    ana.ask("join patio\nwatch bruno", "You watch")
    script.ok("watch bruno")

    def play_again() -> Table:
        for player in players:
            player.ok("rematch")
        return Table(*players)

    for line in ["go", "a1", "a2"] if solo else ["go", "go", "a1", "a1", "a2", "a2"]:
        table.move(line)
    table.resign(0)
    ana.hear(r"In all: \w+ hit \d of 2, [\w ]+ \d of 2\.")
    table = play_again()
    ana.hear("You watch")
    assert len(script.heard("start")) == 1 and not script.heard("notice")

    table.resign(0)
    ana.hear('Type "leave"')
    ana.ask("leave", 'Type "play GAME"')
    play_again()
    assert "You watch" not in " ".join(ana.ask("games", ".*against") + ana.ask("who", "ana, free"))
