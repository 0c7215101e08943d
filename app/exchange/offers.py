"""What a file has to offer a campaign: each part can be previewed, and taken or left."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from app.core.entities import Character, Entity, Named, system_of
from app.core.explained import counted
from app.core.foreign import ListTarget
from app.core.pack import Row
from app.core.pack_text import field_titles, value_text
from app.core.random_table import RandomTable
from app.core.reader import Reader
from app.core.table_rolling import tables_by_name
from app.errors import Refusal
from app.exchange import document, lists
from app.exchange.bundle import Bundle
from app.exchange.lists import ListLayout
from app.exchange.sheets import Sheet, split_into_columns
from app.exchange.source_file import Json, Source, Text, Workbook
from app.exchange.tables import from_markdown
from app.exchange.tables.reading import settled_in, tables_in
from app.systems import registry


@dataclass(frozen=True)
class Offer:
    title: str
    summary: str
    bundle: Bundle
    # What was left out or assumed.
    notes: list[str] = field(default_factory=list)
    # Its first row is the column titles.
    preview: list[list[str]] = field(default_factory=list)
    # For rows of cells, which the GM may have read another way.
    source: Text | Workbook | None = None
    layout: ListLayout | None = None


def offers_in(source: Source, campaign: Reader) -> list[Offer]:
    match source:
        case Json():
            return _json_offers(source, campaign)
        case Text(_, text) if from_markdown.has_tables(text):
            return table_offers(source, campaign)
        case Text():
            return _cell_offers(source, campaign)
        case Workbook(name, sheets):
            return _workbook_offers(name, sheets, campaign)


def list_targets(campaign: Reader) -> list[tuple[str, ListTarget]]:
    """Those of the campaign's own games first."""
    systems = dict.fromkeys([*campaign.systems(), *registry.GAMES])
    return [
        (system, each)
        for system in systems
        for each in registry.game(system).list_targets(campaign.rules(registry.game(system)))
    ]


def sheet_of(source: Text | Workbook) -> Sheet:
    return (
        split_into_columns(source.name, source.text)
        if isinstance(source, Text)
        else source.sheets[0]
    )


def table_offers(source: Source, campaign: Reader) -> list[Offer]:
    taken = [each.name for each in campaign.listing(RandomTable)]
    found = settled_in(tables_in(source), taken, tables_by_name(campaign))
    return [
        Offer(
            each.table.name,
            f"random table, {each.table.formula}, {counted(len(each.table.rows), 'row')}",
            Bundle([each.table]),
            each.notes,
            [["Roll", "Result"], *([row.span, row.text] for row in each.table.rows)],
            source if len(found) == 1 and not isinstance(source, Json) else None,
        )
        for each in found
    ]


def list_offer(source: Text | Workbook, layout: ListLayout, campaign: Reader) -> Offer:
    rules, target = campaign.rules(registry.game(layout.system)), layout.target
    things, notes = lists.read_list(layout, rules)
    rows = [thing for thing in things if isinstance(thing, Row)]
    bundle = Bundle([thing for thing in things if isinstance(thing, Entity)])
    preview = _entity_preview(bundle.entities)
    if rows:
        bundle.rows[layout.system, target.table] = rows
        titles = field_titles(type(rows[0]))
        preview = [
            list(titles.values()),
            *([value_text(getattr(r, f)) for f in titles] for r in rows),
        ]
        if replaced := [row.name for row in rows if rules.pack.table(target.table).find(row.name)]:
            notes.append(
                f"These replace the catalog's entries of the same name: {', '.join(replaced)}."
            )
    summary = f"{target.title}, {counted(len(things), 'row')}"
    return Offer(layout.sheet.name, summary, bundle, notes, preview, source, layout)


