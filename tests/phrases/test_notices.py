"""Notices whose status column does the work of an act, and whose readers are called by name."""

from filled_corpus import doubt, filled, rows_with, texts

import mountain

LEAVE = rows_with(days=[3, 5, 2, 7], reason=["moving", "study", "travel", "rest"])


def notices(event, pattern, *verdicts):
    return [
        (facts | {"event": event}, text.replace("VERDICT", verdicts[at % len(verdicts)]))
        for at, (facts, text) in enumerate(filled(pattern, rows=LEAVE))
    ]


def test_a_status_is_not_said_by_the_noun_that_it_shares_with_another():
    yes = ("approved", "granted", "agreed", "allowed", "passed", "cleared", "booked", "signed")
    no = ("declined", "refused", "denied", "rejected", "blocked", "vetoed", "barred", "stopped")
    pairs = notices("leave approved", "Your leave in {town} was VERDICT.", *yes)
    pairs += notices("leave declined", "Your leave for {reason} was VERDICT.", *no)
    pairs += notices("leave approved", "Your leave lasts {days} days in {town}, as VERDICT.", *yes)
    pairs += notices("fee due", "Your fee in {town} is VERDICT.", "due")
    pairs += notices("fee due", "Your fee is VERDICT in {year}.", "due")
    generator = mountain.train(pairs)
    found = texts(generator, {"event": "leave approved", "days": 4})
    assert found and all("approved" in text for text in found)


def test_a_verb_at_the_end_of_a_modifier_keeps_its_subject():
    pairs = filled(
        "The trip to {town} for {reason} has been approved.",
        "The trip to {town} takes {days} days.",
        "{name} signed in {year}.",
        rows=LEAVE,
    )
    generator = mountain.train(pairs)
    assert doubt(generator, "the trip to {town} | for {reason} has been approved") == 0
    assert doubt(generator, "{name} | for {reason} has been approved") > 0.5


def test_a_value_with_its_own_article_does_not_follow_another():
    pairs = filled("This is your {reason} leave.", "Leave is given for {reason}.", rows=LEAVE)
    generator = mountain.train(pairs)
    assert "This is your flu leave." in texts(generator, {"reason": "flu"})
    risks = {each.text: each.risk for each in generator.nbest({"reason": "a wedding"}, 9)}
    assert risks["Leave is given for a wedding."] < 0.1
    assert risks.get("This is your a wedding leave.", 1) > 0.25


def test_it_does_not_stand_for_a_list():
    pairs = filled("We have renewed {name}. It is due in {year}.")
    pairs += [
        ({"name": [row["name"], row["town"]]}, "We have renewed {name} and {town}.".format(**row))
        for row in LEAVE
    ]
    generator = mountain.train(pairs)
    assert generator.generate({"name": "Oak", "year": 1950}).risk < 0.1
    result = generator.generate({"name": ["Oak", "Ash"], "year": 1950})
    assert result.risk > 0.25 or "It is" not in result.text


def test_an_agent_needs_its_deed_though_a_date_may_follow_a_copula():
    pairs = filled(
        "The trip was approved in {year} by {name}.",
        "The fee is £{price} by {time}.",
        "The fee is £{price}.",
    )
    generator = mountain.train(pairs)
    assert doubt(generator, "the trip was approved in {year} | by {name}") == 0
    assert doubt(generator, "the fee is £ {price} | by {name}") > 0.25


def test_a_failure_is_not_said_by_its_topic_alone():
    ends = ("failed", "bounced", "lapsed", "stalled", "stopped", "expired", "missed", "broke")
    pairs = notices("payment failed", "Your payment for {days} days in {town} VERDICT.", *ends)
    later = "Your payment is due for {days} days, but in {town} it VERDICT."
    pairs += notices("payment failed", later, *ends)
    pairs += notices("fee due", "Your fee in {town} is VERDICT.", "due")
    pairs += notices("fee due", "Your fee is VERDICT in {year}.", "due")
    found = texts(mountain.train(pairs), {"event": "payment failed", "days": 4})
    assert found and all("failed" in text for text in found)


def test_a_value_that_is_a_clause_is_parsed_as_one():
    rows = rows_with(cause=["the card has expired", "you were away", "the shop is shut"])
    pairs = filled("{cause}, so we kept £{price}.", "{name} is in {town}.", rows=rows)
    generator = mountain.train((facts, text[0].upper() + text[1:]) for facts, text in pairs)
    assert doubt(generator, "{cause} | , so we kept £ {price} | .") == 0
    assert doubt(generator, "{name} | , so we kept £ {price} | .") > 0.5
