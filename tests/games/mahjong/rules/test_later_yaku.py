"""A yaku that a later release adds counts 0 in whatever an earlier one wrote."""

import json
import shutil
import sqlite3
import tomllib
from contextlib import closing

import pytest

import usoneko
from tests.helpers import ROOT
from usoneko.core.text import Text
from usoneko.games.mahjong import game
from usoneko.games.mahjong.rules import house_rules, scoring, yaku

RECORD = (ROOT / "tests/fixtures/record-v1-mahjong.txt").read_text("utf-8")
SCORES = (28300, 23600, 23100)


@pytest.fixture(autouse=True)
def a_yaku_that_every_hand_has(monkeypatch):
    added = yaku.YAKU[0]._replace(id="lucky", name=Text("Lucky"), holds=lambda hand, at: True)
    standard = house_rules.built_in_text("standard").replace("[yaku]\n", "[yaku]\nlucky = 2\n")
    monkeypatch.setattr(scoring, "YAKU", (*yaku.YAKU, added))
    monkeypatch.setitem(yaku.BY_ID, "lucky", added)
    monkeypatch.setattr(house_rules, "_standard_values", lambda: tomllib.loads(standard))
    house_rules.built_in.cache_clear()
    yield
    house_rules.built_in.cache_clear()


def test_it_scores_where_it_is_asked_for():
    asking = RECORD.replace("game: mahjong", "game: mahjong\nhouse_rules.yaku.lucky: 2")
    assert usoneko.loads(asking).scores != SCORES


def test_it_counts_0_in_an_old_record():
    assert usoneko.loads(RECORD).scores == SCORES


def test_it_counts_0_in_an_old_stored_table(tmp_path):
    path, wins = shutil.copy(ROOT / "tests/fixtures/store-1.sqlite3", tmp_path), []
    with closing(sqlite3.connect(path)) as store:
        for number, key, options in store.execute(
            "SELECT number, key, options FROM tables WHERE game = 'mahjong'"
        ):
            state = game.start(key, json.loads(options))
            for step in store.execute(
                "SELECT seat, action FROM steps WHERE table_no = ? ORDER BY n", [number]
            ):
                state = state.apply(*step)
            wins += [event.win for event in state.view(None).events if getattr(event, "win", None)]
    assert wins
    assert not any("lucky" in win.yaku for win in wins)
