"""What explorers and creatures have in common: a body, wounds and belongings."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, ClassVar, Self

from pydantic import Field, field_validator, model_validator

from app.core.entities import Character, Id, new_id
from app.core.values import Count, Name, Value
from app.errors import Refusal
from app.systems.ringworld.anatomy import Body
from app.systems.ringworld.catalog import Kilograms
from app.systems.ringworld.characteristics import Characteristics
from app.systems.ringworld.pack import RingworldPack


class ItemKind(StrEnum):
    WEAPON = "weapon"
    ARMOR = "armor"
    GEAR = "gear"

    @property
    def table(self) -> str:
        return "weapons" if self is ItemKind.WEAPON else self.value


class Place(StrEnum):
    WORN = "worn"
    PACKED = "packed"
    DROPPED = "dropped"


class Condition(StrEnum):
    """From the least grave to the most."""

    PRONE = "prone"
    LEGS_UNUSABLE = "legs unusable"
    UNCONSCIOUS = "unconscious"
    DYING = "dying"
    DEAD = "dead"


# With any of these, a being can neither act nor dodge.
DOWN = frozenset({Condition.UNCONSCIOUS, Condition.DYING, Condition.DEAD})


class Item(Value):
    """Something owned. Its figures are the catalog's, found by name, so they follow the GM's."""

    id: Id = Field(default_factory=new_id)
    kind: ItemKind = ItemKind.GEAR
    name: Name
    quantity: Annotated[Count, Field(ge=1)] = 1
    place: Place = Place.WORN
    # Each one's weight, where it is not the catalog's.
    weight: Kilograms | None = None
    # The rounds fired from a weapon, or the energy drawn from a power pack.
    spent: Count = 0
    # The power pack that a weapon is linked to.
    pack_id: Id | None = None
    damaged: bool = False


class Being(Character):
    KIND: ClassVar[str] = "ringworld."

    characteristics: Characteristics = Field(default_factory=Characteristics)
    # Kept as damage taken, so that it survives a change of CON or MAS.
    general_damage: Count = 0
    location_damage: Mapping[Name, Count] = {}
    conditions: tuple[Condition, ...] = ()
    unusable_limbs: tuple[Name, ...] = ()
    items: tuple[Item, ...] = ()
    # The size of its own energy pool, where that is not the usual one.
    energy_pool: Count | None = None
    energy_spent: Count = 0

    @field_validator("conditions")
    @classmethod
    def _each_once_in_order(cls, conditions: tuple[Condition, ...]) -> tuple[Condition, ...]:
        return tuple(each for each in Condition if each in conditions)

    @model_validator(mode="after")
    def _item_ids_are_distinct(self) -> Self:
        if len({item.id for item in self.items}) < len(self.items):
            raise ValueError("two items have the same id")
        return self

    @property
    def is_down(self) -> bool:
        return not DOWN.isdisjoint(self.conditions)

    def own_armor(self) -> int:
        return 0

    def body(self, pack: RingworldPack) -> Body:
        raise NotImplementedError

    def usual_move(self, pack: RingworldPack) -> int:
        raise NotImplementedError

    def item(self, item_id: str) -> Item:
        for item in self.items:
            if item.id == item_id:
                return item
        raise Refusal(f"{self.name} no longer has that item.")

    def with_item(self, changed: Item) -> Self:
        return self.but(items=[changed if item.id == changed.id else item for item in self.items])
