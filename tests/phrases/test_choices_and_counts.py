"""An agent offers a choice in one question, and keeps the facts of a count in one noun phrase."""

import pytest
from filled_corpus import NAMES, TOWNS, texts

import mountain
from mountain.language.source import to_source
from mountain.meaning import Fact, Meaning
from mountain.phrases.discourse import Told
from mountain.phrases.licences import BORROWED_SIGNAL, borrowing

CAMPS = list(zip(NAMES, TOWNS, range(12, 20), strict=True))
NAMED = [
    ("inform(name={name};dogs=yes)", "{name} takes dogs."),
    ("inform(name={name};shop=no)", "{name} has no shop."),
    ("inform(name={name};town={town})", "{name} is in {town}."),
    ("inform(name={name};road={town} Lane)", "{name} is on {town} Lane."),
    ("inform(name={name};price={n})", "{name} costs £{n}."),
    ("inform(name={name};tents={n})", "{name} has {n} tents."),
]
SOUGHT = [
    ("nomatch(town={town})", "There are no camps in {town}."),
    ("nomatch(stars={n})", "There are no camps with {n} stars."),
    ("count(n={m};town={town})", "There are {m} camps in {town}."),
    ("count(n={m};stars={n})", "There are {m} camps with {n} stars."),
    ("confirm(town={town})", "Do you want a camp in {town}?"),
    ("request(town=?)", "Which town do you want?"),
]


def train(*patterns):
    return mountain.train(
        tuple(each.format(name=name, town=town, n=n, m=n + 20) for each in pattern)
        for pattern in patterns
        for name, town, n in CAMPS
    )


def agent_with(*patterns):
    return train(*NAMED, *SOUGHT, *patterns)


@pytest.fixture(scope="module")
def agent():
    return agent_with()


def test_a_choice_of_numbers_names_what_they_count(agent):
    text = agent.generate("select(tents=2;tents=3)").text
    assert text == "How many tents would you prefer, 2 or 3?"


@pytest.mark.parametrize(
    ("facts", "text"),
    [
        ("dogs=yes;dogs=no", "Should it take dogs, or do you want one that does not take dogs?"),
        ("town=Rye;town=dontcare", "How about Rye, or does it not matter?"),
    ],
)
def test_a_choice_goes_on_from_a_learned_question(facts, text):
    generator = agent_with(
        ("select(dogs=yes)", "Should it take dogs?"), ("select(town={town})", "How about {town}?")
    )
    assert generator.generate(f"select({facts})").text == text


@pytest.mark.parametrize(
    ("slot", "said"),
    [
        ("dogs", "whether it takes dogs"),
        ("shop", "whether it has a shop"),
        ("tents", "what the number of tents is"),
        ("good_for", "what it is good for"),
    ],
)
def test_that_a_slot_does_not_matter_is_confirmed_in_a_whole_question(agent, slot, said):
    assert agent.generate(f"confirm({slot}=dontcare)").text == f"So it does not matter {said}?"


@pytest.mark.parametrize(
    ("slot", "text"), [("tents", "How many tents?"), ("regions", "Which regions?")]
)
def test_a_plural_is_asked_for_by_its_number_or_its_members(agent, slot, text):
    assert agent.generate(f"request({slot}=?)").text == text


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("nomatch(stars=3;road=Mill Lane)", "There are no camps with 3 stars on Mill Lane."),
        ("not_found(dogs=yes;road=Mill Lane)", "There is nothing on Mill Lane that takes dogs."),
    ],
)
def test_a_place_follows_its_noun_without_a_relative_clause(agent, source, text):
    assert agent.generate(source).text == text


def test_nothing_takes_a_condition_though_an_adjective_follows_it():
    generator = agent_with(("nomatch(area={town})", "I have nothing free near {town}."))
    text = generator.generate("nomatch(area=Rye;dogs=yes)").text
    assert text == "I have nothing free near Rye that takes dogs."


def test_a_count_is_known_by_its_name_where_no_act_has_a_subject():
    generator = train(*((act.replace("count", "inform_count"), text) for act, text in SOUGHT))
    text = generator.generate("inform_count(n=9;town=Rye;kids_allowed=yes)").text
    assert text == "There are 9 camps in Rye that allow kids."


