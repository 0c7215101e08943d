"""What the sheets of explorers and creatures share: hit points and characteristics."""

from functools import partial
from typing import TypeVar

from PySide6.QtWidgets import QMenu

from app.actions.ringworld import building, checks
from app.systems.ringworld import derived
from app.systems.ringworld.being import Being
from app.systems.ringworld.characteristics import CHARACTERISTICS, FULL_NAMES, Characteristic
from app.systems.ringworld.checks import DEFAULT_MULTIPLIER, describe_chances
from ui.ringworld.game import health_tone
from ui.ringworld.rolls import announce
from ui.widgets.buttons import add_action, pop_up_menu
from ui.widgets.fields import NumberField
from ui.widgets.layout import STRETCH, Entry, captioned, holder, row
from ui.widgets.meter import Meter
from ui.widgets.sheet import Sheet
from ui.widgets.tabs import TabMakers
from ui.widgets.text import with_tip
from ui.widgets.tile import Tile

B = TypeVar("B", bound=Being)
_MULTIPLIERS = range(1, 11)


class BeingSheet(Sheet[B]):
    def assemble_being(self, tabs: TabMakers, *when_unlocked: Entry) -> None:
        self.hit_points = Meter("HP")
        self.tiles = {name: Tile(name, partial(self._offer_roll, name)) for name in CHARACTERISTICS}
        self.scores = {name: self._score_field(name) for name in CHARACTERISTICS}
        self._for_play = holder(row(*self.tiles.values(), gap=6))
        fields = [captioned(name, field) for name, field in self.scores.items()]
        self._for_editing = holder(row(*fields, *when_unlocked, STRETCH, gap=6))
        self.assemble(tabs, self._for_play, self._for_editing, vitals=self.hit_points)

    def draw(self, entity: B) -> None:
        super().draw(entity)
        current, maximum = derived.current_hp(entity), derived.general_hp(entity)
        tone = health_tone(current, maximum.value)
        self.hit_points.show_value(
            current / maximum.value, f"{current}/{maximum.value}", tone, maximum.why
        )
        # The one that goes is hidden first, so that the page is never asked to fit both.
        (self._for_editing if entity.locked else self._for_play).hide()
        (self._for_play if entity.locked else self._for_editing).show()
        for name in CHARACTERISTICS:
            score = entity.characteristics[name]
            self.tiles[name].show_value(score, f"{FULL_NAMES[name]}. Click to roll it.")
            self.scores[name].show_value(score)

    def _score_field(self, name: Characteristic) -> NumberField:
        field = with_tip(NumberField(name), FULL_NAMES[name])
        field.committed.connect(
            lambda score: self.session.do(field, building.set_characteristic, self.key, name, score)
        )
        return field

    def _offer_roll(self, name: Characteristic) -> None:
        tile, score = self.tiles[name], self.entity.characteristics[name]

        def roll(multiplier: int) -> None:
            rolling = self.session.roll(
                tile, checks.roll_characteristic, self.key, name, multiplier
            )
            rolling.then(partial(announce, tile))

        def fill(menu: QMenu) -> None:
            menu.setToolTipsVisible(True)
            for multiplier in _MULTIPLIERS:
                target = score * multiplier
                action = add_action(
                    menu, f"{name} × {multiplier}\t{target}%", partial(roll, multiplier)
                )
                action.setToolTip(describe_chances(target))
                if multiplier == DEFAULT_MULTIPLIER:
                    menu.setDefaultAction(action)
                    menu.setActiveAction(action)

        pop_up_menu(tile, tile.rect().bottomLeft(), fill)
