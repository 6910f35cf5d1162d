"""What a person is told about other people, word for word."""

from dialer import Dialer
from players import Table
from stage import NAVAL, Program, Client, Stage
from wire import pair


class Listener(Program):
    """ana, with --plain."""

    def __init__(self, stage: Stage, port: int):
        super().__init__([NAVAL, "connect", f"127.0.0.1:{port}", "--plain", "--name", "ana"],
                         stage.environment("ana"), stage.new_log())
        stage.callback(self.status)
        stage.callback(self.input.close)
        self.hear('Type "play GAME"')

    def hear(self, *starts: str) -> None:
        for start in starts:
            while not self.line().startswith(start):
                pass

    def ask(self, line: str, *starts: str) -> None:
        self.type(line)
        self.hear(*starts)


def test_the_lobby_and_its_lists(stage: Stage) -> None:
    port = stage.server().port
    ana = Listener(stage, port)
    ana.ask("games", "No game is being played.")
    ana.ask("top", "Nobody is rated yet.")
    bruno = stage.client(port, "bruno")
    ana.hear("bruno has arrived.")
    bruno.ok("play ucno")
    ana.hear('bruno is waiting for a game: type "play ucno".')
    ana.ask("who", "ana, free, unrated.", "bruno, waiting for ucno, unrated.")
    ana.ask("who 2", "There is no such page.")
    ana.ask("who bruno", 'Type "who [PAGE]": who is in this lobby.')
    ana.ask("ucno", 'Type "play ucno" to wait for a person')
    ana.ask("play naval", 'Waiting for someone to play naval. Type "solo naval"')
    ana.ask("cancel", "You are no longer waiting.")
    ana.ask("join patio", "You are ana in patio, alone so far.")
    ana.ask("lobbies", "main, 1 person.", "patio, 1 person, you are here.")
    ana.ask("help undo", '"undo [CELL]": take back a ship')
    ana.ask("help clásico", "Classic Battleship: ")
    ana.ask("bell off", "The bell is off.")


def both_move(ana: Listener, bruno: Client) -> None:
    """Which makes a game of cards a rated one."""
    bruno.expect("start")
    if not bruno.expect("view")["your_turn"]:
        ana.type("swap 1")
        bruno.expect("view")
        bruno.ok("swap 1")
    else:
        bruno.ok("swap 1")
        ana.hear("bruno swaps")
        ana.type("swap 1")
        bruno.expect("view", your_turn=True)


def test_challenges_a_rematch_and_the_score(stage: Stage) -> None:
    port = stage.server().port
    ana, bruno = Listener(stage, port), stage.client(port, "bruno")
    ana.ask("challenge bruno naval", "You have asked bruno to play naval.")
    bruno.ok("decline", "challenge ana ucno", "cancel", "challenge ana ucno")
    ana.hear("bruno declines.", "bruno challenges you to ucno.", "bruno's challenge is off.",
             "bruno challenges you to ucno.")
    ana.ask("yes", "Game 1: ucno against bruno.")
    both_move(ana, bruno)
    bruno.ok("resign", "rematch")
    ana.hear("You win! bruno resigned.", "Your ucno rating is now 1662 (+162).",
             "bruno asks for a rematch at ucno.")
    ana.ask("accept", "Game 2: ")
    both_move(ana, bruno)
    ana.ask("resign", "bruno wins. You resigned.", "Score: you 1, bruno 1.")
    ana.ask("pass", "The game is over.")
    ana.ask("top ucno", "ucno, 1. bruno, 1 win, 1 loss, rating 15", "2. ana, ")


def test_watching_and_hearing_who_is_away_or_late(stage: Stage) -> None:
    port = stage.server("--move-time", "1").port
    ana = Listener(stage, port)
    table = Table.pair("classic", stage.client(port, "bruno"), stage.client(port, "iris"))
    first, second = table.start["players"]
    ana.ask("games", f"{first} against {second}, classic, 0 moves.")
    ana.ask("watch iris", f"You watch {first} against {second} at classic.",
            "Both are placing ships.", f"{first} has taken more than 1 second.")
    for line in ("go", "go", "a1"):
        table.move(line)
    ana.hear("Both fleets are ready.", f"{first} fires: A1 ", f"{second}'s turn.")
    ana.ask("replay", 'You are watching a game. Type "leave" first.')
    table.seats[1].leave()
    ana.hear(f"{second} is away, and has 5 minutes to come back.")
    stage.client(port, second).ok("resign")
    ana.hear(f"{second} is back.", f"{second}'s fleet: The destroyer runs from ",
             f"{first} wins. {second} resigned.")


def test_an_operator_hears_what_each_command_did(stage: Stage) -> None:
    port = stage.server("--operator", stage.key("ana")).port
    ana = Listener(stage, port)
    stage.client(port, "bruno")
    for line, answer in (("mute", "is muted"), ("unmute", "may chat again"),
                         ("kick", "is disconnected"), ("ban", "is banned"),
                         ("unban", "may come in again")):
        ana.ask(f"{line} bruno", f"bruno {answer}.")
    ana.ask("announce lunch", "ana announces: lunch")


def test_a_game_that_ended_meanwhile_is_told_on_returning(stage: Stage) -> None:
    port = stage.server().port
    away, bruno = stage.client(port, "ana"), stage.client(port, "bruno")
    Table.pair("ucno", away, bruno)
    away.leave()
    bruno.expect("opponent", state="away")
    bruno.ok("resign")
    told = [stage.run(NAVAL, "connect", f"127.0.0.1:{port}", "--name", "ana").stdout
            for _ in range(2)]
    assert "Game 1, ucno against bruno, ended while you were away. You win." in told[0]
    assert "while you were away" not in told[1]


def test_a_page_of_the_longest_names_is_told_whole(stage: Stage) -> None:
    port = stage.server().port
    dial = Dialer(stage, port)
    for game in range(32):
        pair("ucno", *(dial.player("𠀋" * 23 + chr(0x20000 + 2 * game + seat)) for seat in (0, 1)))
    told = stage.run(NAVAL, "connect", f"127.0.0.1:{port}", "--plain", typed="games\n").stdout
    assert told.count("ucno, 0 moves.") == 32


def test_challenges_are_answered_in_turn_and_end_aloud_with_the_link(stage: Stage) -> None:
    server = stage.server()
    ana = Listener(stage, server.port)
    bruno, iris = (stage.client(server.port, name) for name in ("bruno", "iris"))
    for rival in (bruno, iris):
        rival.ok("challenge ana ucno")
    ana.ask("decline iris", "You decline.")
    ana.ask("no", "You decline.")
    bruno.expect("notice", kind="declined")
    bruno.ok("challenge ana ucno")
    ana.ask("challenge iris naval", "You have asked iris")
    server.kill()
    stage.server(port=server.port)
    ana.hear("Connected again.", "Your challenge to iris ended", "bruno's challenge is off.")
