"""A GM's own lists of weapons, armor, gear, skills and NPCs, as entries of the catalog."""

import re
from collections.abc import Collection
from typing import Any

from app.core.foreign import ListColumn, ListRow, ListTarget
from app.core.pack import Table
from app.errors import Refusal
from app.systems.ringworld.anatomy import Role
from app.systems.ringworld.catalog import Armor, CreatureType, Gear, Skill, Weapon, WeaponType
from app.systems.ringworld.characteristics import CHARACTERISTICS, FULL_NAMES
from app.systems.ringworld.pack import RingworldRules

_WEIGHT = ListColumn("Weight", ("wt", "mass", "kg", "enc", "encumbrance"), "kilograms")
_DESCRIPTION = ListColumn("Description", ("notes", "note", "desc", "remarks", "comments"))
_TYPE_WORDS = {
    WeaponType.ENERGY: ("energy", "laser", "beam"),
    WeaponType.MELEE: ("melee", "hand to hand", "unarmed", "sword", "close"),
    WeaponType.PROJECTILE: ("projectile", "ranged", "missile", "firearm", "slug", "throw"),
}
_USUAL_SKILLS = {
    WeaponType.MELEE: "Archaic Melee Weapons",
    WeaponType.PROJECTILE: "Projectile Handgun",
    WeaponType.ENERGY: "Energy Handgun",
}
_PARTS: dict[str, Collection[Role]] = {
    **{role.value: [role] for role in Role},
    **dict.fromkeys(("all", "full", "everything", "whole"), tuple(Role)),
    **dict.fromkeys(("torso", "body", "trunk"), (Role.CHEST, Role.ABDOMEN)),
    "limb": (Role.ARM, Role.LEG),
}


def _name(*synonyms: str) -> dict[str, ListColumn]:
    return {"name": ListColumn("Name", (*synonyms, "item", "item name", "model"))}


def _fields(row: ListRow) -> dict[str, Any]:
    return {**row.values, "description": row.text("description")}


def _known(row: ListRow, key: str, table: Table[Any], usual: str) -> str:
    """The row of another table that a cell names, or else a usual one, with a remark."""
    if found := table.find(given := row.values.get(key, "")):
        return str(found.name)
    chosen = str((table.find(usual) or table.rows[0]).name)
    cause = f'"{given}" is not a {key} in the catalog' if given else f"it names no {key}"
    row.remarks.append(f"{cause}, so it has {chosen}.")
    return chosen


def _weapon(row: ListRow, rules: RingworldRules) -> Weapon:
    values = row.values
    if "damage" not in values:
        raise Refusal("it has no damage.")
    said = f"{values.get('type', '')} {values.get('skill', '')}".lower()
    kinds = [kind for kind, words in _TYPE_WORDS.items() if any(word in said for word in words)]
    if not values.get("range") and not values.get("rounds"):
        kinds.append(WeaponType.MELEE)
    kind = [*kinds, WeaponType.ENERGY if values.get("energy") else WeaponType.PROJECTILE][0]
    skill = _known(row, "skill", rules.pack.skills, _USUAL_SKILLS[kind])
    return Weapon.parse(_fields(row) | {"type": kind, "skill": skill})


def _armor(row: ListRow, rules: RingworldRules) -> Armor:
    covers: list[Role] = []
    words = re.findall(r"[^\W\d]+", row.values.get("covers", "all").lower())
    for word in (each.removesuffix("s") for each in words if each not in ("and", "both", "only")):
        if word not in _PARTS:
            raise Refusal(f'"{word}" is not all, torso, limbs, {", ".join(Role)}.')
        covers += _PARTS[word]
    return Armor.parse(_fields(row) | {"covers": list(dict.fromkeys(covers))})


def _gear(row: ListRow, rules: RingworldRules) -> Gear:
    return Gear.parse(_fields(row))


