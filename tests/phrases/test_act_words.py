"""Words that one example has only for its act, or for its status, do not leave it."""

from filled_corpus import rows_with, texts

import mountain

ROWS = rows_with(
    date=("3 May", "9 June", "21 March", "14 April"),
    job=("haircut", "massage", "lesson", "fitting"),
)


def trained(usual, rare):
    """Each `usual` pair is filled from every row, and each `rare` one from the first."""
    pairs = [(pair, row) for pair in usual for row in ROWS]
    pairs += [(pair, ROWS[0]) for pair in rare]
    return mountain.train((mr.format(**row), text.format(**row)) for (mr, text), row in pairs)


def test_a_question_word_is_said_only_where_its_slot_is_asked_for():
    generator = trained(
        [("request(code=?)", "What is the code?"), ("inform(payee={name})", "I paid {name}.")],
        [("request(start=?;payee={name})", "When would you like the payments to {name} to start?")],
    )
    assert "When" not in generator.generate("request(code=?;payee=Oak)").text
    assert generator.generate("request(start=?;payee=Oak)").text.startswith("When would you")


def test_the_verb_of_one_event_is_not_said_of_another():
    generator = trained(
        [
            ("visit_cancelled(town={town})", "I've cancelled your visit to {town}."),
            ("inform(job={job};town={town})", "Your {job} is in {town}."),
            ("inform(town={town};date={date})", "We open in {town} on {date}."),
        ],
        [("visit_booked(job={job};date={date})", "Your {job} is confirmed for {date}.")],
    )
    said = texts(generator, "visit_cancelled(job=trim;town=Rye;date=5 July)")
    assert said and not any("confirmed" in text for text in said)
    assert texts(generator, "visit_booked(job=trim;date=5 July)") == [
        "Your trim is confirmed for 5 July."
    ]


def test_nouns_that_complete_one_status_do_not_follow_another():
    generator = trained(
        [("inform(job={job};town={town})", "The {job} is in {town}.")],
        [
            (f"inform(job={{job}};status={status}{more})", f"The {{job}} is {status}{words}.")
            for status, more, words in (
                ("scheduled", ";date={date}", " for review on {date}"),
                ("delayed", "", ""),
                ("approved", "", ""),
                ("finished", "", ""),
            )
        ],
    )
    assert "review" not in generator.generate("inform(job=trim;status=finished;date=5 July)").text
    assert "for review" in generator.generate("inform(job=trim;status=scheduled;date=5 July)").text
