"""A suspect's story, on their sheet and on the case board."""

from PySide6.QtWidgets import QSizePolicy

from app.systems.blood_reigns.person import Suspect
from ui.session import Session
from ui.widgets.fields import TextField
from ui.widgets.layout import captioned, column, row
from ui.widgets.view import EntityView

_PROMPTS = {
    "description": "Who they are. Players see it.",
    "motive": "Why they might have. Players see it.",
    "alibi": "Where they say they were. Players see it.",
    "secret": "What they hide. Players never see it.",
}


def short_text_field(name: str, prompt: str, lines: int = 2) -> TextField:
    """One that asks for a few lines only, and takes what more there is to spare."""
    field = TextField(name, prompt)
    field.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    field.setMinimumHeight(field.fontMetrics().lineSpacing() * lines + 20)
    return field


class Story(EntityView[Suspect]):
    entity_type = Suspect

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.fields = {
            name: self.saving(short_text_field(name.capitalize(), prompt, 3), name)
            for name, prompt in _PROMPTS.items()
        }
        boxes = [
            (captioned("SECRET (GM ONLY)" if name == "secret" else name.upper(), field), 1)
            for name, field in self.fields.items()
        ]
        self.setLayout(column(row(*boxes[:2]), row(*boxes[2:]), gap=6))

    def draw(self, entity: Suspect) -> None:
        for name, field in self.fields.items():
            field.show_value(getattr(entity, name))
