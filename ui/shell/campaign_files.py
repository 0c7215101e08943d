"""The window's dealings with campaign files: new, open, copy, restore, and what goes wrong."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from app import home
from app.actions import campaigns, recovery
from app.errors import DamagedFile, DiskFailure, Refusal
from app.files import make_folder, unused_path
from app.systems.registry import GAMES
from ui.shell.claim import Claim
from ui.shell.restore import RestoreDialog, when
from ui.widgets.fields import commit_pending_edits
from ui.widgets.file_dialogs import ask_open_path, ask_save_path

if TYPE_CHECKING:
    from ui.shell.window import MainWindow


class CampaignFiles:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        # The last campaign asked for is open in another window, which was raised instead.
        self.yielded = False

    def new(self, system: str) -> None:
        suggestion = unused_path(
            self._folder(), f"{GAMES[system].title} campaign", campaigns.SUFFIX
        )
        if path := self._ask_for_new_path("Name the new campaign", suggestion):
            with self._reporting():
                campaigns.new_campaign(path, system)
                self.open(path)

    def new_sample(self, system: str) -> None:
        with self._reporting():
            folder = make_folder(home.campaigns_folder())
            path = unused_path(folder, f"{GAMES[system].title} sample", campaigns.SUFFIX)
            campaigns.new_campaign(path, system, sample=True)
            self.open(path)

    def choose(self) -> None:
        kinds = f"Campaigns (*{campaigns.SUFFIX});;All files (*)"
        if path := ask_open_path(self._window, "Open a campaign", self._folder(), kinds):
            self.open(path)

    def open(self, path: Path) -> None:
        if self._window.path == path.resolve():
            self._window.end_session()
        claim = Claim(path)
        self.yielded = not claim.take()
        if self.yielded:
            self._window.notice.say(f"{path.name} is already open in another window.")
            return
        with self._reporting(path):
            try:
                # Its pages are checked by the first backup, off this thread.
                self._window.show_campaign(campaigns.open_campaign(path, check=False), claim)
            except BaseException:
                claim.release()
                raise
        if self._window.workspace is None:
            self._window.show_welcome()

    def save_copy(self, *, go_on_there: bool = False) -> None:
        if (workspace := self._window.workspace) is None:
            return
        commit_pending_edits()
        campaign = workspace.session.campaign
        folder = self._folder(avoiding_recent=go_on_there)
        suggestion = unused_path(folder, f"{campaign.title} copy", campaigns.SUFFIX)
        if not (path := self._ask_for_new_path("Save a copy", suggestion)):
            return
        try:
            fallback = recovery.save_copy(campaign, path)
        except Refusal as refusal:
            again = {"Try Elsewhere…": partial(self.save_copy, go_on_there=go_on_there)}
            self._window.notice.say(f"No copy was made. {refusal}", again)
            return
        if go_on_there:
            self.open(path)
        source = (
            f"The file could not be read, so this is its backup of {when(fallback)}. "
            if fallback
            else ""
        )
        self._window.notice.say(
            f"{source}{'You are now in' if go_on_there else 'Saved a copy as'} {path}."
        )

    def offer_backups(self, path: Path | None = None) -> None:
        if path := path or self._window.path:
            restore = partial(self.restore, path)
            RestoreDialog(self._window, path, self._latest_sound(path), restore).open()

    def restore(self, path: Path, backup: Path) -> None:
        self._window.end_session()
        try:
            recovery.restore(path, backup)
        except Refusal as refusal:
            self.open(path)
            offer = {"Choose Another…": partial(self.offer_backups, path)}
            self._window.notice.say(f"Nothing was restored. {refusal}", offer)
        else:
            self.open(path)
            if self._window.path == path.resolve():
                self._window.notice.say(
                    f"The backup is restored, with {recovery.contents_of(path)}."
                )

    def report_return(self) -> None:
        self._window.notice.say("The campaign's file is back in its place, and saving goes on.")

    def report(self, refusal: Refusal, path: Path | None = None) -> None:
        """Say what is wrong with a file, the open one by default, and offer the way on."""
        path, is_open = path or self._window.path, path is None and self._window.path is not None
        text, offers = str(refusal), dict[str, Callable[[], object]]()
        if isinstance(refusal, DiskFailure) and is_open:
            text += " Nothing more can be saved there. What you see is what was saved."
            offers["Go On in a Copy…"] = partial(self.save_copy, go_on_there=True)
        elif path and isinstance(refusal, DamagedFile) and (found := self._latest_sound(path)):
            text += f" There is a backup from {when(found)}."
            offers["Restore a Backup…"] = partial(self.offer_backups, path)
        self._window.notice.say(text, offers)

    def _latest_sound(self, path: Path) -> recovery.Backup | None:
        workspace = self._window.workspace if path == self._window.path else None
        damage = workspace.session.campaign.damage if workspace else {}
        return recovery.latest_sound(path, damage.keys())

    @contextmanager
    def _reporting(self, path: Path | None = None) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            if path:
                self.report(refusal, path)
            else:
                self._window.notice.say(str(refusal))

    def _ask_for_new_path(self, title: str, suggestion: Path) -> Path | None:
        return ask_save_path(self._window, title, suggestion, "Campaign", may_replace=False)

    def _folder(self, *, avoiding_recent: bool = False) -> Path:
        recent = [] if avoiding_recent else self._window.preferences.recent
        try:
            if recent and Path(recent[0]).parent.is_dir():
                return Path(recent[0]).parent
            return make_folder(home.campaigns_folder())
        except (Refusal, OSError):
            return Path.home()
