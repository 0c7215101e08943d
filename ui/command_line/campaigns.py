"""The commands that work on a campaign file."""

import os
import sys
from argparse import Namespace
from pathlib import Path
from random import Random

# These load SQLModel before anything loads Qt, an order that is quicker and uses less memory.
from app.actions import Campaign, campaigns, characters, exporting, importing, recovery
from app.core.entities import Character
from app.dice.source import DiceSource
from app.errors import DamagedFile, Refusal


def window(arguments: Namespace) -> int:
    from ui.shell.application import run_window

    return run_window(arguments.campaign, arguments.screenshot)


def new(arguments: Namespace) -> None:
    campaigns.new_campaign(arguments.campaign, arguments.system, sample=arguments.sample)
    print(f"Created {arguments.campaign}")


def random(arguments: Namespace) -> None:
    seeds = Random(arguments.seed)
    with _open(arguments.campaign) as campaign:
        for _ in range(arguments.count):
            dice = DiceSource(seeds.getrandbits(64))
            added = campaign.run(characters.add_random, dice, arguments.system or campaign.system)
            print(added.name, flush=True)


def import_files(arguments: Namespace) -> None:
    with _open(arguments.campaign) as campaign:
        for offer in campaign.run(importing.import_files, arguments.files):
            print(f"{offer.title}: {offer.summary}", *offer.notes, sep="\n  ")


def export(arguments: Namespace) -> None:
    out, kind = arguments.out, arguments.out.suffix.lower()
    if kind not in (".pdf", ".json", ".md"):
        raise Refusal(f"Cannot tell what to write to {out}: end it with .pdf, .json or .md.")
    if arguments.character and (kind == ".md" or arguments.blank or arguments.journal):
        raise Refusal("--character goes with sheets and data, not the journal or a blank sheet.")
    if (arguments.blank and kind != ".pdf") or (arguments.journal and kind == ".json"):
        raise Refusal("--blank and --journal write a PDF.")
    with _open(arguments.campaign) as campaign:
        exporting.require_not_campaign(campaign, out)
        chosen = exporting.characters_named(campaign, arguments.character)
        if kind == ".pdf":
            _export_pdf(campaign, chosen, arguments)
        elif kind == ".md":
            exporting.export_journal(campaign, out)
        elif chosen:
            exporting.export_characters(campaign, out, chosen)
        else:
            exporting.export_campaign(campaign, out)
        for cause in campaign.damage.values():
            print(f"tableside: left out: {cause}", file=sys.stderr)
    print(f"Wrote {out}")


def verify(arguments: Namespace) -> None:
    try:
        if faults := campaigns.faults(arguments.campaign):
            raise DamagedFile("\n  ".join([f"{arguments.campaign} is damaged:", *faults]))
    except DamagedFile as damage:
        raise _with_backup(damage, arguments.campaign) from damage
    print(f"{arguments.campaign} is sound.")


def _open(path: Path) -> Campaign:
    try:
        return campaigns.open_campaign(path)
    except DamagedFile as damage:
        raise _with_backup(damage, path) from damage


def _with_backup(damage: Refusal, path: Path) -> Refusal:
    found = recovery.backups_of(path)
    return Refusal(f"{damage}\nThe latest backup is {found[0].path}") if found else damage


def _export_pdf(campaign: Campaign, chosen: list[Character], arguments: Namespace) -> None:
    from PySide6.QtGui import QGuiApplication

    from ui.printing import documents
    from ui.printing.output import write_pdf

    if QGuiApplication.instance() is None:
        # Elsewhere there is always a desktop, and only its plugin finds the system's fonts.
        if sys.platform == "linux":
            os.environ["QT_QPA_PLATFORM"] = "offscreen"
        QGuiApplication(["tableside"])
    if arguments.blank:
        pages = [documents.blank_sheet(campaign, campaign.system)]
    elif arguments.journal:
        pages = [documents.journal_document(campaign, campaign.title)]
    else:
        chosen = chosen or campaign.all(Character, owner_id=None)
        if not chosen:
            raise Refusal("The campaign has no characters. --blank prints a blank sheet.")
        pages = [documents.document_of(campaign, character) for character in chosen]
    if warning := write_pdf(arguments.out, pages, arguments.paper):
        print(f"tableside: {warning}", file=sys.stderr)
