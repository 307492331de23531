"""A position laid out by the umpire, which a test then plays on answer by answer."""

import json
import re
from types import SimpleNamespace

import pytest

from duralex import IllegalAnswer, new_game
from duralex.engine.events import worded
from duralex.engine.positions import parse_position
from duralex.engine.questions import UMPIRE
from duralex.engine.scene import Panel
from duralex.engine.umpire import umpire

VARIANT = "chaos-in-rome"
FACES = {"I": "infantry", "C": "cavalry", "K": "catapult", "G": "galley", "-": "blank"}


def table(amendments="", settings=None, *, seed=None, **given):
    """Capitalised arguments are players, in TOML with `;` for a new line. The rest is `[given]`.

    Antonius (alliance A, to play) and Marcus (B) are always seated. Further players are A, B, A, B.
    Every roll and draw is asked for, unless there is a seed.
    """
    players = {"Antonius": "", "Marcus": ""} | {k: v for k, v in given.items() if k.istitle()}
    lines = ['game = "conquest"', f"with = {_toml(amendments.split())}"]
    lines += [f"set = {_toml(settings or {})}", *[f"when.seed = {seed}"] * (seed is not None)]
    lines += ["[given]", *[f"{k} = {_toml(v)}" for k, v in given.items() if k not in players]]
    for name, holdings in players.items():
        lines += [f"[given.players.{name}]", *holdings.split(";")]
    verdict = umpire(parse_position("\n".join(lines)))
    return Table(verdict.game, lambda: [line.text for line in verdict.lines])


def fresh_table(players, **options):
    """A new game, whose log is the one that a spectator sees."""
    game = new_game("conquest", players, **options)
    return Table(game, lambda: log_of(game, None))


def log_of(game, seat):
    return [worded(event.template, event.values, game.names) for event in game.events(seat)]


def _toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f'"{key}" = {_toml(each)}' for key, each in value.items()) + "}"
    return json.dumps(value)


def _without_zeros(value):
    if not isinstance(value, dict):
        return value
    return {key: kept for key, each in value.items() if (kept := _without_zeros(each))}


class Table:
    """`t.Marcus.vp`, `t.display` and so on are the facts of a position file, without the zeros."""

    def __init__(self, game, read_log):
        self.game = game
        self._read_log = read_log

    def __getattr__(self, name):
        facts = self.game.rules.facts(self.game.state)
        if name in facts["players"]:
            player = facts["players"][name]
            return SimpleNamespace(**{key: _without_zeros(each) for key, each in player.items()})
        return _without_zeros(facts[name])

    def say(self, name, *answers):
        for answer in answers:
            self.game.answer(self._meant(answer), self.game.names.index(name))
        return self._with_nothing_lost()

    def refusal(self, answer):
        """The clause and the reason with which the open question refuses an answer."""
        with pytest.raises(IllegalAnswer) as refused:
            self.game.answer(self._meant(answer))
        return f"{refused.value.clause} {refused.value.reason}"

    def refused_by(self, answer):
        return self.refusal(answer).split()[0]

    def draw(self, *results):
        for result in results:
            self.game.answer(result, UMPIRE)
        return self._with_nothing_lost()

    def roll(self, attackers, defenders):
        """One round of battle, as letters of FACES. Each side must roll just that many dice."""
        # The log does not count the barbarians' dice, of which there are always 3.
        due = self.dice[-2:] if " rolls " in self.log[-2] else [self.dice[-1], 3]
        assert due == [len(attackers), len(defenders)]
        return self.draw(*[FACES[letter] for letter in attackers + defenders])

    def attack(self, province="Italia", target="Marcus"):
        return self.say("Antonius", "land battle", province, target)

    def pass_turn(self, *names):
        for name in names:
            self.say(name, "pass", "pass", "end turn")
        return self

    @property
    def asked(self):
        """Who is asked, and the topic."""
        question = self.game.question()
        who = "umpire" if question.seat == UMPIRE else self.game.names[question.seat]
        return who, question.topic

    @property
    def options(self):
        question = self.game.question()
        seats = question.label == "{:seat}"
        return {self.game.names[o] if seats and isinstance(o, int) else o for o in question.options}

    @property
    def limits(self):
        return dict(self.game.question().limits)

    @property
    def log(self):
        return self._read_log()

    @property
    def dice(self):
        """The numbers of dice that the log says were rolled, in order."""
        return [int(n) for n in re.findall(r"rolls (\d+) di", "\n".join(self.log))]

    def each(self, fact):
        """One fact of every player, by seat."""
        return [getattr(getattr(self, name), fact) for name in self.game.names]

    @property
    def panels(self):
        """The title and lines of whatever is under way."""
        panels = [item for item in self.game.scene(None) if isinstance(item, Panel)]
        lines = [(p.title, line) for p in panels for line in p.lines]
        return [f"{title}: {worded(e.template, e.values, self.game.names)}" for title, e in lines]

    def _with_nothing_lost(self):
        # A draw may be half done while the umpire is asked, and a position need have no Caesar.
        if self.game.asked != [UMPIRE]:
            census = self.game.rules.census(self.game.state)
            assert {name for name, found, due in census if found != due} <= {"Caesar"}
        return self

    def _meant(self, answer):
        return self.game.names.index(answer) if answer in self.game.names else answer
