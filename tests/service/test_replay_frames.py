from usoneko.service.replay_frames import changes


def test_changes_name_only_what_changed():
    old = {"same": 1, "seats": [{"river": []}, {"river": [], "wind": 1}], "ready": {"5m": 1}}
    new = {"same": 1, "seats": [{"river": []}, {"river": ["1z"], "wind": 1}], "ready": {}}
    assert [*changes(old, new)] == [(("seats", 1, "river"), ["1z"]), (("ready",), {})]
    assert [*changes(None, new)] == [((), new)]
