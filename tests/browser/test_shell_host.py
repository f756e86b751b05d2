"""The host that a game is mounted with, as seen by a game that draws nothing."""

from playwright.sync_api import expect

from tests.browser.shell_steps import ME, OPEN, api, join, make_table

BLANK_GAME = """
export const emblem = () => document.createElement("span");
export const optionsForm = () => ({ element: emblem() });
export function mount(root, host) {
  window.host = host;
  const show = async (view) => {
    window.view = view;
    root.dataset.acting = view.legal.length > 0;
  };
  return { show, destroy() {} };
}
"""


def test_hints_refusals_and_letting_wins_go_by(new_page):
    pages = [new_page(), new_page()]
    for page in pages:
        page.route(
            "**/mahjong/index.js",
            lambda route: route.fulfill(body=BLANK_GAME, content_type="text/javascript"),
        )
    make_table(
        pages[0], [ME, OPEN], game="mahjong", name="Aki", options={"players": 2}, settings={"hints": True}
    )
    join(pages[1], pages[0].url, "Aki")
    other, dealer = sorted(pages, key=lambda page: page.locator("[data-acting]").get_attribute("data-acting"))
    assert dealer.evaluate("[0, 1].map(host.name)") == ["Aki (1)", "Aki (2)"]
    assert dealer.evaluate("host.resign") is None

    assert other.evaluate("host.act('tsumo')") is False
    expect(other.locator(".toast")).to_be_visible()

    hint = dealer.evaluate("host.hint()")
    assert hint["action"] in dealer.evaluate("view.legal")
    expect(other.locator(".toast")).to_contain_text("took a hint")

    dealer.evaluate("host.declineHidden.set(true)")
    assert dealer.evaluate("host.declineHidden.get()") is True
    twice = "action => Promise.all([host.act(action), host.act(action)])"
    discard = next(action for action in dealer.evaluate("view.legal") if action.startswith("discard"))
    assert dealer.evaluate(twice, discard) == [True, True]
    assert [api(page)["you"]["let_go"] for page in (dealer, other)] == [True, False]
    assert sum(event["type"] == "discard" for event in api(other, "/view")["events"]) == 1
