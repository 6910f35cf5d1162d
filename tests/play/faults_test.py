"""No game is lost while the server and the clients are killed and their links are cut, the disk
fills up and the server is suspended, and all the while a tournament runs.

NAVAL_FAULTS is the least number of faults. NAVAL_SEED fixes their kinds, victims and spacing;
what each one interrupts still depends on the scheduler.
"""

import os
import random
import select
import time
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field

from dialer import Dialer
from outage import full_disk, suspension
from players import CELLS, GAMES, choose
from proxy import Cut, Proxy
from stage import PATIENCE, Event, Program, Stage
from umpire import check_ending
from wire import FIRST_PAGE, NOBODY, PLAY, SALVO, Record, read_board, u32

FAULTS = int(os.environ.get("NAVAL_FAULTS", "40"))
SEED = int(os.environ.get("NAVAL_SEED", "1"))
FEW_MOVES, GREETING = 300, 1200  # in bytes, roughly; the greeting with its handshake
ENTRANTS = 4

Move = list[str]  # the lines that make it


@dataclass
class Ledger:
    """One seat's moves in one game. The last may be one whose sender died before the answer."""
    moves: list[Move] = field(default_factory=list)
    acknowledged: int = 0
    result: str = ""

    def enter(self, made: int, move: Move) -> None:
        assert made >= self.acknowledged, "an acknowledged move is lost"
        assert made <= len(self.moves), "a move is doubled"
        self.moves[made:] = [move]


def kill(program: Program) -> None:
    program.kill()
    program.input.close()  # or a long run would use up its descriptors
    program.output.close()


class Bot:
    """Plays one kind of game over and over through `naval --json`, a line at a time."""

    def __init__(self, stage: Stage, port: int, name: str, game: str, level: str = "",
                 entrant: bool = False):
        self.stage, self.name, self.game, self.level = stage, name, game, level
        self.rng = random.Random(f"{SEED} {name}")
        self.proxy = Proxy(stage, port)
        self.ledgers: dict[tuple[int, int], Ledger] = defaultdict(Ledger)  # by id and seat
        self.partner, self.entrant = self, entrant
        self.answers = self.refusals = 0
        self.launch()

    def launch(self) -> None:
        self.client = self.stage.launch("connect", f"127.0.0.1:{self.proxy.port}", "--name",
                                        self.name, home=self.name)
        # By the answer to its first line, the client has said whether it is in a game.
        self.lines = deque(["stats"])
        self.welcomed = self.asked = self.waiting = self.playing = False
        self.entered: bool | None = None  # whether it last asked to be paired or to pause
        self.moving: Ledger | None = None
        self.view: Event = {}

    def restart(self) -> None:
        kill(self.client)
        self.launch()

    def busy(self) -> bool:
        return bool(self.lines) or self.waiting or self.playing

    def listen(self) -> None:
        self.hear(self.client.read())
        while b"\n" in self.client.unread:
            self.hear(self.client.read())

    def hear(self, event: Event) -> None:
        match event["event"]:
            case "welcome":
                self.welcomed = True
            case "bye":  # only a first connection may be given up
                assert not self.welcomed and event["code"] in ("unreachable", "storage"), event
                self.restart()
            case "start":
                self.ledger = self.ledgers[event["id"], event["seat"]]
                self.playing, self.waiting, self.view = True, False, {}
            case "view":
                self.view = event
            case "end":
                self.playing, self.ledger.result = False, event["result"]
            case "error" if event["code"] == "storage":  # and so the line is typed again
                self.asked = False
                self.refusals += 1
            case "ok" | "error":
                assert self.asked and event["event"] == "ok", (self.name, self.lines, event)
                self.take_answer()

    def take_answer(self) -> None:
        self.answers += 1
        self.asked = False
        self.lines.popleft()
        if self.moving and not self.lines:
            self.moving.acknowledged, self.moving = len(self.moving.moves), None

    def act(self, more_games: bool) -> None:
        if not self.lines and self.playing and self.view.get("your_turn"):
            self.plan_move()
        elif self.entrant:
            if not self.lines and self.entered != more_games:
                self.lines.append("resume" if more_games else "pause")
                self.entered = more_games
        elif not self.busy() and (more_games or not self.ledgers or self.partner.waiting):
            self.lines.append(f"solo {self.game} {self.level}" if self.level
                              else f"play {self.game}")
            self.waiting = True
        if self.lines and self.welcomed and not self.asked:
            self.client.type(self.lines[0])
            self.asked = True

    def plan_move(self) -> None:
        """Fleets and salvos go a piece at a time, so that faults meet drafts too."""
        if self.game == "ucno":
            made, move = self.view["moves"] // 2, [choose(self.game, self.view, self.rng)]
        elif self.view["phase"] == "placing":
            heads = [10 * row + self.rng.randrange(6) for row in self.rng.sample(range(10), 5)]
            made, move = 0, placing(heads)
        else:
            made = 1 + len(self.view["shots"]) // SALVO[self.game]
            move = choose(self.game, self.view, self.rng).split()[1:]
        self.ledger.enter(made, move)
        self.moving = self.ledger
        self.lines.extend(move)


def placing(heads: list[int]) -> Move:
    return [f"place {CELLS[head]} h" for head in heads] + ["ready"]


