import json
from pathlib import Path

import pytest

import usoneko
from usoneko.core.errors import OptionError
from usoneko.games.mahjong.rules.house_rules import built_in, from_bytes, from_file, from_mapping, from_text

FIXTURE = Path(__file__).parent / "fixtures" / "house-rules-v1.toml"
TEXT = FIXTURE.read_text(encoding="utf-8")


def test_version_1_opens_for_ever():
    rules = from_file(FIXTURE)
    assert (rules.starting_score, rules.furiten, rules.dora, rules.need_yaku) == (30000, True, False, True)
    assert (rules.han["ippatsu"], rules.han["sanankou"], sum(rules.han.values())) == (0, 3, 131)
    assert [rules.points_for(han) // 1000 for han in range(15)] == [
        0,
        1,
        2,
        4,
        6,
        8,
        12,
        12,
        16,
        16,
        16,
        24,
        24,
        32,
        32,
    ]


def test_views_and_records_carry_the_values_in_force():
    state = usoneko.start("mahjong", house_rules=FIXTURE)
    snapshot = json.loads(state.view(None).to_json())
    assert (state.scores[0], snapshot["house_rules_name"]) == (30000, "custom")
    assert from_mapping(snapshot["options"]["house_rules"]) == from_file(FIXTURE)
    assert usoneko.loads(usoneko.dumps(state)).options.house_rules == from_file(FIXTURE)
    assert from_mapping(built_in("first-steps").to_data()).name == "first-steps"


def test_a_str_is_never_opened_as_a_file():
    with pytest.raises(OptionError, match="no built-in house rules"):
        usoneko.start("mahjong", house_rules=str(FIXTURE))


@pytest.mark.parametrize(
    "data",
    [
        *(TEXT.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "cp932")),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        TEXT.upper().encode(),
        TEXT.replace(" = ", "　＝　").replace("30000", "３００００").encode(),
        TEXT.replace("version = 1\n", "").rstrip().encode(),
    ],
)
def test_files_as_people_save_them(data):
    assert from_bytes(data) == from_file(FIXTURE)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("dora = false\n\nstarting_score = 25,000", "line 3 (“starting_score = 25,000”) is not TOML"),
        ("dora = false\nyaku = [\n\n", "line 2"),
        ("dora = false\ndora = true", "line 2 (“dora = true”) sets something a second time"),
        ("furitten = false", "no key furitten; did you mean furiten?"),
        ("[yaku]\ntanyo = 2", "no key yaku.tanyo; did you mean tanyao?"),
        ("[yaku]\ndora = false", "dora belongs at the top of the file, above [yaku]"),
        ("tanyao = 2", "tanyao belongs under [yaku]"),
        ("yaku = 2", "yaku must be a table"),
        ("[yaku]\npinfu = 14", "yaku.pinfu must be a whole number from 0 to 13, not “14”"),
        ("[yaku]\npinfu = true", "yaku.pinfu must be a whole number"),
        ('dora = "false"', "dora takes no text: write its value without quotation marks"),
        ("dora = 0", "dora must be true or false"),
        ("starting_score = 25050", "starting_score must be a multiple of 100"),
        ("[points]\n14 = 64000", "no key points.14"),
        ("[points]\n3 = 9000", "points.4 (8000) must not be less than points.3 (9000)"),
        ("version = 2\nnew = 1", "version 2 needs a newer Usoneko"),
        ("# nothing", "sets nothing"),
        pytest.param("#" * 40_000, "larger than 32 KB", id="large"),
        pytest.param("dora = " + "9" * 5000, "line 1 is longer", id="long"),
        pytest.param("dora = " + "[\n" * 5000, "nested too deeply", id="deep"),
    ],
)
def test_a_bad_file_names_its_line_or_key(text, cause):
    with pytest.raises(OptionError) as caught:
        from_text(text)
    assert cause in str(caught.value)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(OptionError, match="cannot read"):
        from_file(tmp_path / "missing.toml")
