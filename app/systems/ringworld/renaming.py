"""Keeping a sheet attached to the catalog when the GM renames an entry."""

from app.systems.ringworld.being import Being
from app.systems.ringworld.creature import Creature
from app.systems.ringworld.explorer import Explorer


def follow_rename(being: Being, table: str, old: str, new: str) -> Being:
    def swap(name: str) -> str:
        return new if name.casefold() == old.casefold() else name

    items = [i.but(name=swap(i.name)) if i.kind.table == table else i for i in being.items]
    being = being.but(items=items)
    if isinstance(being, Creature) and table == "bodies":
        return being.but(body_schema=swap(being.body_schema))
    if isinstance(being, Creature) and table == "weapons":
        return being.but(weapon_skills={swap(name): n for name, n in being.weapon_skills.items()})
    if not isinstance(being, Explorer):
        return being
    match table:
        case "species":
            return being.but(species=swap(being.species))
        case "pursuits":
            return being.but(pursuits=[swap(name) for name in being.pursuits])
        case "skills":
            return being.but(skills={swap(name): each for name, each in being.skills.items()})
        case "weapons":
            skills = {
                name: root.but(branches={swap(b): each for b, each in root.branches.items()})
                for name, root in being.skills.items()
            }
            return being.but(skills=skills)
    return being
