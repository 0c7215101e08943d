"""The Skills tab: a list to roll from when locked, and the builder when not."""

from app.systems.ringworld.explorer import Explorer
from ui.ringworld.builder import Builder
from ui.ringworld.skill_list import SkillList
from ui.session import Session
from ui.widgets.layout import column
from ui.widgets.view import EntityView


class SkillsTab(EntityView[Explorer]):
    entity_type = Explorer

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.play, self.builder = SkillList(session), Builder(session)
        self.play.hide()
        self.builder.hide()
        self.setLayout(column(self.play, self.builder))

    def draw(self, entity: Explorer) -> None:
        shown, hidden = (self.play, self.builder) if entity.locked else (self.builder, self.play)
        hidden.hide()
        if shown.key != self.key:
            shown.open(self.key)
        shown.show()
        self.help_topic = shown.help_topic