def _skill(row: ListRow, rules: RingworldRules) -> Skill:
    name, marked = re.subn(r"\s*\(R\)$", "", row.values["name"])
    category = _known(row, "category", rules.pack.categories, "Technical")
    root = bool(marked or row.values.get("root"))
    return Skill.parse(_fields(row) | {"name": name, "category": category, "root": root})


def _npc(row: ListRow, rules: RingworldRules) -> CreatureType:
    pack = rules.pack
    if species := pack.species.find(row.values.get("body", "Human")):
        row.values["body"] = species.body
    names = [
        name.strip() for name in re.split("[,;\n]", row.values.get("weapons", "")) if name.strip()
    ]
    if unknown := [name for name in names if not pack.weapons.find(name)]:
        row.remarks.append(f"the catalog has no {', '.join(unknown)}, so that is only a note.")
        row.extras.append(f"Weapons: {', '.join(unknown)}")
    weapons = [pack.weapons[name].name for name in names if name not in unknown]
    body = _known(row, "body", pack.bodies, "Humanoid")
    return CreatureType.parse(
        {"folder": "NPCs"} | _fields(row) | {"body": body, "weapons": weapons}
    )


TARGETS = (
    ListTarget(
        "Weapons",
        {
            **_name("weapon", "weapon name"),
            "damage": ListColumn("Damage", ("dmg", "dam", "damage dice"), "dice"),
            "skill": ListColumn("Skill", ("weapon skill", "skill used")),
            "type": ListColumn("Type", ("kind", "class", "category")),
            "range": ListColumn("Range", ("rng", "base range", "reach"), "meters"),
            "rounds": ListColumn(
                "Rounds",
                ("ammo", "ammunition", "shots", "magazine", "mag", "clip", "capacity"),
                "whole",
            ),
            "energy": ListColumn(
                "Energy",
                ("energy cost", "energy per shot", "energy shot", "power", "drain", "power draw"),
                "whole",
            ),
            "weight": _WEIGHT,
            "description": _DESCRIPTION,
        },
        _weapon,
        "weapons",
    ),
    ListTarget(
        "Armor",
        {
            **_name("armor", "armour", "armor name", "armor type"),
            "points": ListColumn(
                "Armor points",
                (
                    "points",
                    "ap",
                    "protection",
                    "armour points",
                    "armor",
                    "armour",
                    "value",
                    "rating",
                ),
                "whole",
            ),
            "covers": ListColumn("Covers", ("coverage", "locations", "location", "areas")),
            "weight": _WEIGHT,
            "description": _DESCRIPTION,
        },
        _armor,
        "armor",
    ),
    ListTarget(
        "Gear",
        {
            **_name("gear", "equipment"),
            "weight": _WEIGHT,
            "folder": ListColumn("Folder", ("category", "type", "group")),
            "capacity": ListColumn("Energy held", ("charge", "energy"), "whole"),
            "description": _DESCRIPTION,
        },
        _gear,
        "gear",
    ),
    ListTarget(
        "Skills",
        {
            **_name("skill", "skill name"),
            "base": ListColumn("Base", ("base chance", "chance", "start", "starting"), "whole"),
            "category": ListColumn("Category", ("group", "type")),
            "root": ListColumn("Root", ("root skill", "r"), "yes or no"),
            "description": _DESCRIPTION,
        },
        _skill,
        "skills",
    ),
    ListTarget(
        "NPCs",
        {
            **_name("npc", "character", "creature"),
            **{
                name: ListColumn(
                    name, (FULL_NAMES[name].lower(), *(["siz", "size"] * (name == "MAS"))), "whole"
                )
                for name in CHARACTERISTICS
            },
            "body": ListColumn("Species or body", ("species", "race", "body", "body schema")),
            "move": ListColumn("Move", ("mov", "speed"), "whole"),
            "natural_armor": ListColumn("Natural armor", ("ap", "armor points"), "whole"),
            "weapons": ListColumn("Weapons", ("weapon",)),
            "weapon_skill": ListColumn("Weapon skill", ("attack", "to hit"), "whole"),
            "description": _DESCRIPTION,
        },
        _npc,
        "creatures",
    ),
)
