"""Blood Reigns, as the window sees it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from app.actions import characters
from app.actions.blood_reigns import cases, people, turns
from app.core.loading import load
from app.core.reader import Reader
from app.errors import Refusal
from app.systems.blood_reigns.case import Case
from app.systems.blood_reigns.game import GAME
from app.systems.blood_reigns.pack import Preset, Stat
from app.systems.blood_reigns.person import Detective, Person, Suspect
from ui.game import Badge, Command, GameUi, Kind
from ui.session import Session
from ui.theme.colors import Tone

# Where the session notes which case the game's menu acts on.
LAST_CASE = "1pd6 case"
_CASE_PAGE = "ui.blood_reigns.case_page:CasePage"
_PERSON_SHEET = "ui.blood_reigns.printed_sheet:person_sheet"


def damage_tone(person: Person) -> Tone:
    return "bad" if person.damage >= person.health else "warn" if person.damage else "muted"


def _person_badge(_: Reader, person: Person) -> Badge:
    icons = () if person.locked else ("lock-open",)
    return Badge(person.wounds, damage_tone(person), icons, "Damage over health")


def _case_badge(_: Reader, case: Case) -> Badge:
    return Badge(tone="good", icons=("check",), tip="Solved") if case.solved else Badge()


def _add_detective(session: Session, near: QWidget) -> None:
    session.do(near, people.add_detective).then(session.open_new)


def _add_random_detective(session: Session, near: QWidget) -> None:
    session.roll(near, characters.add_random, GAME.key).then(session.open)


def _add_case(session: Session, near: QWidget) -> None:
    session.do(near, cases.add_case).then(session.open_new)


def _add_random_case(session: Session, near: QWidget) -> None:
    session.roll(near, cases.add_random_case).then(session.open)


def _case_in_hand(session: Session) -> Case:
    """The case that was open last, or else the newest."""
    newest = [listed.id for listed in session.read.listing(Case)[-1:]]
    for case_id in (session.left_off.get(LAST_CASE), *newest):
        if case := session.read.find(Case, case_id):
            return case
    raise Refusal("There is no case yet. New Case or Random Case starts one.")


def _on_case(run: Callable[[Session, QWidget, Case], object]) -> Callable[[Session, QWidget], None]:
    """A command that first shows the case, so that the GM sees what it does."""

    def command(session: Session, near: QWidget) -> None:
        finding = session.guard(near, partial(_case_in_hand, session))
        finding.then(session.open).then(partial(run, session, near))

    return command


def _next_turn(session: Session, near: QWidget, case: Case) -> None:
    session.do(near, turns.next_turn, case.id)


def _new_day(session: Session, near: QWidget, case: Case) -> None:
    session.do(near, turns.new_day, case.id)


def _turn_to(tab: str, session: Session, near: QWidget, case: Case) -> None:
    for page in near.window().findChildren(load(_CASE_PAGE)):
        page.tabs.turn_to(tab).setFocus()


def _prices_now(campaign: Reader) -> str:
    rules = campaign.rules(GAME)
    lines = ["| Purchase | XP | Maximum |", "| --- | --- | --- |"]
    for stat in Stat:
        row = rules.pack.prices[stat]
        lines.append(
            f"| {stat.step} | {row.under(rules.settings.preset)} | {row.maximum or 'none'} |"
        )
    return "\n".join(lines)


def _enough(campaign: Reader) -> str:
    return "at or over" if campaign.rules(GAME).settings.preset is Preset.AS_PLAYED else "over"


GAME_UI = GameUi(
    kinds=(
        Kind(
            Detective,
            "Detectives",
            "user-search",
            "ui.blood_reigns.sheets:DetectiveSheet",
            makers=(
                Command("New Detective", _add_detective, "Ctrl+N", "plus"),
                Command("Random Detective", _add_random_detective, "Ctrl+Shift+N", "dices"),
            ),
            badge=_person_badge,
            document=_PERSON_SHEET,
        ),
        Kind(
            Case,
            "Cases",
            "briefcase",
            _CASE_PAGE,
            makers=(
                Command("New Case", _add_case, icon="plus"),
                Command("Random Case", _add_random_case, icon="dices"),
            ),
            badge=_case_badge,
            document="ui.blood_reigns.printed_case:handout",
        ),
        # Suspects are made on a case, and listed there. Only an imported one can lack a case.
        Kind(
            Suspect,
            "Spare suspects",
            "user",
            "ui.blood_reigns.sheets:SuspectSheet",
            badge=_person_badge,
            document=_PERSON_SHEET,
        ),
    ),
    blank_sheet="ui.blood_reigns.printed_sheet:blank_sheet",
    commands=(
        Command("Accuse…", _on_case(partial(_turn_to, "Accuse")), "Ctrl+Shift+A", "gavel"),
        Command("Contest…", _on_case(partial(_turn_to, "Contest")), icon="swords"),
        Command("Next Turn", _on_case(_next_turn), "Ctrl+T", "skip-forward"),
        Command("New Day", _on_case(_new_day), icon="sunrise"),
    ),
    reference_values={
        "preset": lambda campaign: campaign.rules(GAME).settings.preset.value,
        "prices_now": _prices_now,
        "enough": _enough,
    },
)
