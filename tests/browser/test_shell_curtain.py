import re

from playwright.sync_api import expect

from tests.browser.shell_steps import api, button, piece_on, step_forward


def opener(page):
    return page.get_by_role("button", name=re.compile("show my side"))


def faces_on_show(page):
    """The seats whose pieces are drawn face up."""
    looks = page.locator(".dc-piece").evaluate_all("all => all.map(piece => piece.dataset.look.split(','))")
    return {int(seat) for seat, face, *_ in looks if face}


def test_the_curtain_leaves_nothing_of_the_last_player_in_the_page(page, axe):
    page.goto("/")
    button(page, "Same device").click()
    page.get_by_label("Your name").fill("Aki")
    page.get_by_label("The other player’s name").fill("Ben")
    button(page, "Start the match").click()
    expect(opener(page)).to_be_visible()
    axe(page)
    names = [seat["name"] for seat in api(page)["seats"]]

    # What the page holds for each player before any secret exists is all that it may ever hold.
    untouched = page.locator("body").inner_html()
    assert "dc-" not in untouched

    def take_turn(play):
        expect(opener(page)).to_be_visible()
        seat = next(seat for seat, name in enumerate(names) if name in opener(page).inner_text())
        if seat == 0:
            assert page.locator("body").inner_html() == untouched
        expect(page.locator(".stage")).to_have_count(0)
        opener(page).click()
        expect(page.locator(".dc-piece")).to_have_count(20)
        assert faces_on_show(page) == {seat}
        return seat, play()

    def set_up():
        button(page, "Shuffle").click()
        button(page, "Ready").click()

    assert take_turn(set_up)[0] == 0
    take_turn(set_up)
    if api(page, "/view")["first"] == 1:  # the second to set up moves first, so a reload calls the curtain
        page.reload()
    mover, square = take_turn(lambda: step_forward(page))
    assert take_turn(lambda: expect(piece_on(page, square)).to_be_visible())[0] == 1 - mover

    page.reload()
    assert take_turn(lambda: None)[0] == 1 - mover
