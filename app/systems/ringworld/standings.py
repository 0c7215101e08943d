"""Which of a sheet's values rest on stand-in numbers."""

from app.core.pack import Standing
from app.systems.ringworld.pack import Figures, RingworldPack


def stand_in_values(pack: RingworldPack) -> set[str]:
    limit = pack.figures[Figures.LOAD_LIMIT]
    sources = {
        "Action Ranking": map(pack.action_ranking.standing_of, pack.action_ranking.rows),
        "Damage modifier": map(pack.damage_modifier.standing_of, pack.damage_modifier.rows),
        "Move": map(pack.species.standing_of, pack.species.rows),
        "Load limit": map(pack.figures.standing_of, [limit]),
    }
    return {name for name, standings in sources.items() if Standing.STAND_IN in standings}
