"""The Doubt Chess board on its own, with the real referee behind it and the test as the opponent."""

import json

import usoneko

MOUNT = """async (parts) => {
  const { loadGame, plainHost } = await import("/static/shell/games.js");
  window.game = await loadGame("doubt");
  const root = document.createElement("div");
  root.style.cssText = "container-type: size; height: calc(100dvh - 44px)";
  window.board?.destroy();
  document.querySelector("main").replaceChildren(root);
  window.acts = [];
  window.board = game.mount(root, plainHost({
    ...parts,
    act: async (action) => acts.push(action) > 0 && !window.refusing,
    hint: parts.hint ? async () => parts.hint : null,
  }));
}"""
# A show that ends a game waits for the player, so the test waits for the board and not for the promise.
SHOW = "([view, options]) => { window.showing = board.show(view, options); }"
SETTLED = """new Promise((done, fail) => {
  const timer = setInterval(() => document.querySelector(".dc-next") && finish(), 50);
  const finish = () => done(clearInterval(timer));
  showing.then(finish, fail);
})"""


def position(*actions, rows=("1223K", "K3221"), **options):
    """A match after both set-ups and these actions, each by whoever is to act."""
    state = usoneko.start("doubt", **{"pieces": rows[0]} | options)
    for seat, row in enumerate(rows):
        state = state.apply(seat, f"setup {row}")
    for action in actions:
        state = state.apply(state.to_act[0], action)
    return state


def square(page, name):
    return page.locator(f'.dc-cell[data-square="{name}"]')


class Harness:
    def __init__(self, page, state, seat=0, mode="live", **parts):
        self.page, self.state, self.seat = page, state, seat
        if "/rules/doubt" not in page.url:
            page.goto("/rules/doubt")
        page.evaluate(MOUNT, {"mode": mode, "names": ["Tama", "Kuro"], "id": "harness"} | parts)
        self.show(animate=False)

    def view(self):
        return json.loads(self.state.view(self.seat).to_json())

    def show(self, view=None, wait=True, **options):
        self.page.evaluate(SHOW, [view or self.view(), options])
        if wait:
            self.page.evaluate(SETTLED)

    def play(self, *actions, wait=True):
        """Actions from the other side of the table, shown as one view."""
        for action in actions:
            self.state = self.state.apply(self.state.to_act[0], action)
        self.show(wait=wait)

    def sent(self):
        return self.page.evaluate("acts")

    def accept(self, wait=True):
        """Referee the one action that the page has sent, and return it."""
        self.page.wait_for_function("() => acts.length > 0")
        (action,) = self.page.evaluate("acts.splice(0)")
        self.state = self.state.apply(self.seat, action)
        self.show(wait=wait)
        return action

    def tap(self, *squares):
        for name in squares:
            square(self.page, name).click()

    def announced(self):
        return self.page.locator("#announcer p").all_text_contents()
