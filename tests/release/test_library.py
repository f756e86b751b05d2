"""Views, records, house rules, the fixed players and the adapters' encodings are as released."""

import pytest

import usoneko
from tests.release import observe
from tests.release.kept import assert_kept, assert_lines_kept, cases


@pytest.mark.parametrize("match", cases("matches"))
def test_every_view_along_a_match(match):
    state = usoneko.start(match["game"], seed=match["seed"], **match["options"])
    positions = zip(match["positions"], observe.positions(state, match["steps"]), strict=True)
    for number, (released, now) in enumerate(positions):
        assert_kept(released, now, f"after {number} steps")
    for step in match["steps"]:
        state = state.apply(*step)
    assert_lines_kept(match["record"], usoneko.dumps(state))


@pytest.mark.parametrize("record", cases("records"))
def test_a_record_opens_as_the_same_match(record):
    state = usoneko.loads(record["text"])
    assert_kept(record["standing"], observe.standing(state), "state")
    assert_kept(record["views"], observe.views(state), "views")
    assert_kept(record["views"], observe.views(usoneko.loads(record["text"].encode("utf-16"))), "views")


@pytest.mark.parametrize("rules", cases("house-rules"))
def test_house_rules_mean_the_same(rules, tmp_path):
    assert_kept(rules["options"], observe.house_rules(rules["form"], rules["given"], tmp_path), "options")


@pytest.mark.parametrize("matches", cases("players"))
def test_a_yardstick_or_low_level_plays_the_same(matches):
    for match in matches:
        assert_kept(match["actions"], observe.play(*match["setup"]), f"{match['setup']} actions")


@pytest.mark.parametrize("episode", cases("pettingzoo"))
def test_pettingzoo_encodes_the_same(episode):
    for number, pair in enumerate(zip(episode["steps"], observe.pettingzoo(*episode["setup"]), strict=True)):
        assert_kept(*pair, f"step {number}")


@pytest.mark.parametrize("episode", cases("openspiel"))
def test_openspiel_encodes_the_same(episode):
    for number, pair in enumerate(zip(episode["steps"], observe.openspiel(*episode["setup"]), strict=True)):
        assert_kept(*pair, f"step {number}")
