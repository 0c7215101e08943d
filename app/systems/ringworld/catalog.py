"""The rows of the catalog: species, skills, pursuits and equipment."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from app.core.pack import RefersTo, Row
from app.core.values import Count, DiceNotation, Name
from app.systems.ringworld.anatomy import Role
from app.systems.ringworld.characteristics import Characteristic

Kilograms = Annotated[float, Field(ge=0, le=1_000_000, title="Weight (kg)")]
Description = Annotated[str, Field(title="Description")]


class Species(Row):
    body: Annotated[Name, RefersTo("bodies")] = Field(default="Humanoid", title="Body schema")
    move: Count = Field(default=3, title="Move")
    STR: DiceNotation = Field(default="2D6+6", title="STR")
    MAS: DiceNotation = Field(default="2D6+6", title="MAS")
    CON: DiceNotation = Field(default="2D6+6", title="CON")
    INT: DiceNotation = Field(default="2D6+6", title="INT")
    POW: DiceNotation = Field(default="2D6+6", title="POW")
    DEX: DiceNotation = Field(default="2D6+6", title="DEX")
    APP: DiceNotation = Field(default="2D6+6", title="APP")
    EDU: DiceNotation = Field(default="2D6+6", title="EDU")
    age: DiceNotation = Field(default="4D10+22", title="Age")
    weapons: Annotated[tuple[Name, ...], RefersTo("weapons")] = Field((), title="Starting weapons")
    armor: Annotated[tuple[Name, ...], RefersTo("armor")] = Field((), title="Starting armor")
    gear: Annotated[tuple[Name, ...], RefersTo("gear")] = Field((), title="Starting gear")
    given_names: tuple[Name, ...] = Field(default=(), title="Given names")
    family_names: tuple[Name, ...] = Field(default=(), title="Family names")
    description: Description = ""


class Skill(Row):
    category: Annotated[Name, RefersTo("categories")] = Field(title="Category")
    base: Count = Field(default=0, title="Base %")
    times: Characteristic | None = Field(
        default=None, title="Times", description="A characteristic that multiplies the base."
    )
    root: bool = Field(default=False, title="Root", description="Can have branches.")
    branches: tuple[Name, ...] = Field(default=(), title="Suggested branches")
    description: Description = ""


class Pursuit(Row):
    skills: Annotated[tuple[Name, ...], RefersTo("skills")] = Field(default=(), title="Skills")
    description: Description = ""


class WeaponType(StrEnum):
    MELEE = "melee"
    PROJECTILE = "projectile"
    ENERGY = "energy"


class Weapon(Row):
    type: WeaponType = Field(default=WeaponType.PROJECTILE, title="Type")
    skill: Annotated[Name, RefersTo("skills")] = Field(title="Skill")
    damage: DiceNotation = Field(title="Damage")
    range: Count = Field(default=0, title="Range (m)")
    rounds: Count = Field(default=0, title="Rounds", description="0 if it does not count them.")
    energy: Count = Field(default=0, title="Energy", description="Drawn for each attack.")
    weight: Kilograms = 0
    description: Description = ""

    @property
    def ranged(self) -> bool:
        return self.type is not WeaponType.MELEE


class Armor(Row):
    points: Count = Field(title="Armor points")
    covers: tuple[Role, ...] = Field(default=tuple(Role), title="Covers")
    weight: Kilograms = 0
    description: Description = ""


class Gear(Row):
    folder: Name = Field(default="General", title="Folder")
    weight: Kilograms = 0
    capacity: Count = Field(default=0, title="Energy held", description="For a power pack.")
    description: Description = ""
