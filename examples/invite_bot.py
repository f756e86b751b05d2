"""Joins a table by its invite link and plays one match at random. It knows only docs/protocol.md.

python examples/invite_bot.py http://127.0.0.1:8000/t/k3v9x2m7q4bd
"""

import json
import random
import sys
import time
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect


def choose(view):
    """Put your own ideas here."""
    if view["game"] == "doubt" and view["phase"] == "setup":
        pieces = view["options"]["pieces"]
        return "setup " + "".join(random.sample(pieces, len(pieces)))
    wins = [action for action in view["legal"] if action in ("ron", "tsumo")]
    return random.choice(wins or view["legal"])


def post(url, body, headers):
    request = Request(url, json.dumps(body).encode(), {"Content-Type": "application/json", **headers})
    try:
        with urlopen(request) as response:
            return json.load(response)
    except HTTPError as refusal:
        sys.exit(json.load(refusal)["error"]["reason"])


def play(socket):
    """Returns the last view, or None if the link dropped."""
    view, answered = {}, None
    for frame in map(json.loads, socket):
        if frame["type"] == "table" and frame["table"]["status"] == "closed":
            sys.exit("The table was closed.")
        elif frame["type"] == "snapshot":
            view = frame["view"]
        elif frame["type"] == "update":
            view = {**view, **frame["changes"], "events": view["events"] + frame["events"]}
        elif frame["type"] == "error" and frame["error"]["code"] != "stale":
            sys.exit(frame["error"]["reason"])
        else:
            continue
        if view["outcome"]:
            return view
        if view["seat"] in view["to_act"] and frame["decision"] != answered:
            answered = frame["decision"]
            socket.send(json.dumps({"type": "act", "decision": answered, "action": choose(view)}))
    return None


def main(invite):
    origin, _, table_id = invite.rstrip("/").partition("/t/")
    table = f"{origin}/api/v1/tables/{table_id}"
    headers = {"Authorization": "Bearer " + post(f"{origin}/api/v1/tokens", {}, {})["token"]}
    post(f"{table}/join", {"name": "Example bot"}, headers)
    view = None
    while view is None:
        try:
            with connect(table.replace("http", "ws", 1) + "/socket", additional_headers=headers) as socket:
                view = play(socket)
        except (OSError, WebSocketException):
            time.sleep(1)  # connecting again catches up
    print("I won." if view["outcome"]["winner"] == view["seat"] else "I lost.", "Scores:", view["scores"])


if __name__ == "__main__":
    main(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
