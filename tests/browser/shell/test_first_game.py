"""The first ten minutes: the guided game, the rivals' faces, sharing a result, and mahjong's words."""

import json

import pytest
from playwright.sync_api import expect

import usoneko
from tests.browser.doubt.harness import square
from tests.browser.mahjong.harness import played, stacked
from tests.browser.steps import ME, api, button, make_table

TIP = "async (view) => (await import('/static/doubt/web/index.js')).guide(view, 'Chibi')"
MOMENTS = """async ([game, events]) => {
  const { momentOf } = await import(`/static/${game}/web/index.js`);
  return events.flatMap((event) => [0, 1].map((seat) => momentOf(event, seat))).filter(Boolean);
}"""
TERM = """(word) => {
  const range = [...CSS.highlights.get("mahjong-term") ?? []].find((each) => String(each) === word);
  range?.startContainer.parentElement.scrollIntoView({ block: "center" });
  return range?.getClientRects()[0].toJSON();
}"""


def follow_the_guide(page):
    """Until the game is over. Returns all that the guide said."""
    said = []
    while True:
        page.locator(".dc[data-state]:not([data-state=busy])").wait_for()
        if (view := api(page, "/view"))["outcome"]:
            return " ".join(said)
        if not (tip := page.evaluate(TIP, view)):
            continue
        expect(page.locator(".guide:not(.waiting) p")).to_have_text(tip["text"])
        said.append(tip["text"])
        (action,) = tip.get("focus") or view["legal"][:1]
        if action in ("ready", "doubt"):
            page.locator(f".dc-{action}").click()
        elif action.startswith("remove"):
            square(page, action.split()[1]).click()
            page.locator(".dc-remove").click()
        else:
            for name in action.split("-"):
                square(page, name).click()


def test_a_newcomer_lies_catches_a_lie_wins_and_shares_it(page, new_page, axe):
    page.goto("/")
    button(page, "Play your first game").click()
    expect(page.locator(".dc-cell")).to_have_count(36)
    expect(page.get_by_role("complementary", name="Guide")).to_contain_text("Press Ready")
    axe(page)
    said = follow_the_guide(page)
    for words in ("press Doubt!", "Caught!", "Your lie got through!", "set a trap", "As the penalty"):
        assert words in said
    expect(page.get_by_role("heading", name="You win!")).to_be_visible()
    expect(page.locator(".seat-badge .portrait")).to_have_attribute("data-mood", "sad")
    expect(button(page, "Next rival: Makoto")).to_be_in_viewport()

    button(page, "Share").click()
    expect(page.get_by_alt_text("Best lie")).to_have_js_property("naturalWidth", 1080)
    axe(page)
    link = page.get_by_label("Link to the replay").input_value()
    friend = new_page()
    friend.goto(link[:-20])
    expect(friend.get_by_text("incomplete or damaged")).to_be_visible()
    friend.goto(f"{link}).")
    expect(friend.locator(".seat-badge", has_text="Chibi")).to_be_visible()

    page.goto("/")
    expect(button(page, "Play Makoto")).to_be_visible()
    expect(page.get_by_text("Beaten: 1 of 8")).to_be_visible()


def test_the_icons_survive_a_move_to_a_deeper_address(page):
    page.goto("/watch")
    icons = page.evaluate("""async () => {
      const links = [...document.querySelectorAll("link[rel*=icon]")];
      (await import(new URL("addresses.js", links[0].href))).setAddress("/replay/abc");
      return links.map((link) => link.href);
    }""")
    assert [page.request.get(icon).status for icon in icons] == [200] * 3


def test_the_big_button_goes_back_to_an_unfinished_first_game(page):
    page.goto("/")
    button(page, "Play your first game").click()
    guide = page.get_by_role("complementary", name="Guide")
    expect(guide).to_be_visible()
    table = page.url
    page.goto("/")
    button(page, "Go on with your match").click()
    expect(guide).to_be_visible()
    assert page.url == table


def test_a_rivals_face_leaves_its_score_whole(page):
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto("/learn/mahjong#7")
    page.locator("#end-play").click()
    score = page.locator(".mj-plate:has(.portrait) .mj-score")
    expect(score).to_contain_text("25,000")
    assert score.evaluate("(score) => score.scrollWidth <= score.clientWidth")


def test_a_quick_loss_is_explained(page):
    state = usoneko.start("doubt", pieces="1123K", best_of=1)
    for step in ((0, "setup K1123"), (1, "setup 1123K"), (0, "a1-a4"), (1, "doubt")):
        state = state.apply(*step)
    page.goto("/")
    advice = """async (view) => {
      const { quickLoss } = await import("/static/doubt/web/reactions.js");
      return quickLoss(view, view.events.at(-1))?.textContent;
    }"""
    loser, winner = (page.evaluate(advice, json.loads(state.view(seat).to_json())) for seat in (0, 1))
    assert loser.startswith("Your king moved 3 squares, and was doubted.") and winner is None


def doubt_twins():
    for row in ("1123K", "3211K"):  # the leap is a lie in one, and true in the other
        state = usoneko.start("doubt", pieces="1123K").apply(0, f"setup {row}").apply(1, "setup 1123K")
        yield played(state, "a1-a4", "c5-c3", "e1-e2", "doubt")


def mahjong_twins():
    for hand in ("123m456m55p23s", "777m345p55p34s"):
        yield played(stacked([hand, "147m147p17s24z"], "3z2p3z"), "riichi 3z", "discard 2p")


@pytest.mark.parametrize(("game", "twins"), [("doubt", doubt_twins), ("mahjong", mahjong_twins)])
def test_a_rivals_reactions_are_the_same_in_twins_and_for_every_viewer(page, game, twins):
    page.goto("/")
    views = [json.loads(state.view(seat).to_json()) for state in twins() for seat in (0, 1, None)]
    first, *others = (page.evaluate(MOMENTS, [game, view["events"]]) for view in views)
    assert "daring" in first and others == [first] * 5


def test_a_countdown_shows_above_a_result_and_then_takes_it_away(new_page):
    waiting, reading = new_page(), new_page()
    make_table(waiting, [ME, {"kind": "open"}], clock={"initial": 600})
    reading.clock.install()
    reading.goto(waiting.url)
    button(reading, "Take a seat").click()
    button(waiting, "Resign").click()
    button(waiting.get_by_role("dialog"), "Resign").click()
    button(waiting, "Next game").click()
    expect(button(reading, "Next game")).to_be_visible()
    expect(reading.locator(".clock-countdown")).to_be_hidden()
    button(waiting, "Ready").click()
    expect(reading.locator(".clock-countdown")).to_contain_text("Your clock starts in")
    reading.clock.fast_forward(21_000)
    expect(button(reading, "Ready")).to_be_visible()


@pytest.mark.parametrize(
    ("locale", "word", "reading", "opener"),
    [("ja-JP", "連荘", "レンチャン", "麻雀用語"), ("en-US", "tanyao", "断么九", "Mahjong words")],
)
def test_a_mahjong_word_is_explained_on_a_tap_and_from_the_keyboard(
    new_page, axe, locale, word, reading, opener
):
    page = new_page(locale=locale)
    page.goto("/rules/mahjong")
    expect(button(page, opener)).to_be_visible()
    page.wait_for_load_state("networkidle")
    box = page.wait_for_function(TERM, arg=word).json_value()
    page.mouse.click(box["x"] + 4, box["y"] + 4)
    expect(page.locator(".glossary-card:popover-open")).to_contain_text(reading)
    page.keyboard.press("Escape")
    button(page, opener).press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text(reading)
    axe(page)
    assert "。 " not in page.locator("main").inner_text()
