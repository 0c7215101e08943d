"""A random explorer who is ready to play."""

from collections.abc import Collection
from random import Random

from app.core.entities import unused_name
from app.core.values import MAX_NAME
from app.dice.rolling import roll
from app.dice.source import DiceSource
from app.systems.ringworld import builder
from app.systems.ringworld.being import Item, ItemKind
from app.systems.ringworld.catalog import Skill, Species
from app.systems.ringworld.characteristics import (
    CHARACTERISTICS,
    MAX_SCORE,
    Characteristics,
    Gravity,
)
from app.systems.ringworld.explorer import MAX_AGE, Explorer, PoolKey
from app.systems.ringworld.pack import RingworldPack, RingworldRules
from app.systems.ringworld.skills import SkillLine, lines_of, suggested_branches
from app.systems.ringworld.supplies import kit_of, with_packs_linked

# Once each of a root's branches is this good, another is opened.
_GOOD_BRANCH = 65
_NAME_TRIES = 20


def random_explorer(
    rules: RingworldRules,
    dice: DiceSource,
    taken_names: Collection[str] = (),
    species_name: str | None = None,
    home_gravity: Gravity | None = None,
) -> Explorer:
    pack, chance = rules.pack, dice.chance
    # The catalog's first species is as common as all the others together.
    mix = [*pack.species.rows, *[pack.species.rows[0]] * (len(pack.species.rows) - 2)]
    species = pack.species[species_name] if species_name else chance.choice(mix)
    gravity = home_gravity or chance.choice([*Gravity, Gravity.NORMAL, Gravity.NORMAL])
    pursuits = pack.pursuits.names
    age = roll(species.age, DiceSource(chance.getrandbits(64))).total
    explorer = Explorer(
        name=_pick_name(species, chance, taken_names),
        species=species.name,
        home_gravity=gravity,
        age=min(max(age, 0), MAX_AGE),
        characteristics=roll_characteristics(species, gravity, pack, dice),
        pursuits=tuple(chance.sample(pursuits, min(len(pursuits), chance.randint(1, 2)))),
        items=starter_kit(species),
    )
    return _spend_everything(with_packs_linked(explorer, pack), rules, chance)


def roll_characteristics(
    species: Species, gravity: Gravity, pack: RingworldPack, dice: DiceSource
) -> Characteristics:
    scores = {name: roll(getattr(species, name), dice, name).total for name in CHARACTERISTICS}
    scores["STR"] += pack.gravity[gravity].strength
    return Characteristics.parse({k: min(max(score, 1), MAX_SCORE) for k, score in scores.items()})


def starter_kit(species: Species) -> tuple[Item, ...]:
    return kit_of(species)


def _pick_name(species: Species, chance: Random, taken: Collection[str]) -> str:
    for _ in range(_NAME_TRIES):
        parts = (
            chance.choice(pool) for pool in (species.given_names, species.family_names) if pool
        )
        name = " ".join(parts)[:MAX_NAME] or species.name
        if name not in taken:
            break
    return unused_name(name, taken)


def _spend_everything(explorer: Explorer, rules: RingworldRules, chance: Random) -> Explorer:
    pack = rules.pack
    skills = list(pack.skills.rows)
    listed = builder.pursuit_skills(explorer, pack)
    weapons = [pack.weapons[item.name] for item in explorer.items if item.kind is ItemKind.WEAPON]
    for weapon in weapons[:1]:
        if pack.skills[weapon.skill].root:
            explorer = explorer.with_training(weapon.skill, weapon.name)

    def some(among: list[Skill], count: int) -> list[Skill]:
        return chance.sample(among, min(count, len(among)))

    # A skill that is listed more than once is favored.
    fighting = [pack.skills[weapon.skill] for weapon in weapons[:1]] * 4
    roots = [skill for skill in skills if skill.root]
    interests: dict[PoolKey, list[Skill]] = {
        "special": fighting
        + some([s for s in skills if s.base and not s.root], 4)
        + some(roots, 1),
        "pursuit": [skill for skill in skills if skill.name in listed],
        "education": some([s for s in roots if not s.base] or skills, 2),
    }
    for pool, candidates in interests.items():
        explorer = _spend_pool(explorer, rules, pool, candidates, chance)
    return explorer


def _spend_pool(
    explorer: Explorer, rules: RingworldRules, pool: PoolKey, skills: list[Skill], chance: Random
) -> Explorer:
    left = builder.pools(explorer, rules.pack)[pool].left
    # However long the life, it is spent in a bounded number of steps.
    step = max(15, left // 60)
    while left > 0 and skills:
        skill = chance.choice(skills)
        points = min(left, chance.randint(step // 2, step))
        room = builder.room_under_cap(explorer, skill, rules.pack)
        if room > 0 or not builder.is_capped(skill, rules):
            points, branch = min(points, room) if room > 0 else points, ""
        elif skill.root:
            branch = _pick_branch(lines_of(explorer, skill)[1:], skill, rules.pack, chance)
        else:
            skills = [each for each in skills if each is not skill]
            continue
        root = explorer.training(skill.name)
        training = root.branches.get(branch) if branch else root
        spent = training.spent(pool) if training else 0
        explorer = explorer.with_training(skill.name, branch, **{pool: spent + points})
        left -= points
    return explorer


def _pick_branch(held: list[SkillLine], skill: Skill, pack: RingworldPack, chance: Random) -> str:
    weakest = min(held, key=lambda line: line.total.value, default=None)
    names = {line.branch for line in held}
    unopened = [name for name in suggested_branches(skill, pack) if name not in names]
    if weakest and (weakest.total.value < _GOOD_BRANCH or not unopened):
        return weakest.branch
    return chance.choice(unopened or ["Specialty"])