def replayed_moves(game: str, seat: int, board: Record) -> list[Move]:
    if game == "ucno":
        return [[f"{'play' if move['action'] == PLAY else 'swap'} {move['slot'] + 1}"]
                for move in board["moves"][seat::2]]
    side, salvo = board["sides"][seat], SALVO[game]
    cells = [CELLS[shot["cell"]] for shot in side["shots"]]
    return [placing([head for head, _ in side["fleet"]]),
            *(cells[first:first + salvo] for first in range(0, len(cells), salvo))]


class Storm:
    def __init__(self, stage: Stage):
        self.stage, self.rng = stage, random.Random(SEED)
        self.server = stage.server("--operator", stage.key("teacher"))
        teacher = stage.client(self.server.port, "teacher")
        teacher.ok("tournament ucno 1440 180+60")
        teacher.leave()
        self.kills: Counter[str] = Counter()
        self.entrants = [Bot(stage, self.server.port, f"entrant{number}", "ucno", entrant=True)
                         for number in range(ENTRANTS)]
        self.bots = list(self.entrants)
        for game in GAMES:
            one, other = (Bot(stage, self.server.port, f"{game}{number}", game) for number in "12")
            one.partner, other.partner = other, one
            level = self.rng.choice(("easy", "normal"))
            self.bots += [one, other, Bot(stage, self.server.port, f"{game}0", game, level)]

    def faults(self) -> Counter[str]:
        return self.kills + Counter(cuts=sum(bot.proxy.cuts_made for bot in self.bots))

    def answers(self) -> int:
        return sum(bot.answers for bot in self.bots)

    def aim_proxies(self, port: int | None) -> None:
        for bot in self.bots:
            bot.proxy.target = port

    def strike(self) -> None:
        [kind] = self.rng.choices(("servers", "clients", "cuts", "disks", "suspensions"),
                                  (1, 2, 4, 1, 1))
        bot = self.rng.choice(self.bots)
        if kind == "cuts":
            # A second cut falls on the reconnection.
            for span in (FEW_MOVES, GREETING)[:self.rng.randint(1, 2)]:
                bot.proxy.cuts.append(Cut(self.rng.random() < 0.5, self.rng.randrange(span)))
            return
        self.kills[kind] += 1
        if kind == "clients":
            bot.restart()
        elif kind == "servers":
            self.aim_proxies(None)  # its port may go to anyone
            kill(self.server)
            self.server = self.stage.server()
            self.aim_proxies(self.server.port)
        else:
            # Now and then for so long that the server notices, and stops its clocks.
            ends = time.monotonic() + self.rng.choices((0.02, 0.8), (30, 1))[0]
            with full_disk(self.server) if kind == "disks" else suspension(self.server):
                while (left := ends - time.monotonic()) > 0:
                    self.turn(more_games=True, at_most=left)

    def turn(self, more_games: bool, at_most: float = 0) -> None:
        """Waits until some bot has heard something, and lets all act."""
        poll = select.poll()
        for bot in self.bots:
            poll.register(bot.client.output, select.POLLIN)
        ready = dict(poll.poll((at_most or PATIENCE) * 1000))
        assert ready or at_most, [
            (bot.name, bot.lines, bot.view) for bot in self.bots if bot.busy()]
        for bot in [bot for bot in self.bots if bot.client.output.fileno() in ready]:
            bot.listen()
        for bot in self.bots:
            bot.act(more_games)

    def blow(self) -> None:
        while self.faults().total() < FAULTS or not any(bot.ledgers for bot in self.entrants):
            due = self.answers() + self.rng.randrange(60)
            while self.answers() < due:
                self.turn(more_games=True)
            self.strike()
        while any(bot.busy() or bot.entrant and bot.entered is not False for bot in self.bots):
            self.turn(more_games=False)


def test_every_game_ends_lawfully_with_each_acknowledged_move_once(stage: Stage) -> None:
    storm = Storm(stage)
    storm.blow()

    judge = Dialer(stage, storm.server.port).player("judge")
    assert judge.query("games", FIRST_PAGE)["total"] == 0
    standings = {row["name"]: (row["points"], row["losses"])
                 for row in storm.bots[0].client.query("standings")["rows"]}
    for bot in storm.bots:
        assert bot.client.query("history")["total"] == len(bot.ledgers)
        assert bot.ledgers or bot.entrant
        results: Counter[str] = Counter()
        bot.client.leave()
        assert b'"event":"ok"' not in bot.client.unread + bot.client.output.read()
        for (game_id, seat), ledger in bot.ledgers.items():
            replay = judge.query("replay", u32(game_id), u32(1000))
            check_ending(bot.game, replay["board"], replay["summary"])
            board = read_board(bot.game, replay["board"])
            assert replayed_moves(bot.game, seat, board) == ledger.moves
            result = {seat: "win", NOBODY: "draw"}.get(replay["summary"]["winner"], "loss")
            assert ledger.result in (result, "")  # a client may have died before it heard
            results[result] += 1
        if bot.entrant:
            assert standings[bot.name] == (2 * results["win"] + results["draw"], results["loss"])

    games = {game_id: bot.game for bot in storm.bots for game_id, _ in bot.ledgers}
    moves = sum(len(ledger.moves) for bot in storm.bots for ledger in bot.ledgers.values())
    print(f"seed {SEED}: {storm.faults().total()} faults {dict(storm.faults())},",
          f"{len(games)} games {dict(Counter(games.values()))}, {moves} moves by people,",
          f"{sum(len(bot.ledgers) for bot in storm.entrants) // 2} games in the tournament,",
          f"{storm.answers()} commands answered,",
          f"{sum(bot.refusals for bot in storm.bots)} refused for a full disk")
