"""The exact odds of an accusation: of its next exchange, and of fighting it to the end."""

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
# By the health that is left, where -1 stands for any damage over health.
Spread = dict[int, Fraction]

# The odds are worked out as the page is drawn, so a battle may take this many sums at most.
_MAX_WORK = 30_000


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


def exchange_odds(accuser: Person, target: Person, preset: Preset) -> Chances:
    mine, theirs = _side(accuser, target), _side(target, accuser)
    chances, blows = dict.fromkeys(Outcome, Fraction()), theirs.blows()
    # Only whether each ends over, at or under health matters, however large the pools are.
    for my_left, reply_chance in _ends(mine.left, mine.blows()).items():
        for their_left, blow_chance in _ends(theirs.left, blows).items():
            chances[judge(my_left, their_left, preset)] += reply_chance * blow_chance
    return chances


def battle_odds(accuser: Person, target: Person, preset: Preset) -> Chances:
    """With no purchase between exchanges. It goes on only if neither can hurt the other."""
    mine, theirs = _side(accuser, target), _side(target, accuser)
    if judge(mine.left, theirs.left, preset) is not Outcome.GO_ON:
        return exchange_odds(accuser, target, preset)
    return _battle(mine, theirs, preset)


def _side(struck: Person, striker: Person) -> _Side:
    bonus = sum(amount for _, amount in blow_terms(striker, struck))
    return _Side(max(-1, struck.health - struck.damage), striker.pool, bonus)


def _ends(left: int, blows: Mapping[int, Fraction]) -> Spread:
    ends: Spread = defaultdict(Fraction)
    for damage, chance in blows.items():
        ends[min(1, left - damage)] += chance
    return ends


@lru_cache(maxsize=256)
def _battle(mine: _Side, theirs: _Side, preset: Preset) -> Chances:
    """Follow the chances down through every pair of healths, which only ever fall."""
    replies, blows = mine.blows(), theirs.blows()
    if (mine.left + 2) * (theirs.left + 2) * (len(replies) + len(blows)) > _MAX_WORK:
        raise Refusal("This battle could go too many ways to work out its exact odds.")
    chances = dict.fromkeys(Outcome, Fraction())
    no_reply = replies.get(0, Fraction())
    if no_reply == 1 and blows.get(0) == 1:
        return chances | {Outcome.GO_ON: Fraction(1)}
    reached: dict[int, Spread] = defaultdict(lambda: defaultdict(Fraction))
    reached[mine.left][theirs.left] = Fraction(1)
    for my_left in range(mine.left, -1, -1):
        struck = _after_blows(reached[my_left], blows, no_reply, preset)
        for their_left, share in struck.items():
            for damage, chance in replies.items():
                outcome = judge(my_left - damage, their_left, preset)
                if outcome is not Outcome.GO_ON:
                    chances[outcome] += share * chance
                elif damage:
                    reached[my_left - damage][their_left] += share * chance
    return chances


def _after_blows(
    arriving: Spread, blows: Mapping[int, Fraction], no_reply: Fraction, preset: Preset
) -> Spread:
    """Where the target stands after each blow that is struck before the accuser is next hurt."""
    # An exchange in which neither is hurt repeats, so each standing is met this many times.
    repeats = 1 / (1 - no_reply * blows.get(0, 0))
    struck: Spread = defaultdict(Fraction)
    for left in range(max(arriving, default=-1), -1, -1):
        visits = (arriving[left] + no_reply * struck[left]) * repeats
        if visits and judge(0, left, preset) is Outcome.GO_ON:
            for damage, chance in blows.items():
                struck[max(-1, left - damage)] += visits * chance
    return struck
