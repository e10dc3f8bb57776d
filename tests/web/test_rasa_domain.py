import httpx
import pytest

import mountain

pytest.importorskip("ruamel.yaml", reason="needs the extra `serve`")
pytest.importorskip("fastapi", reason="needs the extra `serve`")

from mountain.serving.rasa_files import read_domain  # noqa: E402
from mountain.serving.schemas import RasaRequest  # noqa: E402

DOMAIN = """
forms:
  trip_form:
    required_slots: [origin, destination, day]
responses:
  utter_confirm:
  - text: Right?
    image: maps/{origin}.png
    buttons:
    - title: Yes
      payload: /book{{"from":"{origin}"}}
    - title: No
      payload: /plan{"again":true}
  utter_inform:
  - text: The buffet is {buffet}.
  utter_inform_price:
  - text: I have no price yet.
  utter_goodbye:
  - custom: {card: "{origin}", valid: 2031-01-02}
  utter_joke:
  - text: plain
  - text: for three
    condition: [{type: slot, name: seats, value: 3}]
  - text: from Ely
    condition: [{type: slot, name: origin, value: ELY}, {type: slot, name: day, value: null}]
  - text: on Slack
    channel: slack
"""


@pytest.fixture
def write(tmp_path):
    def write(text, name="domain.yml"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def test_the_model_gives_the_words_that_it_knows_and_the_domain_the_rest(
    start_server, demo_model, write
):
    def reply(response, **arguments):
        tracker = {"slots": {"day": None, "destination": None, "origin": "Wick"}}
        tracker |= {"active_loop": {"name": "trip_form"}, "latest_action_name": "trip_form"}
        request = {"response": response, "arguments": arguments, "tracker": tracker}
        return client.post("/nlg", json=request).raise_for_status().json()

    said = mountain.Generator.load(demo_model).generate
    server = start_server("serve", "--model", demo_model, "--responses", write(DOMAIN))
    with httpx.Client(base_url=server.address, trust_env=False, timeout=60) as client:
        assert reply("utter_confirm") == {
            "text": said("confirm(origin=Wick)").text,
            "image": "maps/Wick.png",
            "buttons": [
                {"title": "Yes", "payload": '/book{"from":"Wick"}'},
                {"title": "No", "payload": '/plan{"again":true}'},
            ],
        }
        assert reply("utter_request") == {"text": said("request(destination)").text}
        assert reply("utter_joke") == {"text": "plain"}
        assert reply("utter_inform_price") == {"text": "I have no price yet."}
        assert reply("utter_inform", buffet="{origin}") == {"text": "The buffet is {origin}."}
        assert reply("utter_goodbye") == {"custom": {"card": "Wick", "valid": "2031-01-02"}}
        assert reply("utter_unwritten") == {"text": ""}
    server.process.terminate()
    assert "no response 'utter_unwritten'" in server.process.stderr.read()


@pytest.mark.parametrize(
    ("slots", "channel", "text"),
    [
        ({"origin": "Ely", "day": "Monday", "seats": "2"}, "rest", "plain"),
        ({"origin": "Ely", "day": None}, "rest", "from Ely"),
        ({"seats": "3.0"}, "rest", "for three"),
        ({"seats": "3"}, "slack", "on Slack"),
    ],
)
def test_a_variation_is_chosen_by_channel_and_then_by_condition(write, slots, channel, text):
    request = RasaRequest(
        response="utter_joke", tracker={"slots": slots}, channel={"name": channel}
    )
    assert read_domain(write(DOMAIN)).message(request) == {"text": text}


def test_a_domain_may_be_a_folder_and_name_environment_variables(write, tmp_path, monkeypatch):
    monkeypatch.setenv("MAPS", "north")
    write("forms:\n  trip_form:\n    required_slots:\n    - day\nresponses:\n", "forms.yaml")
    write("\ufeffresponses:\r\n  utter_map:\r\n  - image: ${MAPS}/a.png\r\n    text: '${MAPS}'\r\n")
    domain = read_domain(tmp_path)
    assert domain.required_slots("trip_form") == ["day"]
    message = domain.message(RasaRequest(response="utter_map"))
    assert message == {"image": "north/a.png", "text": "${MAPS}"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("responses:\n  utter_a:\n  - text: a: b\n", "domain.yml, line 3: not valid YAML"),
        ("responses:\n  utter_a: []\n  utter_a: []\n", "line 3: not valid YAML: found duplicate"),
        ("responses:\n  utter_a:\n  - text: a\n  - buttons: b\n", "line 4: responses.utter_a.butt"),
        ("responses:\n  utter_a: Hello\n", "line 2: responses.utter_a: Input should be a valid l"),
        ("responses:\n  utter_a:\n  - condition: [{value: 1}]\n", "condition.name: Field required"),
        ("responses: !!python/name:os.system\n", "line 1: not valid YAML"),
        ("nlg:\n  url: x\n", "has no responses and no forms"),
        ("words\n", "is not a Rasa domain"),
    ],
)
def test_a_bad_domain_is_named_with_its_line(mountain_command, write, text, cause):
    outcome = mountain_command("serve", "--responses", write(text))
    assert (outcome.status, outcome.err.count("\n")) == (1, 1) and cause in outcome.err
