"""Two people at one device: secrets, double taps, a dropped link and leaving."""

from playwright.sync_api import expect

from tests.browser.shell.test_table import faces_on_show, opener
from tests.browser.steps import ME, api, button, choose, make_table, piece_on, step_forward

BEN = {"kind": "local", "name": "Ben"}


def begin(page):
    make_table(page, [ME, BEN], name="Aki")
    for _ in range(2):
        opener(page).click()
        button(page, "Ready").click()
    opener(page).click()


def resign(page):
    button(page, "Resign").click()
    button(page.get_by_role("dialog"), "Resign").click()


def test_next_game_draws_the_curtain_before_any_new_face(page):
    begin(page)
    resign(page)
    expect(button(page, "Next game")).to_be_visible()
    button(page, "Next game").click()
    assert page.locator(".dc-piece").count() == 0
    opener(page).click()
    expect(button(page, "Ready")).to_be_visible()
    assert faces_on_show(page) == {0}


def test_a_page_is_kept_for_back_with_its_curtain_drawn(page):
    begin(page)
    expect(page.locator(".dc-piece")).to_have_count(20)
    left = "dispatchEvent(new PageTransitionEvent('pagehide', {persisted: true})), document.body.innerHTML"
    assert "dc-piece" not in page.evaluate(left)
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    page.wait_for_timeout(300)
    opener(page).click()
    expect(page.locator(".dc-piece")).to_have_count(20)


def test_a_move_made_while_the_link_is_down_is_made(new_page, own_server):
    page = new_page(allow="WebSocket|ERR_", base_url=own_server.url)
    begin(page)
    expect(page.locator(".dc-cell.movable").first).to_be_visible()
    own_server.kill()
    expect(page.locator("#connection-notice")).to_be_visible()
    square = step_forward(page)
    own_server.start()
    opener(page).click()
    expect(piece_on(page, square)).to_be_visible()
    assert api(page, "/view")["last"]["to"] == square


def test_leaving_asks_who_resigns(page):
    begin(page)
    table, names = page.url, [seat["name"] for seat in api(page)["seats"]]
    choose(page, "Leave this table")
    button(page, "Ben resigns the match").click()
    page.wait_for_url("/")
    page.goto(table)
    assert names[api(page)["outcome"]["winner"]] == "Aki"


def test_a_double_tap_on_next_game_does_not_press_ready(page):
    make_table(page, [ME, {"kind": "bot", "level": 1}])
    button(page, "Ready").click()
    expect(button(page, "Ready")).to_be_hidden()
    resign(page)
    box = button(page, "Next game").bounding_box()
    page.wait_for_timeout(600)
    x, y = box["x"] + box["width"] - 30, box["y"] + box["height"] / 2
    page.mouse.dblclick(x, y, delay=20)
    page.wait_for_timeout(600)
    assert page.evaluate("([x, y]) => document.elementFromPoint(x, y).textContent", [x, y]) == "Ready"
    assert not api(page, "/view")["ready"][api(page)["you"]["seats"][0]]


def test_a_set_up_hint_can_be_taken_back(page):
    make_table(page, [ME, {"kind": "bot", "level": 1}])
    looks = "all => all.map(piece => piece.dataset.at + piece.dataset.look).sort()"
    expect(button(page, "Ready")).to_be_visible()
    own = page.locator(".dc-piece").evaluate_all(looks)
    button(page, "Hint").click()
    button(page, "My row back").click()
    assert page.locator(".dc-piece").evaluate_all(looks) == own