def test_only_an_acts_own_wording_marks_it():
    model = agent_with(("check(area={town})", "Just to be sure, you want {town}?")).realiser.model
    phrase = next(each for each in model.table.phrases if each.opens and "sure" in each.tokens)
    assert model.discourse.told_of(phrase, "check", True) & Told.MARK
    assert not model.discourse.told_of(phrase, "confirm", True) & Told.MARK


def test_a_denial_is_not_made_once_for_each_of_its_facts():
    generator = train(
        *NAMED,
        ("nomatch(town={town})", "Sorry, {town} has no camps."),
        ("nomatch(stars={n})", "Sorry, no camp has {n} stars."),
    )
    assert generator.generate("nomatch(town=Rye;stars=3)").text.count("Sorry") == 1


def test_to_count_twice_is_worse_than_to_confirm_twice(agent):
    doubt = agent.realiser.model.discourse.doubt_of_dividing
    assert doubt("count", Told.SIGNAL, Told.SIGNAL) > doubt("confirm", Told.SIGNAL, Told.SIGNAL)


def test_both_is_not_said_of_one_thing():
    generator = agent_with(
        ("inform(name={name};bar=yes;pool=yes)", "{name} has both a bar and a pool."),
        ("inform(name={name};pool=yes)", "{name} has a pool."),
    )
    text = generator.generate("inform(name=Oak;bar=yes;pool=yes)").text
    assert text == "Oak has both a bar and a pool."
    assert not any("both" in each for each in texts(generator, "inform(name=Oak;bar=yes)"))


def is_barred(generator, words, act, *answers):
    """Whether the act may hardly borrow these words for the first of its answers."""
    model = generator.realiser.model
    phrase = next(p for p in model.table.phrases if p.tokens == tuple(words.split()))
    meaning = Meaning(act=act, facts=tuple(Fact("pool", answer) for answer in answers))
    units = to_source(meaning, model.settings, "en").units
    unit = next(each for each in units if each.value == answers[0])
    return borrowing(phrase, unit, model.discourse) >= BORROWED_SIGNAL


def test_a_count_borrows_no_phrase_that_adds_a_thing():
    generator = train(
        *NAMED,
        ("inform(name={name};stars={n};pool=yes)", "{name} has {n} stars and a pool."),
        ("count(n={m};town={town})", "{m} are in {town}."),
        ("count(n={m};stars={n})", "{m} have {n} stars."),
        ("offer(name={name};town={town})", "{name} is in {town}."),
    )
    assert is_barred(generator, "and a pool", "count", "yes")
    assert not is_barred(generator, "and a pool", "offer", "yes")


def test_a_choice_borrows_no_phrase_for_one_of_its_values():
    generator = agent_with(
        ("confirm(town={town};pool=no)", "Do you want a camp in {town} without a pool?"),
        ("inform(name={name};pool=yes)", "{name} has a pool."),
        ("select(town={town})", "How about {town}?"),
    )
    assert is_barred(generator, "without a pool", "select", "no", "yes")
    assert not is_barred(generator, "without a pool", "select", "no")


def test_a_noun_that_was_only_counted_once_takes_its_plural():
    generator = mountain.train(
        [(f"found(count={n})", f"I found {n} books.") for n in range(2, 8)]
        + [(f"found(count={n};form=ebook)", f"I found {n} ebooks.") for n in range(2, 8)]
        + [
            pair
            for genre in ("crime", "horror", "fantasy", "spy")
            for pair in (
                (f"found(count=1;genre={genre})", f"I found 1 {genre} novel."),
                (f"confirm(genre={genre})", f"You want a {genre} novel?"),
            )
        ]
    )
    assert generator.generate("found(count=4;genre=crime)").text == "I found 4 crime novels."


def test_the_verb_of_one_thing_agrees_past_its_of_phrase():
    generator = mountain.train(
        [
            (f"held(count={n};title={name};day={day})", f"{n} copies of {name} are held for {day}.")
            for n, name in enumerate(NAMES, 2)
            for day in ("Monday", "Friday")
        ]
    )
    text = generator.generate("held(count=1;title=Oak;day=Monday)").text
    assert text == "1 copy of Oak is held for Monday."
