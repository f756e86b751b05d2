import pytest

from tests.lab.players import RANDOM
from usoneko.core.errors import UsonekoError
from usoneko.games import registry
from usoneko.lab.arena import arena
from usoneko.lab.players import Player, _call, import_extra
from usoneko.lab.runner import Runner


@pytest.mark.parametrize("name", ["3", "level3", "Level 3", "level-3", "level:3"])
def test_a_level_as_people_write_it(name):
    assert (Player(name).level, Player(name).is_own) == (3, False)


@pytest.mark.parametrize("game", registry.GAMES)
def test_every_yardstick_is_a_player(game):
    for name, make in registry.bots(game).YARDSTICKS.items():
        assert type(Player(name).make(game, 1)) is type(make(1, 1.0))


@pytest.mark.parametrize(
    ("factory", "got"),
    [
        (lambda: (), ()),
        (lambda seed: seed, 7),
        (lambda n: n, 7),
        (lambda seed, /: seed, 7),
        (lambda depth=2, seed=None: (depth, seed), (2, 7)),
        (lambda game, *, effort: (game, effort), ("doubt", 0.5)),
        (lambda **given: sorted(given), ["effort", "game", "seed"]),
    ],
)
def test_a_factory_gets_the_arguments_that_it_asks_for(factory, got):
    assert _call(factory, {"seed": 7, "effort": 0.5, "game": "doubt"}) == got


@pytest.mark.parametrize(
    ("player", "message"),
    [
        ("6", "there is no player “6”.*openspiel-ismcts"),
        (Player("1", float("nan")), "effort must be a number"),
        ("no_such_module:make", "No module named 'no_such_module'"),
        ("tests.lab.players:Nobody", "has no attribute 'Nobody'"),
        ("builtins:object", "has no attribute 'act'"),
        ("tests.lab.players:Broken", r"ZeroDivisionError: division by zero \(players.py:\d+\)"),
        ("tests.lab.players:Cheat", "Cheat chose “a1-a9”, which was refused: both players must set up"),
    ],
)
def test_a_bad_player_is_explained(player, message):
    with pytest.raises(UsonekoError, match=message):
        arena("doubt", player, RANDOM, games=2, runner=Runner(workers=1))


def test_a_missing_extra_is_named():
    with pytest.raises(UsonekoError, match="with its “cluster” extra"):
        import_extra("cluster", "no_such_module")
