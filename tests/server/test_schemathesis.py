"""Every route, with requests made up from its schema, right and wrong. None may answer 500."""

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st

from tests.server.support import BOT, ME, OPEN, serving
from usoneko.core.operations import SOCKET
from usoneko.service.openapi import document
from usoneko.service.routes import find_routes

ROUTES = [route for route in find_routes() if route.operation.method != SOCKET]
SCHEMA = schemathesis.openapi.from_dict(document(ROUTES))
MODES = list(schemathesis.GenerationMode)


@pytest.fixture(scope="module")
def visitor(tmp_path_factory):
    """A client, and for each path parameter some real values, so that requests get past the look-up."""
    with serving(tmp_path_factory.mktemp("store")) as server:
        client = server.client()
        tables = [client.create(seats=[ME, seat], options={"best_of": 1}) for seat in (BOT, BOT, OPEN)]
        client.post(f"/{tables[0]}/leave")
        event = client.http.post("/api/v1/events", json={"game": "doubt", "name": "Friday"}).json().get("id")
        yield client, {"table_id": tables, "event_id": [event], "game": ["doubt", "mahjong"]}


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: " ".join(route.operation[:2]))
def test_no_request_is_answered_with_a_server_error(visitor, route):
    (client, real), (method, path, *_) = visitor, route.operation
    operation = SCHEMA[path][method]

    @seed(1)
    @settings(
        max_examples=12,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(st.one_of([operation.as_strategy(generation_mode=mode) for mode in MODES]), st.data())
    def check(case, data):
        for name in real.keys() & (case.path_parameters or {}).keys():
            case.path_parameters[name] = data.draw(st.sampled_from([*real[name], case.path_parameters[name]]))
        answer = case.call(base_url=client.server.url, headers=client.headers, timeout=300)
        assert answer.status_code < 500, answer.text

    check()
