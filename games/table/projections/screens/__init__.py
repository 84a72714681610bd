"""What each stage of a table shows. The frame around it is the same for all."""

from games.table.projections.screens.base import StageScreen
from games.table.projections.screens.choosing import Showdown, Sorting
from games.table.projections.screens.lobby import Lobby, TvLobby
from games.table.projections.screens.results import Ended, FinalStandings, RoundResults
from games.table.projections.screens.revealing import Revealing
from games.table.projections.screens.watching import Watching

BY_STAGE: dict[str, type[StageScreen]] = {
    "lobby": Lobby,
    "tv_lobby": TvLobby,
    "sort": Sorting,
    "showdown": Showdown,
    "reveal": Revealing,
    "results": RoundResults,
    "standings": FinalStandings,
    "ended": Ended,
    "watch": Watching,
}
