"""A train travel assistant for the terminal. Run it with: python examples/train_assistant.py

The program decides what to say, as an act and its slots. Mountain finds every word of it.
"""

from string import capwords

import mountain

# An invented timetable, the same on every day.
COLUMNS = ("origin", "destination", "departure", "arrival", "price", "direct", "bikes")
TRAINS = [
    dict(zip(COLUMNS, row, strict=True))
    for row in [
        ("Inverness", "Aberdeen", "08:55", "11:09", "£21.40", True, True),
        ("Inverness", "Aberdeen", "17:12", "19:40", "£34", False, False),
        ("Aberdeen", "Inverness", "10:13", "12:28", "£19.90", True, False),
        ("Truro", "Penzance", "06:48", "07:31", "£8.20", True, True),
    ]
]

generator = mountain.train("demo")


def say(act: str, **slots: object) -> None:
    print(generator.generate({"act": act, **slots}).text)


def ask(act: str, **slots: object) -> str:
    """Say it, and wait for an answer."""
    say(act, **slots)
    while not (answer := input("> ").strip()):
        say("repeat")
    return answer


def agrees(act: str, **slots: object) -> bool:
    answer = ask(act, **slots).lower()
    while not answer.startswith(("y", "n")):
        answer = ask("repeat").lower()
    return answer.startswith("y")


def ask_for_trip() -> dict[str, str]:
    while True:
        # The value "?" names a slot without giving it a value.
        origin = capwords(ask("request", origin="?"))
        destination = capwords(ask("request", destination="?"))
        if agrees("confirm", origin=origin, destination=destination):
            return {"origin": origin, "destination": destination}


def enquiry() -> None:
    trip = ask_for_trip()
    found = [train for train in TRAINS if trip.items() <= train.items()]
    if not found:
        say("no_match", **trip)
    elif len(found) > 1:
        say("inform_count", count=len(found), **trip)
    for train in found:
        say("inform", **train)


try:
    say("greet")
    enquiry()
    while agrees("offer_help"):
        enquiry()
except (EOFError, KeyboardInterrupt):
    print()
say("goodbye")
