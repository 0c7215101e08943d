"""What a file has to offer a campaign, whatever kind it is."""

from app.core.entities import Entity
from app.core.explained import counted, some_of
from app.core.foreign import ListTarget
from app.core.pack import Row
from app.core.pack_text import field_titles, value_text
from app.core.random_table import RandomTable
from app.core.reader import Reader
from app.core.table_rolling import tables_by_name
from app.errors import Refusal
from app.exchange import lists
from app.exchange.bundle import Bundle
from app.exchange.list_rows import read_list
from app.exchange.lists import ListLayout
from app.exchange.offer import Offer, entities_offer, entity_preview
from app.exchange.own_offers import document_offers
from app.exchange.sheets import Sheet, likeliest_delimiter, split_text
from app.exchange.source_file import Json, Source, Text, Workbook
from app.exchange.tables import from_markdown
from app.exchange.tables.reading import settled_in, tables_in
from app.systems import registry

__all__ = ["Offer", "list_offer", "list_targets", "offers_in", "sheet_of", "table_offers"]


def offers_in(source: Source, campaign: Reader) -> list[Offer]:
    match source:
        case Json():
            return _json_offers(source, campaign)
        case Text(_, text) if from_markdown.has_tables(text):
            return _markdown_offers(source, campaign)
        case Text():
            return _guessed_list(source, campaign) or table_offers(source, campaign)
        case Workbook(name, sheets):
            return [o for s in sheets for o in _worksheet_offers(Workbook(name, [s]), campaign)]


def list_targets(campaign: Reader) -> list[tuple[str, ListTarget]]:
    """Those of the campaign's own games first."""
    games = map(registry.game, dict.fromkeys([*campaign.systems(), *registry.GAMES]))
    return [(game.key, each) for game in games for each in game.list_targets(campaign.rules(game))]


def sheet_of(source: Text | Workbook) -> Sheet:
    if isinstance(source, Workbook):
        return source.sheets[0]
    if from_markdown.has_tables(source.text):
        sheets = from_markdown.sheets_in(source.name, source.text)
        return max(sheets, key=lambda sheet: len(sheet.rows), default=Sheet(source.name, []))
    return split_text(source.name, source.text, likeliest_delimiter(source.text))


def table_offers(source: Source, campaign: Reader) -> list[Offer]:
    taken = [each.name for each in campaign.listing(RandomTable)]
    found = settled_in(tables_in(source), taken, tables_by_name(campaign))
    rereadable = source if len(found) == 1 and not isinstance(source, Json) else None
    offers = []
    for table, notes in ((each.table, each.notes) for each in found):
        summary = f"random table, {table.formula}, {counted(len(table.rows), 'row')}"
        preview = [["Roll", "Result"], *([row.span, row.text] for row in table.rows)]
        offers.append(Offer(table.name, summary, Bundle([table]), notes, preview, rereadable))
    return offers


def list_offer(source: Text | Workbook, layout: ListLayout, campaign: Reader) -> Offer:
    rules, target = campaign.rules(registry.game(layout.system)), layout.target
    things, notes = read_list(layout, rules)
    bundle = Bundle([thing for thing in things if isinstance(thing, Entity)])
    preview = entity_preview(bundle.entities)
    if rows := [thing for thing in things if isinstance(thing, Row)]:
        bundle.rows[layout.system, target.table] = rows
        preview = _row_preview(rows)
        if same := [row.name for row in rows if rules.pack.table(target.table).find(row.name)]:
            notes.append(f"These replace the catalog's entries of the same name: {some_of(same)}.")
    summary = f"{target.title}, {counted(len(things), 'row')}"
    return Offer(layout.sheet.name, summary, bundle, notes, preview, source, layout)


def _row_preview(rows: list[Row]) -> list[list[str]]:
    titles = field_titles(type(rows[0]))
    return [list(titles.values()), *([value_text(getattr(r, f)) for f in titles] for r in rows)]


def _guessed_list(source: Text | Workbook, campaign: Reader) -> list[Offer]:
    """One offer, or none if this is no list. Of equal guesses, it is the first that reads."""
    empty = []
    for layout in lists.guess_layouts(sheet_of(source), list_targets(campaign)):
        offer = list_offer(source, layout, campaign)
        if not offer.is_empty:
            return [offer]
        empty.append(offer)
    return empty[:1]


def _markdown_offers(source: Text, campaign: Reader) -> list[Offer]:
    """Its random tables, or failing those, its lists."""
    try:
        return table_offers(source, campaign)
    except Refusal:
        sheets = from_markdown.sheets_in(source.name, source.text)
        books = (Workbook(source.name, [sheet]) for sheet in sheets)
        if offers := [offer for book in books for offer in _guessed_list(book, campaign)]:
            return offers
        raise


def _worksheet_offers(source: Workbook, campaign: Reader) -> list[Offer]:
    try:
        return _guessed_list(source, campaign) or table_offers(source, campaign)
    except Refusal as refusal:
        return [Offer(source.sheets[0].name, "nothing to import", Bundle(), [str(refusal)])]


def _json_offers(source: Json, campaign: Reader) -> list[Offer]:
    data = source.data
    if isinstance(data, dict) and "format" in data and "results" not in data:
        return document_offers(source.name, data, campaign)
    for system in registry.GAMES:
        if reading := registry.game(system).read_foreign(data):
            return [entities_offer(source.name, Bundle(reading.entities), reading.left_out)]
    try:
        return table_offers(source, campaign)
    except Refusal as refusal:
        raise Refusal(f'{refusal} Nor does it have "format": "tableside".') from refusal
