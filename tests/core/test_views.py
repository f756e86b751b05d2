import copy
import pickle

import msgspec
import pytest

from usoneko.core.views import Event, FrozenDict, Snapshot, changes, to_data, whole_view


class Counter(Snapshot):
    count: int = msgspec.field(name="n")
    marks: FrozenDict[int, str]


class Ticked(Event, tag="tick"):
    by: int


BEFORE = Counter(1, "counter", 0, (0,), ("tick",), (0, 0), 3, FrozenDict({1: "a"}))


def test_changes_are_the_fields_that_differ_by_their_json_names():
    assert changes(BEFORE, copy.deepcopy(BEFORE)) == {}
    assert changes(BEFORE, msgspec.structs.replace(BEFORE, count=4, legal=())) == {"legal": (), "n": 4}


def test_the_whole_view_is_the_snapshot_with_its_tagged_events():
    data = to_data(whole_view(BEFORE, [Ticked(2)]))
    assert (data["n"], data["marks"], data["events"]) == (3, {"1": "a"}, [{"type": "tick", "by": 2}])


@pytest.mark.parametrize(
    "change",
    [
        "d[1] = 'b'",
        "del d[1]",
        "d |= {}",
        "d.clear()",
        "d.pop(1)",
        "d.popitem()",
        "d.setdefault(2)",
        "d.update()",
    ],
)
def test_a_frozen_dictionary_refuses_every_change(change):
    with pytest.raises(TypeError):
        exec(change, {"d": BEFORE.marks})


def test_a_snapshot_survives_pickling_and_can_be_hashed():
    again = pickle.loads(pickle.dumps(BEFORE))
    assert (again, hash(again), type(again.marks)) == (BEFORE, hash(BEFORE), FrozenDict)
    with pytest.raises(AttributeError):
        again.count = 9
