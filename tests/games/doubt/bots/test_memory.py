import pytest

import usoneko
from tests.games.doubt.coach.test_facts import case
from tests.games.doubt.engine.matches import twins
from tests.service.support import Visitor, run
from usoneko.core.errors import OptionError
from usoneko.games.doubt.engine.evaluation import Evaluation
from usoneko.games.doubt.engine.from_view import rebuild
from usoneko.games.doubt.engine.memory import learn
from usoneko.games.doubt.engine.network.model import shipped
from usoneko.games.library import replay
from usoneko.tables import jobs

TRICK, BAIT = "setup 1112K22333", "setup 1K12221333"  # on e1 stands the king, or a true 2
OPENING = ("setup 333222111K", "e1-e3", "a10-a7", "e3-e5")


def opening(row):
    state = usoneko.start("doubt", best_of=1).apply(0, row)
    for action in OPENING:
        state = state.apply(state.to_act[0], action)
    return state


def past(*rows):
    return [opening(row).apply(1, "resign").view(1) for row in rows]


def weighed(*rows):
    return Evaluation(shipped(), rebuild(opening(TRICK).view(1)), 1, open_mind=0.4, memory=learn(past(*rows)))


@pytest.mark.parametrize("level", [4, 5])
def test_a_king_that_poses_as_a_2_again_is_doubted(level):
    def doubts(views):
        bots = [usoneko.bot("doubt", level, seed=seed, effort=0.2, past=views) for seed in range(30)]
        return sum(str(bot.act(opening(TRICK).view(1))) == "doubt" for bot in bots)

    assert doubts(past(*[TRICK] * 4)) >= doubts([]) + (15 if level == 5 else 2)


def test_recent_games_weigh_most_and_no_number_of_them_makes_it_sure():
    chances = [weighed(*rows).lie_chance for rows in ([BAIT] * 4 + [TRICK] * 4, [TRICK] * 4 + [BAIT] * 4)]
    assert chances[0] > chances[1] + 0.1
    assert weighed(*[BAIT] * 30).lie_chance > 0.08 and weighed(*[TRICK] * 30).lie_chance < 0.95
    bots = [usoneko.bot("doubt", 5, seed=seed, effort=0, past=past(*[TRICK] * 30)) for seed in range(30)]
    assert 0 < sum(str(bot.act(opening(TRICK).view(1))) == "doubt" for bot in bots) < 28


def test_twins_get_the_same_action_from_a_bot_that_remembers():
    bot = usoneko.bot("doubt", 5, seed=1, effort=0.05, past=past(TRICK, BAIT))
    for seat, state, other in twins(1, 9):
        assert bot.act(state.view(seat)) == bot.act(other.view(seat))


def test_a_past_that_teaches_nothing_is_taken_and_a_wrong_one_is_refused():
    unplayed = usoneko.start("doubt").apply(0, "resign")
    assert learn([unplayed.view(1), opening(TRICK).view(1)]) is None
    assert usoneko.bot("mahjong", 2, past=[usoneko.start("mahjong").view(0)])
    for wrong in (
        [unplayed],
        [unplayed.view(None)],
        [usoneko.start("mahjong").view(0)],
        7,
        "text",
    ):
        with pytest.raises(OptionError, match="past must be"):
            usoneko.bot("doubt", 5, past=wrong)


@pytest.mark.parametrize("level", [3, 4, 5])
def test_no_level_lies_with_a_face_up_piece(level):
    state = list(replay(case("lie-with-shown-piece")))[-2]
    view = state.view(state.to_act[0])
    for seed in range(40):
        action = usoneko.bot("doubt", level, seed=seed, effort=0.05).act(view)
        assert not (view.is_lie(action) and view.board[action.origin].shown)


def test_a_returning_player_is_remembered_until_they_ask_to_be_forgotten(monkeypatch):
    async def test(service):
        player, learnt = Visitor(service), []
        monkeypatch.setattr(jobs, "learn", lambda past: learnt.append(len(past)))

        async def table(level, who=player):
            seats = [{"kind": "me"}, {"kind": "bot", "level": level}]
            made = await who.json("POST", "/api/v1/tables", {"game": "doubt", "seats": seats})
            await who.json("POST", f"/api/v1/tables/{made['id']}/leave")
            return made

        assert [(await table(level))["you"]["remembered"] for level in (5, 3, 4)] == [0, 0, 2]
        assert (await table(5, Visitor(service)))["you"]["remembered"] == 0
        forgotten = await player.json("POST", f"/api/v1/tables/{(await table(5))['id']}/forget")
        assert forgotten["you"]["remembered"] == (await table(5))["you"]["remembered"] == 0
        assert (await table(5))["you"]["remembered"] == 1

    run(test)
