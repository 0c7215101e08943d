"""The main window: the welcome page, or one open campaign."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QByteArray, QSize
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from app import home
from app.actions import Campaign, campaigns
from app.core.loading import load
from app.errors import Refusal
from app.files import make_folder, unused_path
from app.systems.registry import GAMES
from ui.preferences import Preferences
from ui.session import Session
from ui.shell.menus import build_menus
from ui.shell.undo_keys import UndoKeys
from ui.shell.welcome import Welcome
from ui.shell.workspace import Workspace
from ui.theme.style import apply_style
from ui.widgets.file_dialogs import ask_open_path, ask_save_path
from ui.widgets.layout import column, holder
from ui.widgets.notice import Notice

_FIRST_SIZE = QSize(1366, 768)


class MainWindow(QMainWindow):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        self._app = app
        self.preferences = preferences
        self.workspace: Workspace | None = None
        self.notice = Notice(closable=True)
        self._content = QWidget()
        self._layout = column(self.notice, (self._content, 1), gap=0)
        self.setCentralWidget(holder(self._layout))
        self.setAcceptDrops(True)
        UndoKeys(self, app)
        app.styleHints().colorSchemeChanged.connect(self.restyle)
        saved = preferences.placements.get("window", "")
        if not self.restoreGeometry(QByteArray.fromBase64(saved.encode())):
            self.resize(_FIRST_SIZE)

    def start(self, path: Path | None) -> None:
        """Open `path`, or else go on where the GM left off."""
        if path or self.preferences.reopen:
            self.open_path(path or Path(self.preferences.reopen or ""))
        if self.workspace is None:
            self._show(None)

    def new_campaign(self, system: str) -> None:
        def create() -> None:
            name = f"{GAMES[system].title} campaign"
            suggestion = unused_path(self._folder(), name, campaigns.SUFFIX)
            title = "Name the new campaign"
            if path := ask_save_path(self, title, suggestion, "Campaign", may_replace=False):
                campaigns.new_campaign(path, system)
                self.open_path(path)

        self._guarded(create)

    def open_sample(self, system: str) -> None:
        def create() -> None:
            folder = make_folder(home.campaigns_folder())
            path = unused_path(folder, f"{GAMES[system].title} sample", campaigns.SUFFIX)
            campaigns.new_campaign(path, system, sample=True)
            self.open_path(path)

        self._guarded(create)

    def choose_campaign(self) -> None:
        kinds = f"Campaigns (*{campaigns.SUFFIX});;All files (*)"
        if path := ask_open_path(self, "Open a campaign", self._folder(), kinds):
            self.open_path(path)

    def open_path(self, path: Path) -> None:
        self._guarded(lambda: self.show_campaign(campaigns.open_campaign(path)))

    def show_campaign(self, campaign: Campaign) -> None:
        self._end_session()
        self.notice.hide()
        session = Session(campaign, self.preferences)
        session.file_failed.connect(self.report)
        self.preferences.remember(campaign.path)
        self.preferences.save()
        self._show(session)

    def close_campaign(self) -> None:
        self._end_session()
        self.preferences.reopen = None
        self.preferences.save()
        self._show(None)

    def report(self, refusal: Refusal) -> None:
        self.notice.say(str(refusal))

    def restyle(self) -> None:
        """Widgets take colors and sizes when they are made, so a new style makes them anew."""
        session = self.workspace.session if self.workspace else None
        if self.workspace:
            self.workspace.remember()
        self._replace_content(QWidget())
        apply_style(self._app, self.preferences)
        self.preferences.save()
        self._show(session)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasUrls() or event.mimeData().hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if len(paths) == 1 and paths[0].suffix.lower() == campaigns.SUFFIX:
            self.open_path(paths[0])
        elif self.workspace is None:
            self.notice.say("Start or open a campaign first. Then drop that here to import it.")
        else:
            preview = load(f"ui.importing.commands:preview_{'files' if paths else 'text'}")
            preview(self.workspace.session, self.workspace.pages, paths or event.mimeData().text())

    def closeEvent(self, event: QCloseEvent) -> None:
        self._end_session()
        self.preferences.placements["window"] = bytes(
            self.saveGeometry().toBase64().data()
        ).decode()
        self.preferences.save()

    def _show(self, session: Session | None) -> None:
        self.workspace = Workspace(session) if session else None
        self._replace_content(self.workspace or Welcome(self))
        # "[*]" is Qt's own placeholder, and doubling it shows it as text.
        title = session.campaign.title.replace("[*]", "[*][*]") if session else ""
        self.setWindowTitle(f"{title} · Tableside" if title else "Tableside")
        build_menus(self)
        if self.workspace:
            self.workspace.games_changed.connect(lambda: build_menus(self))

    def _replace_content(self, content: QWidget) -> None:
        self._layout.replaceWidget(self._content, content)
        self._content.hide()
        self._content.deleteLater()
        self._content = content
        content.show()

    def _end_session(self) -> None:
        if workspace := self.workspace:
            workspace.remember()
            self.workspace = None
            self._replace_content(QWidget())
            workspace.session.close()

    def _folder(self) -> Path:
        last = Path(self.preferences.recent[0]).parent if self.preferences.recent else None
        try:
            return last if last and last.is_dir() else make_folder(home.campaigns_folder())
        except Refusal:
            return Path.home()

    def _guarded(self, work: Callable[[], None]) -> None:
        try:
            work()
        except Refusal as refusal:
            self.report(refusal)
