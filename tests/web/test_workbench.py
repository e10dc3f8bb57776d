import json
import re
from pathlib import Path

import pytest

import mountain

expect = pytest.importorskip("playwright.sync_api", reason="needs playwright").expect
expect.set_options(timeout=30_000)

LAMB = '{"name": "Lamb Meadow", "distance": "5 km", "dogs": "no"}'
NO_DOGS = "Lamb Meadow is 5 km long, but leave your dog at home."
PASTE = """(box, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def visit(page, address):
    page.goto(address)
    page.locator("#text").wait_for()


def submit(page, line):
    page.fill("#input", line)
    page.press("#input", "Enter")
    page.locator("#pending").wait_for(state="hidden")


def test_it_shows_the_model_its_text_facts_and_alternatives(phone, demo_server, demo_model):
    generator = mountain.Generator.load(demo_model)
    visit(phone, demo_server)
    assert phone.inner_text("#text") == generator.generate(generator.examples[0]).text
    assert f"model · {len(generator.corpus().train)} pairs of demo" in phone.inner_text("#model")
    assert phone.locator("#edit, #review").count() == 0

    # The emoji is one code point to the server and two units to JavaScript.
    origin = "🚂 <img src=x onerror=fail> Halt"
    line = f'{{"act": "inform", "origin": "{origin}", "destination": "Wick", "departure": "06:48"}}'
    submit(phone, line)
    best, *others = generator.nbest(line, 6)
    assert phone.inner_text("#text") == best.text == generator.generate(line).text
    assert phone.locator("#alternatives .text").all_inner_texts() == [each.text for each in others]
    assert others and phone.locator("img").count() == 0 and phone.fits()
    for slot, value in [("origin", origin), ("destination", "Wick"), ("departure", "06:48")]:
        assert phone.locator("#text").get_by_title(f"{slot}[").inner_text() == value
        assert phone.locator("#facts tr", has_text=f"{slot}[").locator("mark").inner_text() == value
        assert phone.get_by_label(slot, exact=True).input_value() == value


def test_it_shows_errors_and_each_texts_own_warnings(phone, demo_server, demo_model):
    visit(phone, demo_server)
    submit(phone, "inform(price")
    assert "expected ')'" in phone.inner_text("#error:visible") and phone.is_hidden("#result")
    submit(phone, "inform(buffet=closed)")
    assert "buffet" in phone.inner_text("#best .warning") and phone.is_hidden("#error")
    submit(phone, line := "inform(destination=Wick origin=Oban;departure=06:48)")
    _, *others = mountain.Generator.load(demo_model).nbest(line, 6)
    items = phone.locator("#alternatives li").all()
    shown = [tuple(item.locator(".warning").all_inner_texts()) for item in items]
    assert any(shown) and shown == [each.warnings for each in others]
    phone.get_by_text("pick an example").tap()
    phone.locator(".example").first.tap()
    expect(phone.locator("#best")).not_to_contain_text("Oban")
    assert phone.input_value("#input") == phone.locator(".example").first.text_content()


def test_the_form_offers_acts_slots_and_known_values(phone, demo_server, demo_model):
    generator = mountain.Generator.load(demo_model)
    visit(phone, demo_server)
    act = phone.get_by_label("act", exact=True)
    assert act.locator("option").all_inner_texts() == list(generator.summary.acts)
    phone.get_by_role("button", name="Clear").tap()
    act.select_option("confirm")
    assert phone.get_by_label("price", exact=True).count() == 0
    phone.get_by_label("destination", exact=True).fill("St. Ives; Bay")
    phone.get_by_label("Known values of day").select_option("Friday")
    input = {"act": "confirm", "destination": "St. Ives; Bay", "day": "Friday"}
    expect(phone.locator("#text")).to_have_text(generator.generate(input).text)
    assert set(generator.parse(phone.input_value("#input")).facts) == set(
        generator.parse(input).facts
    )
    act.select_option("request")
    phone.get_by_role("button", name="Clear").tap()
    phone.get_by_label("Known values of day").select_option("?")
    expect(phone.locator("#input")).to_have_value("request(day)")
    assert phone.fits()


def test_the_form_holds_steps(phone, start_server, tmp_path):
    def legs(*places):
        return {"legs": [{"to": place} for place in places]}

    trips = [("Oban", "Wick"), ("Leith", "Barra"), ("Wick", "Leith"), ("Barra", "Oban")]
    pairs = [(legs(one, two), f"Sail to {one}, then to {two}.") for one, two in trips]
    mountain.train(pairs).save(tmp_path / "model")
    visit(phone, start_server("serve", "--model", tmp_path / "model").address)
    submit(phone, json.dumps(legs("Rum", "Eigg")))
    phone.get_by_role("button", name="Add a part").tap()
    phone.locator("fieldset").last.locator("input").fill("Muck")
    phone.get_by_role("button", name="Remove this part").first.tap()
    expect(phone.locator("#input")).to_have_value(json.dumps(legs("Eigg", "Muck")))


def test_it_takes_a_spreadsheet_row_in_every_spelling(phone, walks, start_server):
    visit(phone, start_server("serve").address)
    rows = [
        "{}\t7 km\t\t\tyes",
        "{}\t7 km\t\t\tTRUE\t\tA text that is ignored.\r\n",
        "{},7 km,,,yes,",
        '"{}";7 km;;;yes;;',
        "circular\tname\tdistance\nyes\t{}\t7 km\n",
        "name,distance,circular\n{},7 km,yes",
    ]
    for letter, row in zip("ABCDEF", rows, strict=True):
        name = f"Fern {letter}"
        if "\t" in row:
            phone.get_by_label("climb", exact=True).evaluate(PASTE, row.format(name))
        else:
            submit(phone, row.format(name))
        expect(phone.locator("#text")).to_have_text(f"{name} is a circular walk of 7 km.")
        assert phone.get_by_label("name", exact=True).input_value() == name


def test_a_phrase_shows_its_examples(phone, walks, start_server):
    visit(phone, start_server("serve").address)
    submit(phone, "name[Fern Gully], distance[7 km], circular[no]")
    phone.locator("#text .phrase", has_text="one-way").tap()
    why = phone.locator("#best .why")
    lines = walks.read_text().splitlines()
    quoted = list(zip(*(why.locator(tag).all_inner_texts() for tag in ("dt", "dd")), strict=True))
    assert quoted and "circular is no" in why.inner_text() and phone.fits()
    for label, text in quoted:
        assert "one-way" in text and text in lines[int(label.removeprefix("line ")) - 1]


def test_facts_left_unsaid_are_listed(phone, walks, start_server):
    mountain.train(walks, internal_language={"slots": {"id": {"kind": "silent"}}}).save("silent")
    visit(phone, start_server("serve", "--model", "silent").address)
    submit(phone, "name[Fern Gully], distance[7 km], id[W17]")
    assert phone.inner_text("#best .unsaid") == "Left unsaid: id[W17]"


def test_back_brings_the_box_and_the_text_back_together(phone, demo_server):
    def shows(city):
        expect(phone.locator("#text")).to_contain_text(city)
        assert city in phone.input_value("#input")
        assert phone.get_by_label("destination", exact=True).input_value() == city

    visit(phone, demo_server)
    for city in ("Wick", "Oban"):
        submit(phone, f"inform(destination={city};departure=06:48)")
    phone.fill("#input", "inform(destination=Never sent)")
    phone.get_by_role("link", name="API reference").tap()
    phone.wait_for_url("**/docs")
    phone.go_back()
    shows("Oban")
    phone.go_back()
    shows("Wick")


def test_a_hebrew_name_at_the_start_does_not_reverse_the_sentence(phone, walks, start_server):
    visit(phone, start_server("serve").address)
    phone.set_viewport_size({"width": 1200, "height": 700})
    submit(phone, "name[שביל הגולן], distance[7 km]")
    name, distance = (mark.bounding_box() for mark in phone.locator("#text mark").all())
    assert name["x"] == phone.locator("#text").bounding_box()["x"] < distance["x"]


def test_hebrew_texts_run_from_the_right(phone, start_server, tmp_path):
    pairs = [({"city": city}, f"{city} היא עיר גדולה ויפה.") for city in ("Oslo", "Rome", "Bern")]
    mountain.train(pairs, language="he").save(tmp_path / "model")
    visit(phone, start_server("serve", "--model", tmp_path / "model").address)
    expect(phone.locator("#text")).to_have_css("direction", "rtl")


def test_a_pending_request_shows(phone, demo_server):
    visit(phone, demo_server)
    held = []
    phone.route("**/say", lambda route: held.append(route))
    phone.fill("#input", "greet()")
    with phone.expect_request("**/say"):
        phone.press("#input", "Enter")
    expect(phone.get_by_text("Generating…")).to_be_visible()
    held[0].continue_()
    expect(phone.locator("#pending")).to_be_hidden()


def test_a_long_input_leaves_the_answer_on_the_screen(phone, demo_server):
    visit(phone, demo_server)
    submit(phone, f"inform({';'.join(f'origin=Stop {n}' for n in range(80))})")
    expect(phone.locator("#text .phrase").first).to_be_in_viewport()
    assert phone.fits()


def test_the_caret_starts_after_the_example(browser, demo_server):
    with browser.new_page() as page:
        visit(page, demo_server)
        example = page.input_value("#input")
        page.keyboard.type("x")
        assert page.input_value("#input") == example + "x"


def test_the_edit_loop(phone, walks, start_server):
    corpus = walks.read_bytes()
    Path("new.csv").write_text(
        "name,distance,climb,dogs,cafe\nLamb Meadow,5 km,,no,\nEwe Fold,3 km,,no,\n"
        "Tea Walk,2 km,,,<b>Rose</b>\n"
    )
    phone.goto(start_server("serve", "--edit", "--inputs", "new.csv").address)
    text, count = phone.locator("#text"), phone.locator("#count")
    expect(text).to_contain_text("Lamb Meadow")
    expect(count).to_have_text("3 of 3 texts are doubtful.")
    assert re.match("1 of 3: .*dogs", phone.inner_text("#cause"))

    phone.fill("#wording", NO_DOGS)
    phone.get_by_role("button", name="Save").tap()
    expect(text).to_have_text(NO_DOGS)
    expect(count).to_have_text("1 of 3 texts is doubtful.")
    expect(phone.locator("#changes summary")).to_contain_text("2 mended")

    phone.get_by_role("button", name="Next").tap()
    expect(text).to_contain_text("<b>Rose</b>")
    phone.get_by_role("button", name="Approve", exact=True).tap()
    expect(count).to_have_text("None of 3 texts is doubtful.")
    assert phone.locator("#edits b").count() == 0 and phone.fits()

    submit(phone, "name[Fern Gully], distance[7 km], circular[no]")
    text.locator(".phrase", has_text="one-way").tap()
    assert "one-way" in phone.input_value("#phrase")
    phone.get_by_role("button", name="Ban", exact=True).tap()
    expect(text).not_to_contain_text("one-way")
    phone.get_by_role("button", name="Take back").last.tap()
    expect(text).to_contain_text("one-way")

    phone.fill("#phrase", "your dog")
    phone.press("#phrase", "Enter")
    expect(phone.locator("#outcome")).to_contain_text("Not saved: the approved text")
    assert walks.read_bytes() == corpus and mountain.train(walks).generate(LAMB).text == NO_DOGS


def test_a_ban_entered_during_a_retraining_is_saved_after_it(phone, walks, start_server):
    phone.goto(start_server("serve", "--edit").address)
    expect(phone.locator("#cause")).to_contain_text("1 of")
    submit(phone, LAMB)
    held = []
    phone.route("**/workbench/approve", lambda route: held.append(route))
    phone.fill("#wording", NO_DOGS)
    with phone.expect_request("**/workbench/approve"):
        phone.press("#wording", "Enter")
    phone.press("#wording", "Enter")
    phone.fill("#phrase", "one-way")
    phone.press("#phrase", "Enter")
    held[0].continue_()
    expect(phone.locator("#outcome")).to_contain_text("Banned “one-way”")
    expect(phone.locator("#text")).to_have_text(NO_DOGS)
    assert len(held) == 1


def test_a_second_tab_cannot_overwrite_an_approval_unseen(phone, walks, start_server):
    address, other = start_server("serve", "--edit").address, phone.context.new_page()
    for tab in (phone, other):
        tab.goto(address)
        expect(tab.locator("#cause")).to_contain_text("1 of")
        submit(tab, LAMB)
    phone.fill("#wording", NO_DOGS)
    phone.press("#wording", "Enter")
    expect(phone.locator("#text")).to_have_text(NO_DOGS)

    other.fill("#wording", mine := "Lamb Meadow is 5 km long. No dogs, please.")
    other.press("#wording", "Enter")
    expect(other.locator("#outcome")).to_contain_text("meanwhile been approved")
    assert (other.inner_text("#text"), other.input_value("#wording")) == (NO_DOGS, mine)
    other.press("#wording", "Enter")
    expect(other.locator("#text")).to_have_text(mine)


def test_the_reference_lists_every_route_and_field(phone, demo_server):
    phone.goto(demo_server)
    phone.get_by_role("link", name="API reference").tap()
    phone.get_by_role("heading", name="POST /generate").wait_for()
    for word in ("POST /nlg", "GET /health", "nbest", "mentions", "413", "active_loop"):
        assert word in phone.inner_text("main")
    assert phone.fits()
