from playwright.sync_api import expect

from tests.browser.steps import api, button


def card(page, game):
    return page.locator(f"[data-game={game}]")


def test_two_clicks_start_a_match_that_home_then_lists(page, axe):
    page.goto("/")
    card(page, "doubt").get_by_label("Level 1").check()
    axe(page)
    button(card(page, "doubt"), "Play the computer").click()
    expect(button(page, "Ready")).to_be_visible()
    expect(page).to_have_title("● Your turn · Doubt Chess · Usoneko")
    assert {seat["level"] for seat in api(page)["seats"]} == {None, 1}

    page.go_back()
    matches = page.get_by_role("region", name="My games")
    expect(matches.get_by_role("link")).to_contain_text("Computer, level 1")
    expect(card(page, "doubt").get_by_label("Level 1")).to_be_checked()
    button(matches, "Leave this table").click()
    button(page, "Leave").click()
    expect(matches).to_be_hidden()


def test_options_reach_the_table_and_a_bad_one_is_explained(new_page):
    page = new_page(allow="status of 400")
    page.goto("/?game=doubt&level=1")
    doubt = card(page, "doubt")
    doubt.get_by_text("Options and clock").click()
    doubt.get_by_label("Your own set of pieces").fill("11223")
    doubt.get_by_role("combobox", name="Clock").select_option("custom")
    doubt.get_by_label("Minutes each").fill("0")
    button(doubt, "Play the computer").click()
    expect(doubt.get_by_role("alert")).to_contain_text("half a minute")
    doubt.get_by_label("Minutes each").fill("7.5")
    button(doubt, "Play the computer").click()
    expect(doubt.get_by_role("alert")).to_contain_text("K")

    doubt.get_by_label("Your own set of pieces").fill("1122K")
    button(doubt, "Play the computer").click()
    expect(page.get_by_role("timer")).to_contain_text("7:")
    table = api(page)
    assert (table["clock"], table["options"]["pieces"]) == ({"initial": 450, "increment": 10}, "1122K")


def test_the_switches_and_a_skipped_lesson_are_remembered(new_page, axe):
    page = new_page(locale="ja-JP")
    page.goto("/")
    expect(page).to_have_title("嘘猫")
    button(card(page, "doubt"), "スキップ").click()
    button(page, "ダークテーマ").click()
    button(page, "消音").click()
    axe(page)
    button(page, "English").click()

    expect(card(page, "mahjong").get_by_role("link", name="Learn in five minutes")).to_be_visible()
    expect(card(page, "doubt").get_by_role("link", name="Learn in five minutes")).to_have_count(0)
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(button(page, "Mute")).to_have_attribute("aria-pressed", "true")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
