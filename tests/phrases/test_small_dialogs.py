"""Acts that have few examples: each stays in its own words, and its parts recombine."""

from filled_corpus import NAMES, TOWNS, texts

import mountain

DAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
TIMES = ["09:15", "10:40", "11:05", "14:20", "15:35", "16:50", "17:25"]
ROWS = list(zip(NAMES, TOWNS, DAYS, TIMES, strict=False))


def offers():
    return [
        pair
        for name, _, day, time in ROWS
        for pair in (
            (f"offer(name={name};time={time})", f"{name} is free at {time}."),
            (f"offer(name={name};day={day})", f"{name} is free on {day}."),
        )
    ]


def refusals():
    pairs = [(f"refuse(name={n};day={d})", f"{n} is not available on {d}.") for n, _, d, _ in ROWS]
    return [*pairs, ("refuse(name=Zed;day=Friday)", "Zed is out on Friday.")]


def test_a_refusal_is_never_told_in_a_verb_that_only_a_negation_made_its_own():
    others = [
        (f"refuse(name=dontcare;time={time})", f"Sorry, none of our staff is free at {time}.")
        for time in TIMES[:2]
    ]
    generator = mountain.train([*offers(), *refusals(), *others])
    for source in ("refuse(name=Oak;time=08:00)", "refuse(name=Oak;time=08:00;room=dontcare)"):
        assert "Oak is free" not in generator.generate(source).text


def test_a_tag_question_follows_whichever_fact_comes_last():
    pairs = [
        (f"confirm(name={n};town={t};day={d})", f"You want {n} in {t} on {d}, is that right?")
        for n, t, d, _ in ROWS
    ]
    result = mountain.train(pairs).generate("confirm(name=Oak;town=Rye)")
    assert result.text == "You want Oak in Rye, is that right?"


def test_an_act_keeps_its_clause_where_another_follows_in_the_sentence():
    pairs = [
        (f"full(town={town})&offer(name={name})", f"{town} is sold out, but we can offer {name}.")
        for name, town, _, _ in ROWS
    ]
    assert texts(mountain.train(pairs), "full(town=Rye)") == ["Rye is sold out."]


def test_an_act_with_no_words_for_its_facts_is_told_by_its_own_sentence():
    pairs = [*offers(), *[("notify_failure()", "Sorry, that did not work.")] * 3]
    result = mountain.train(pairs).generate("notify_failure(seats=4)")
    assert result.fallback and result.text.startswith("Sorry, that did not work. ")


def test_a_shortened_lead_keeps_the_negation_of_its_act():
    pairs = [
        ("inform(name=Alder;pets=yes)", "Pets are welcome at Alder."),
        (
            "inform(name=Birch;furnished=yes;pets=no)",
            "Birch is furnished, but no pets are allowed.",
        ),
        ("count(n=4;bedrooms=0;area=Corby)", "I found 4 studios in Corby."),
        ("none(bedrooms=0;furnished=yes)", "Unfortunately, there are no furnished studios."),
    ]
    text = mountain.train(pairs).generate("none(area=Rye;bedrooms=0)").text
    assert text == "Unfortunately, there are no studios in Rye."


def counts(noun="cars"):
    colours = ["red", "blue", "green", "white", "black", "grey"]
    return [
        (f"count(n={n};colour={colour})", f"I found {n} {colour} {noun}.")
        for n, colour in enumerate(colours, 2)
    ]


def test_zero_is_no_before_a_noun_of_the_next_phrase():
    pairs = [*counts(), *[("count(n=0)", "Nothing matches.")] * 2]
    result = mountain.train(pairs).generate("count(n=0;colour=pink)")
    assert (result.text, result.fallback) == ("I found no pink cars.", False)


def test_one_takes_the_singular_that_the_lexicon_has():
    for noun, one in ("movies", "movie"), ("TVs", "TV"):
        result = mountain.train(counts(noun)).generate("count(n=1;colour=pink)")
        assert result.text == f"I found 1 pink {one}."


def test_a_code_with_an_underscore_is_found_in_the_plural():
    kinds = ["people_carrier", "city_car", "pickup_truck"]
    pairs = [(f"none(kind={k})", f"We have no {k.replace('_', ' ')}s.") for k in kinds]
    assert texts(mountain.train(pairs), "none(kind=camper_van)") == ["We have no camper vans."]


def test_a_date_that_does_not_matter_is_no_date():
    pairs = [(f"ask(day=2025-03-{d})", f"Is {d} March right?") for d in (11, 12, 14, 17)]
    assert texts(mountain.train(pairs), "ask(day=dontcare)")[0].endswith("Any day will do.")


def test_a_doctor_is_never_it():
    pairs = []
    for number, (name, town, day, _) in enumerate(ROWS):
        who = f"Dr. {name}"
        pairs += [
            (f"inform(who={who};town={town})", f"{who} works in {town}."),
            (f"inform(who={who};day={day})", f"{who} is in on {day}."),
            (f"inform(who={who};fee={number + 20})", f"See {who}. It costs £{number + 20}."),
        ]
    results = mountain.train(pairs).nbest("inform(who=Dr. Oak;town=Rye;day=Monday)", 10)
    assert results and not any("It " in result.text for result in results)


def test_a_pronoun_waits_for_the_subject():
    pairs = []
    for name, town, day, _ in ROWS:
        pairs += [
            (f"offer(film={name};day={day})", f"{name} is on {day}."),
            (f"offer(film={name})", f"Try {name}."),
            (f"offer(town={town})", f"A cinema in {town} is showing it."),
        ]
    generator = mountain.train(pairs, internal_language={"subject": "film"})
    results = generator.nbest("offer(film=Oak;town=Rye;day=Monday)", 10)
    assert results and all(result.text.find("Oak") < result.text.find(" it") for result in results)


def test_a_possessive_that_lost_its_apostrophe_is_not_learned():
    pairs = [(f"inform(town={town})", f"Its in {town}.") for town in TOWNS[:3]]
    pairs += [("inform(town=Hove)", "It is in Hove.")]
    assert texts(mountain.train(pairs), "inform(town=Rye)") == ["It is in Rye."]


def test_an_acts_negation_holds_of_what_a_with_adds():
    views = ("sea", "park", "river", "garden")
    pairs = [
        (f"offer(town={town};view={view})", f"We have rooms in {town} with a {view} view.")
        for town, view in zip(TOWNS, views * 3, strict=False)
    ]
    pairs += [(f"no_match(town={town})", f"Sorry, we have no rooms in {town}.") for town in TOWNS]
    result = mountain.train(pairs).generate("no_match(town=Oak;view=lake)")
    assert result.text == "Sorry, we have no rooms in Oak with a lake view."


def test_no_preference_is_not_a_claim_of_every_value():
    pairs = [
        (f"count(n={n};size=dont_care)", f"There are {n} shops that stock all sizes.")
        for n in range(2, 12)
    ]
    pairs += [
        (f"count(n={n};size={size})", f"There are {n} shops for {size} people.")
        for n, size in enumerate(("tall", "short", "slim") * 3, 2)
    ]
    assert mountain.train(pairs).generate("count(n=40;size=dont_care)").warnings


def test_one_is_follows_only_a_count():
    pairs = [
        (f"count(n={2 + n})&offer(name={name})", f"I found {2 + n} shops. One is {name}.")
        for n, name in enumerate(NAMES)
    ]
    pairs.append(("offer(name=Yew)", "How about Yew?"))
    assert texts(mountain.train(pairs), "offer(name=Oak)") == ["How about Oak?"]
