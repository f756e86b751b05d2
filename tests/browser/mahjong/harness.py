"""The Half Mahjong table in a page of its own, with the real referee behind it and stacked walls."""

import json
import random
from collections import Counter

import usoneko
from usoneko.games.mahjong.bots.first_opponent import FirstOpponent
from usoneko.games.mahjong.rules.cards import deck, names
from usoneko.games.mahjong.rules.notation import read_cards

NAMES = ["Tama", "Kuro", "Mike", "Shiro", "Tora"]
MOUNT = """async (parts) => {
  const { loadGame, plainHost } = await import("/static/shell/games.js");
  const game = await loadGame("mahjong");
  const root = document.createElement("div");
  root.style.cssText = `container-type: size; height: ${parts.height ?? "calc(100dvh - 44px)"}`;
  window.board?.destroy();
  document.querySelector("main").replaceChildren(root);
  localStorage.setItem("usoneko:mahjong.quick", "true");
  Object.assign(window, { acts: [], letGo: false });
  window.board = game.mount(root, plainHost({
    ...parts,
    act: async (action) => acts.push(action) > 0,
    hint: parts.hint ? async () => parts.hint : null,
    declineHidden: parts.settings?.shared ? { get: () => letGo, set: (on) => (letGo = on) } : null,
  }));
}"""


def stacked(hands, draws, indicator="4z", seed=0, **options):
    """A match whose first wall deals these hands and then these draws. What is left is shuffled."""
    top = [card for part in (*hands, draws) for card in read_cards(part)]
    (last,) = read_cards(indicator)
    rest = list((Counter(deck(options.get("dragons", False))) - Counter([*top, last])).elements())
    random.Random(seed).shuffle(rest)
    wall = "".join(names((*top, *rest, last)))
    return usoneko.start("mahjong", players=len(hands), walls=[wall], seed=seed, **options)


def played(state, *actions):
    for action in actions:
        state = state.apply(state.to_act[0], action)
    return state


def bot_step(state):
    return played(state, FirstOpponent().act(state.view(state.to_act[0])))


def full_rivers(players):
    """Seat 0's last turn of a hand in which everyone has discarded each card as it was drawn."""
    state = usoneko.start("mahjong", players=players, dragons=True, seed=players)
    while (view := state.view(state.to_act[0]).snapshot()).left >= players or view.seat != 0:
        drawn = view.seats[view.seat].drawn
        state = played(state, f"discard {drawn}" if drawn else "pass")
    return state


class Harness:
    def __init__(self, page, state, seat=0, mode="live", **parts):
        self.page, self.state, self.seat = page, state, seat
        if "/calculator" not in page.url:
            page.goto("/calculator")  # any light page will do
        page.evaluate(MOUNT, {"mode": mode, "names": NAMES, "id": "harness"} | parts)
        self.show(animate=False)

    def show(self, view=None, **options):
        text = json.dumps(view) if view else self.state.view(self.seat).to_json()
        self.page.evaluate("([view, options]) => board.show(JSON.parse(view), options)", [text, options])

    def play(self, *actions):
        """Each action by whoever is to act, shown one at a time."""
        for action in actions:
            self.state = played(self.state, action)
            self.show()

    def sent(self):
        return self.page.evaluate("acts")

    def accept(self):
        """Referee the one action that the page has sent, and return it."""
        self.page.wait_for_function("() => acts.length > 0")
        (action,) = self.page.evaluate("acts.splice(0)")
        self.state = self.state.apply(self.seat, action)
        self.show()
        return action

    def card(self, code):
        return self.page.locator(f'.mj-slot:has([data-card="{code}"])').last

    def button(self, action):
        return self.page.locator(f'[data-action="{action}"]')

    def buttons(self):
        return self.page.locator(".mj-actions > button:visible").all_text_contents()

    def prompt(self):
        """As it reads, with each pictured card in notation."""
        return self.page.locator(".mj-prompt > span").evaluate(
            "span => [...span.childNodes].map(part => part.dataset?.card ?? part.textContent).join('')"
        )

    def announced(self):
        return self.page.locator("#announcer p").all_text_contents()