def character_offers(other: Reader, campaign: Reader) -> list[Offer]:
    """The characters of another campaign, one by one."""
    offers = []
    for character in other.all(Character, owner_id=None):
        bundle = document.read_document(document.write_characters(other, [character]), other.system)
        summary = f"{registry.GAMES[system_of(character.KIND)].title} character"
        notes = _building_problems(bundle, campaign)
        offers.append(
            Offer(character.name, summary, bundle, notes, _entity_preview(bundle.entities))
        )
    if not offers:
        raise Refusal("That campaign has no characters.")
    return offers


def _cell_offers(source: Text | Workbook, campaign: Reader) -> list[Offer]:
    if layout := lists.guess_layout(sheet_of(source), list_targets(campaign)):
        return [list_offer(source, layout, campaign)]
    return table_offers(source, campaign)


def _workbook_offers(name: str, sheets: list[Sheet], campaign: Reader) -> list[Offer]:
    offers = []
    for sheet in sheets:
        try:
            offers += _cell_offers(Workbook(name, [sheet]), campaign)
        except Refusal as refusal:
            offers.append(Offer(sheet.name, "nothing to import", Bundle(), [str(refusal)]))
    if not offers:
        raise Refusal("It is empty.")
    return offers


def _json_offers(source: Json, campaign: Reader) -> list[Offer]:
    data = source.data
    if isinstance(data, dict) and "format" in data and "results" not in data:
        return _own_offers(source.name, document.read_document(data, campaign.system), campaign)
    for system in registry.GAMES:
        if reading := registry.game(system).read_foreign(data):
            entities = reading.entities
            return [
                Offer(
                    source.name,
                    _census(entities),
                    Bundle(entities),
                    reading.left_out,
                    _entity_preview(entities),
                )
            ]
    try:
        return table_offers(source, campaign)
    except Refusal as refusal:
        raise Refusal(f'{refusal} Nor does it have "format": "tableside".') from refusal


def _own_offers(name: str, bundle: Bundle, campaign: Reader) -> list[Offer]:
    contents = Bundle(bundle.entities, bundle.portraits)
    notes = _building_problems(bundle, campaign)
    offers = [
        Offer(name, _census(bundle.entities), contents, notes, _entity_preview(bundle.entities))
    ]
    for system in dict.fromkeys([*bundle.packs, *bundle.settings]):
        rules = Bundle(
            settings={key: each for key, each in bundle.settings.items() if key == system},
            packs={key: each for key, each in bundle.packs.items() if key == system},
        )
        pack = campaign.rules(registry.game(system)).pack
        tables = bundle.packs.get(system, {})
        differing = [
            [pack.contents()[key].title] for key in tables if tables[key] != pack.table(key)
        ]
        summary = f"replaces {counted(len(differing), 'rule table')}" + " and the settings" * bool(
            rules.settings
        )
        title = f"{registry.GAMES[system].title} rules"
        offers.append(Offer(title, summary, rules, preview=[["Tables that differ"], *differing]))
    return offers[1:] if len(offers) > 1 and not bundle.entities else offers


def _building_problems(bundle: Bundle, campaign: Reader) -> list[str]:
    notes = []
    for character in (each for each in bundle.entities if isinstance(each, Character)):
        game = registry.game(system_of(character.KIND))
        if game.key not in bundle.packs:
            problems = game.derived(character, campaign.rules(game))["problems"]
            notes += [f"{character.name}: {problem}" for problem in problems]
    return notes


def _noun(entity: Entity) -> str:
    return entity.KIND.rpartition(".")[2].replace("_", " ").replace("journal", "journal entry")


def _census(entities: Iterable[Entity]) -> str:
    nouns = Counter(map(_noun, entities))
    said = (
        counted(n, noun, f"{noun[:-1]}ies" if noun[-1] == "y" else "") for noun, n in nouns.items()
    )
    return ", ".join(said) or "nothing"


def _entity_preview(entities: Iterable[Entity]) -> list[list[str]]:
    return [
        ["Name", "Kind"],
        *([each.name, _noun(each)] for each in entities if isinstance(each, Named)),
    ]
