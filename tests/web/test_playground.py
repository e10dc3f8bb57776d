import mountain


def submit(page, line):
    page.fill("#input", line)
    with page.expect_response("**/generate"):
        page.press("#input", "Enter")


def test_the_playground_shows_text_facts_and_alternatives(phone, demo_server, demo_model):
    generator = mountain.Generator.load(demo_model)
    phone.goto(demo_server)
    assert phone.inner_text("#text:visible") == generator.generate(generator.examples[0]).text

    # The emoji is one code point to the server and two units to JavaScript.
    origin = "🚂 <img src=x onerror=fail> Halt"
    line = f'{{"act": "inform", "origin": "{origin}", "destination": "Wick", "departure": "06:48"}}'
    submit(phone, line)
    phone.locator("#text", has_text="Wick").wait_for()
    best, *others = generator.nbest(line, 6)
    assert phone.inner_text("#text") == best.text == generator.generate(line).text
    assert phone.locator("#alternatives li").all_inner_texts() == [other.text for other in others]
    assert others and phone.locator("img").count() == 0 and phone.fits()
    for slot, value in [("origin", origin), ("destination", "Wick"), ("departure", "06:48")]:
        assert phone.locator("#text").get_by_title(f"{slot}[").inner_text() == value
        assert phone.locator("#facts tr", has_text=f"{slot}[").locator("mark").inner_text() == value


def test_the_playground_shows_errors_and_warnings(phone, demo_server):
    phone.goto(demo_server)
    submit(phone, "inform(price")
    assert "expected ')'" in phone.inner_text("#error:visible") and phone.is_hidden("#result")
    submit(phone, "inform(buffet=closed)")
    assert "buffet" in phone.inner_text(".warning:visible") and phone.is_hidden("#error")
    phone.get_by_text("Examples from the training data").tap()
    example = phone.locator(".example").last
    example.tap()
    phone.locator(".warning").wait_for(state="detached")
    assert phone.input_value("#input") == example.inner_text()


def test_the_reference_lists_every_route_and_field(phone, demo_server):
    phone.goto(demo_server)
    phone.get_by_role("link", name="API reference").tap()
    phone.get_by_role("heading", name="POST /generate").wait_for()
    for word in ("POST /nlg", "GET /health", "nbest", "mentions", "413", "active_loop"):
        assert word in phone.inner_text("main")
    assert phone.fits()
