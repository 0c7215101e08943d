"""The odds of an accusation: of its next exchange, and of fighting it to the end."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from app.dice.odds import odds
from app.errors import Refusal
from app.systems.blood_reigns.accusation import blow_terms, judge
from app.systems.blood_reigns.case import Outcome
from app.systems.blood_reigns.pack import Preset
from app.systems.blood_reigns.person import Person

Chances = Mapping[Outcome, Fraction]
Chance = Fraction | float
# By the damage of one blow.
Blows = Mapping[int, Chance]
# By the health that is left, where -1 stands for any damage over health.
Spread = dict[int, Chance]

# The odds are worked out as the page is drawn, so the number of sums is bounded. A long battle's
# fractions run to thousands of digits, and floats give the same percentages far sooner.
_MOST_SUMS_IN_FRACTIONS = 10_000
_MOST_SUMS = 500_000


@dataclass(frozen=True)
class _Side:
    """One who is being struck."""

    left: int
    striking_pool: str
    striking_bonus: int

    def blows(self) -> dict[int, Fraction]:
        """The chance of each damage. All that would go over health count as one."""
        blows: dict[int, Fraction] = defaultdict(Fraction)
        for total, chance in odds(self.striking_pool).chances().items():
            blows[min(max(0, total + self.striking_bonus), self.left + 1)] += chance
        return dict(blows)

    def ends(self) -> dict[int, Fraction]:
        """The chance that one blow leaves it over (-1), at (0) or under (1) its health."""
        ends: dict[int, Fraction] = defaultdict(Fraction)
        for damage, chance in self.blows().items():
            ends[min(1, self.left - damage)] += chance
        return ends


def exchange_odds(accuser: Person, target: Person, preset: Preset) -> Chances:
    my_ends, their_ends = _side(accuser, target).ends(), _side(target, accuser).ends()
    chances = dict.fromkeys(Outcome, Fraction())
    for my_left, reply_chance in my_ends.items():
        for their_left, blow_chance in their_ends.items():
            chances[judge(my_left, their_left, preset)] += reply_chance * blow_chance
    return chances


def battle_odds(accuser: Person, target: Person, preset: Preset) -> Chances:
    """With no purchase between exchanges. It goes on only if neither can hurt the other."""
    mine, theirs = _side(accuser, target), _side(target, accuser)
    is_over = judge(mine.left, theirs.left, preset) is not Outcome.GO_ON
    if is_over or mine.blows() == theirs.blows() == {0: 1}:
        return exchange_odds(accuser, target, preset)
    return _battle(mine, theirs, preset)


def _side(struck: Person, striker: Person) -> _Side:
    bonus = sum(amount for _, amount in blow_terms(striker, struck))
    return _Side(max(-1, struck.health - struck.damage), striker.pool, bonus)


@lru_cache(maxsize=256)
def _battle(mine: _Side, theirs: _Side, preset: Preset) -> Chances:
    replies: Blows = mine.blows()
    blows: Blows = theirs.blows()
    sums = (mine.left + 2) * (theirs.left + 2) * (len(replies) + len(blows))
    if sums > _MOST_SUMS:
        raise Refusal("This battle could go too many ways to work out its odds.")
    if sums > _MOST_SUMS_IN_FRACTIONS:
        replies, blows = ({n: float(each[n]) for n in each} for each in (replies, blows))
    ends = _follow(mine.left, theirs.left, replies, blows, preset)
    # Dividing by the whole keeps a certainty certain, in spite of the floats' rounding.
    whole = sum(Fraction(chance) for chance in ends.values())
    return {outcome: Fraction(chance) / whole for outcome, chance in ends.items()}


def _follow(
    my_start: int, their_start: int, replies: Blows, blows: Blows, preset: Preset
) -> dict[Outcome, Chance]:
    """Follow the chances down through every pair of healths, which only ever fall."""
    ends: dict[Outcome, Chance] = dict.fromkeys(Outcome, 0)
    reached: dict[int, Spread] = defaultdict(lambda: defaultdict(int))
    reached[my_start][their_start] = 1
    for my_left in range(my_start, -1, -1):
        struck = _after_blows(reached.pop(my_left, {}), blows, replies, preset)
        for their_left, share in struck.items():
            for damage, chance in replies.items():
                outcome = judge(my_left - damage, their_left, preset)
                if outcome is not Outcome.GO_ON:
                    ends[outcome] += share * chance
                elif damage:
                    reached[my_left - damage][their_left] += share * chance
    return ends


def _after_blows(arriving: Spread, blows: Blows, replies: Blows, preset: Preset) -> Spread:
    """Where the target stands after each blow that is struck before the accuser is next hurt."""
    no_reply = replies.get(0, 0)
    # An exchange in which neither is hurt repeats, so each standing is met this many times.
    # The chances of harm are added up, since floats lose a tiny one when it is taken from 1.
    repeats = 1 / (_harm(replies) + no_reply * _harm(blows))
    struck: Spread = defaultdict(int)
    for left in range(max(arriving, default=-1), -1, -1):
        visits = (arriving.get(left, 0) + no_reply * struck.get(left, 0)) * repeats
        if visits and judge(0, left, preset) is Outcome.GO_ON:
            for damage, chance in blows.items():
                struck[max(-1, left - damage)] += visits * chance
    return struck


def _harm(blows: Blows) -> Chance:
    return sum(chance for damage, chance in blows.items() if damage)
