import re

from playwright.sync_api import expect

from tests.browser.steps import api, button, choose

DESK = {"width": 1280, "height": 800}


def test_twelve_guests_scan_one_code_and_play_a_round(new_page, axe):
    organiser = new_page(viewport=DESK)
    organiser.goto("/events")
    organiser.get_by_label("The event’s name").fill("<b>Friday</b>")
    organiser.get_by_label("Rounds").fill("2")
    axe(organiser)
    button(organiser, "Make the event").click()
    expect(organiser.get_by_role("heading", level=1)).to_have_text("<b>Friday</b>")
    link = organiser.get_by_label("Link", exact=True).input_value()

    guests = [new_page() for _ in range(12)]
    for number, guest in enumerate(guests):
        guest.goto(link)
        guest.get_by_label("Your name").fill(f"Guest {number}")
        guest.keyboard.press("Enter")
    expect(organiser.get_by_text("Players: 12")).to_be_visible()
    axe(guests[0])
    button(organiser, "Start round 1").dblclick()
    for guest in guests:
        expect(button(guest, "Ready")).to_be_visible()

    projector = organiser.context.new_page()
    projector.goto(link.replace("/e/", "/projector/"))
    expect(projector.locator(".dc-board")).to_be_visible()
    for guest in (guest for guest in guests if api(guest)["you"]["seats"] == [1]):
        choose(guest, "Leave this table")
        guest.get_by_role("dialog").locator(".button.primary").click()
        expect(guest).to_have_url(re.compile("/e/"))
    expect(projector.get_by_text("Round 1 of 2 is over")).to_be_visible()
    expect(projector.locator(".club-standings tbody td:nth-child(3)")).to_have_text(["1"] * 6 + ["0"] * 6)
    axe(organiser)

    first = [guest.url for guest in guests]
    button(organiser, "Start round 2").click()
    for guest, url in zip(guests, first, strict=True):  # from the event's page, and from a finished table
        expect(guest).not_to_have_url(url)


def test_a_second_device_is_linked_and_finds_an_open_table(new_page, axe):
    laptop, phone, stranger = new_page(), new_page(), new_page()
    laptop.goto("/")
    button(laptop.locator("[data-game=doubt]"), "Play a friend").click()
    laptop.get_by_label("Also list it").check()
    button(laptop, "Make a table").click()
    expect(laptop).to_have_url(re.compile("/t/"))
    table = laptop.url.rpartition("/")[2]
    stranger.goto("/")
    expect(stranger.locator(f"#open-tables a[href$='{table}']")).to_contain_text("Open seats: 1")

    laptop.goto("/player")
    button(laptop, "Link another device").click()
    phone.goto(laptop.get_by_label("Link", exact=True).input_value())
    button(phone, "Sign in").click()
    expect(phone.locator(".player-devices li")).to_have_count(2)
    axe(phone)
    phone.goto("/")
    expect(phone.locator(f"#matches a[href$='{table}']")).to_be_visible()
