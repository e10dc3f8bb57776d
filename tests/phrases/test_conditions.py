"""A fact that its act has no wording for becomes a clause, in the words of another act."""

import pytest
from filled_corpus import NAMES, TOWNS, texts

import mountain
from mountain.phrases.discourse import Told
from mountain.text.flags import flag_as_predicate, negated

INNS = list(zip(NAMES, TOWNS, range(12, 20), strict=True))
NONE = "There are no inns in Rye"


def pairs_of(*patterns):
    return [
        tuple(each.format(name=name, town=town, n=n, m=n + 20) for each in pattern)
        for pattern in patterns
        for name, town, n in INNS
    ]


def inns(*patterns):
    return pairs_of(
        ("inform(name={name};dogs=yes)", "{name} takes dogs."),
        ("inform(name={name};smoking=no)", "{name} does not allow smoking."),
        ("inform(name={name};lift=no)", "{name} has no elevator."),
        ("inform(name={name};sauna=yes)", "{name} lets you sweat."),
        ("inform(name={name};town={town})", "{name} is in {town}."),
        ("inform(name={name};price={n})", "{name} costs £{n}."),
        ("inform(name={name};rooms={m})", "{name} has {m} rooms."),
        ("nomatch(town={town})", "There are no inns in {town}."),
        ("nomatch(stars={n})", "There are no inns with {n} stars."),
        ("count(n={m};town={town})", "There are {m} inns in {town}."),
        ("count(n={m};stars={n})", "There are {m} inns with {n} stars."),
        ("confirm(town={town})", "Do you want an inn in {town}?"),
        ("request(town=?)", "Which town do you want?"),
        ("book(name={name})", "Shall I book {name}?"),
        ("refuse(name={name})", "Sorry, {name} is not available."),
        *patterns,
    )


@pytest.fixture(scope="module")
def agent():
    return mountain.train(inns())


@pytest.mark.parametrize(
    ("facts", "said"),
    [
        ("dogs=yes", "that take dogs"),
        ("price=9", "that cost £9"),
        ("dogs=yes;price=9;rooms=30", "that take dogs, cost £9 and have 30 rooms"),
    ],
)
def test_a_condition_is_a_relative_clause_in_the_words_of_another_act(agent, facts, said):
    assert agent.generate(f"nomatch(town=Rye;{facts})").text == f"{NONE} {said}."


def test_a_count_and_a_confirmation_take_conditions_in_the_number_of_their_noun(agent):
    text = agent.generate("count(n=9;town=Rye;dogs=yes)").text
    assert text == "There are 9 inns in Rye that take dogs."
    text = agent.generate("confirm(town=Rye;dogs=yes)").text
    assert text == "Do you want an inn in Rye that takes dogs?"


@pytest.mark.parametrize(
    ("fact", "said"),
    [
        ("dogs=no", "do not take dogs"),
        ("smoking=yes", "allow smoking"),
        ("lift=yes", "have an elevator"),
    ],
)
def test_a_flag_is_described_by_its_opposite(agent, fact, said):
    assert agent.generate(f"nomatch(town=Rye;{fact})").text == f"{NONE} that {said}."


def test_a_flag_that_no_example_has_is_described_by_its_name(agent):
    text = agent.generate("nomatch(town=Rye;kids_allowed=no)").text
    assert text == f"{NONE} that do not allow kids."


def test_words_that_are_tied_to_their_speaker_are_not_borrowed(agent):
    assert agent.generate("nomatch(town=Rye;sauna=yes)").text == f"{NONE} that have a sauna."


@pytest.mark.parametrize(
    ("facts", "said"),
    [
        ("dogs=yes;owner=Jo", "that take dogs and whose owner is Jo"),
        ("owner=Jo;owner=Al", "whose owners are Jo and Al"),
        ("weight_kg=3", "whose weight is 3 kg"),
    ],
)
def test_a_value_with_no_verb_follows_whose(agent, facts, said):
    assert agent.generate(f"nomatch(town=Rye;{facts})").text == f"{NONE} {said}."


def test_a_condition_joins_a_learned_relative_clause():
    pairs = inns(("nomatch(town={town};wifi=yes)", "There are no inns in {town} that offer wifi."))
    text = mountain.train(pairs).generate("nomatch(town=Rye;wifi=yes;dogs=yes)").text
    assert text == f"{NONE} that offer wifi and take dogs."


def test_a_value_that_hangs_from_a_preposition_needs_no_clause():
    pairs = inns(("book(name={name};party=Jo{town})", "Shall I book {name} for Jo{town}?"))
    text = mountain.train(pairs).generate("not_found(party=Al;dogs=yes)").text
    assert text == "There is nothing for Al that takes dogs."


@pytest.mark.parametrize(
    ("slot", "said"),
    [
        ("price", "whatever the price"),
        ("rooms", "whatever the number of rooms"),
        ("good_for", "whatever they are good for"),
        ("dogs", "whether or not they take dogs"),
        ("lift", "with or without an elevator"),
    ],
)
def test_a_slot_that_does_not_matter_is_an_aside(agent, slot, said):
    assert agent.generate(f"nomatch(town=Rye;{slot}=dontcare)").text == f"{NONE}, {said}."


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("not_found(dogs=yes)", "There is nothing that takes dogs."),
        ("confirm(dogs=yes)", "Do you want one that takes dogs?"),
        ("confirm(price=dontcare)", "So it does not matter what the price is?"),
        (
            "confirm(owner=Jo;colour=red)",
            "Please confirm that the colour is red and the owner is Jo.",
        ),
    ],
)
def test_an_act_with_no_learned_words_has_a_sentence_of_its_own(agent, source, said):
    assert agent.generate(source).text == said


def test_an_act_is_known_to_find_nothing_by_its_examples():
    pairs = inns(("regret(town={town})", "No inns in {town} are free."))
    pairs += pairs_of(("regret(stars={n})", "I have no inns that have {n} stars."))
    pairs += pairs_of(("regret(town={town})", "I have no inns that are in {town}."))
    text = mountain.train(pairs).generate("regret(dogs=yes)").text
    assert text.endswith(("that take dogs.", "that takes dogs."))


def test_a_flag_is_asked_for_as_a_wish(agent):
    assert agent.generate("request(dogs=?)").text == "Do you want one that takes dogs?"


@pytest.mark.parametrize(
    ("facts", "said"),
    [
        ("town=Rye;town=Ely;town=Hull", "Would you prefer Rye, Ely or Hull?"),
        ("town=dontcare;town=Rye", "Would you prefer Rye, or does it not matter?"),
        ("dogs=no;dogs=yes", "Do you want one that takes dogs or one that does not take dogs?"),
    ],
)
def test_a_choice_is_a_question(agent, facts, said):
    assert agent.generate(f"select({facts})").text == said


def test_a_fact_of_a_named_thing_is_stated_whatever_the_act_asks(agent):
    assert agent.generate("book(name=Oak;price=9)").text == "Shall I book Oak? Oak costs £9."


def test_a_statement_says_the_name_too(agent):
    result = agent.generate("inform(name=Oak;dogs=no)")
    assert result.text == "Oak does not take dogs."
    assert {mention.fact.slot for mention in result.mentions} == {"name", "dogs"}


def test_nothing_is_stated_of_the_subject_of_an_act_that_denies(agent):
    assert "take dogs" not in agent.generate("refuse(name=Oak;dogs=no)").text


def test_a_flag_is_not_guessed_to_be_the_subjects_own(agent):
    assert "Oak has" not in agent.generate("inform(name=Oak;red_card=yes)").text


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("count(n=1;town=Rye;dogs=yes)", "There is 1 inn in Rye that takes dogs."),
        ("select(price=9;price=12)", "Which price would you prefer, £9 or £12?"),
        ("nomatch(town=Rye;dogs=yes;beds=3)", f"{NONE} that take dogs (beds: 3)."),
        ("nomatch(town=Rye;cats=yes)", f"{NONE} (cats: yes)."),
    ],
)
def test_a_condition_suits_its_sentence_and_stays_within_it(agent, source, text):
    assert agent.generate(source).text == text


def test_a_request_has_its_other_facts_within_its_question(agent):
    assert agent.generate("request(dogs=?;town=Rye)").text == "Dogs in Rye?"


@pytest.mark.parametrize(
    ("banned", "source"),
    [
        ("take", "nomatch(town=Rye;dogs=yes)"),
        ("whatever", "nomatch(town=Rye;price=dontcare)"),
        ("does not", "inform(name=Oak;dogs=no)"),
    ],
)
def test_a_banned_word_stays_out_of_a_plain_wording(agent, banned, source):
    assert banned in agent.generate(source).text
    generator = mountain.train(inns(), internal_language={"banned": [banned]})
    text = generator.generate(source).text
    assert banned not in text and (text.startswith(NONE) or "Oak" in text)


@pytest.mark.parametrize("source", ["nomatch(town=Rye;cheap=no)", "book(name=Oak;cheap=no)"])
def test_the_users_own_wording_wins(source):
    slots = {"cheap": {"wording": "a bargain: {value}."}}
    generator = mountain.train(inns(), internal_language={"slots": slots})
    assert generator.generate(source).text.lower().count("a bargain: no") == 1


def test_no_doubtful_words_are_borrowed_where_no_risk_is_allowed():
    once = "inform(name=Alder;garden=yes;view=sea)", "Alder overlooks the sea and boasts lawns."
    generator = mountain.train([*inns(), once])
    source = "nomatch(town=Rye;garden=yes)"
    assert generator.generate(source).text == f"{NONE} that boast lawns."
    assert generator.generate(source, max_risk=0).text == f"{NONE} that have a garden."


def test_every_fact_of_a_condition_has_a_mention(agent):
    result = agent.generate("nomatch(town=Rye;dogs=yes;owner=Jo;price=dontcare)")
    assert {each.fact.slot: result.text[each.start : each.end] for each in result.mentions} == {
        "town": "Rye",
        "dogs": "take dogs",
        "owner": "Jo",
        "price": "whatever the price",
    }


def test_the_sources_of_a_condition_have_the_lines_that_it_borrowed(agent):
    result = agent.generate("nomatch(town=Rye;dogs=yes)")
    lines = {result.text[each.start : each.end]: each.lines for each in result.sources}
    assert {inns()[line - 1][1] for line in lines["that take dogs"]} == {
        f"{name} takes dogs." for name in NAMES
    }


def test_sources_are_in_the_order_of_the_text(agent):
    result = agent.generate("nomatch(town=Rye;dogs=yes;price=dontcare)")
    found = [result.text[each.start : each.end] for each in result.sources]
    assert found == [NONE, "that take dogs", ", whatever the price", "."]


def test_a_loaded_model_has_the_same_conditions(agent, tmp_path):
    agent.save(tmp_path / "model")
    loaded = mountain.Generator.load(tmp_path / "model")
    assert loaded.realiser.model.discourse.counting == ["count"]
    for source in ("nomatch(town=Rye;dogs=no;price=9)", "count(n=9;town=Rye;dogs=yes)"):
        assert " that " in loaded.generate(source).text
        assert texts(loaded, source) == texts(agent, source)


def test_the_facts_of_a_count_stay_in_one_sentence():
    pairs = [*inns(), ("count(n=2;dogs=yes)", "I found 2. They take dogs.")]
    text = mountain.train(pairs).generate("count(n=3;town=Rye;dogs=yes)").text
    assert text == "There are 3 inns in Rye that take dogs."


def test_an_act_that_never_asks_borrows_no_question(agent):
    discourse = agent.realiser.model.discourse
    assert discourse.doubt_of_verbs("count", Told.QUESTION) > 0.5
    assert discourse.doubt_of_verbs("book", Told.QUESTION) == 0


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("kids allowed", "allows kids"),
        ("has pool", "has a pool"),
        ("accepts cards", "accepts cards"),
        ("furnished", "is furnished"),
        ("good for groups", "is good for groups"),
        ("family friendly", "is family friendly"),
        ("garden", "has a garden"),
        ("parking", "has parking"),
        ("member", ""),
        ("close to", ""),
        ("4k", ""),
    ],
)
def test_the_name_of_a_flag_as_a_verb_phrase(name, said):
    assert list(flag_as_predicate(name.split())) == said.split()


@pytest.mark.parametrize(
    ("predicate", "said"),
    [
        ("has a pool", "has no pool"),
        ("has a view of the sea", "does not have a view of the sea"),
        ("is open", "is not open"),
        ("can fly", "cannot fly"),
        ("carries bikes", "does not carry bikes"),
        ("took dogs", ""),
    ],
)
def test_the_negation_of_a_verb_phrase(predicate, said):
    assert list(negated(predicate.split())) == said.split()


def test_what_a_thing_comes_with_is_what_it_has():
    generator = mountain.train(inns(("count(n={m};beds={n})", "There are {m} inns with {n} beds.")))
    assert generator.generate("inform(name=Oak;beds=4)").text == "Oak has 4 beds."


def test_a_value_that_a_thing_comes_with_is_not_had():
    pattern = "count(n={m};chain={name})", "There are {m} inns with {name}."
    assert "has" not in mountain.train(inns(pattern)).generate("inform(name=Oak;chain=Fir)").text


def test_two_slots_that_do_not_matter_share_one_question(agent):
    text = agent.generate("confirm(dogs=dontcare;price=dontcare)").text
    assert text == "So it does not matter whether it takes dogs, or what the price is?"


def test_a_choice_does_not_go_on_from_the_question_about_another_slot():
    generator = mountain.train(inns(("select(town={town})", "Would you like an inn in {town}?")))
    text = generator.generate("select(town=Rye;pool=yes;pool=no)").text
    assert text == "Would you like an inn in Rye? Do you want one that has a pool?"


def test_a_condition_with_no_noun_to_hang_from_stays_within_its_count():
    generator = mountain.train(
        pairs_of(
            ("count(n={m};town={town})", "{m} are in {town}."),
            ("count(n={m};stars={n})", "{m} have {n} stars."),
            ("inform(name={name};stars={n};pool=yes)", "{name} has {n} stars and a pool."),
        )
    )
    text = generator.generate("count(n=9;stars=3;pool=yes)").text
    assert text == "9 have 3 stars (there is a pool)."


def test_half_of_a_pair_is_not_said_of_a_name_again():
    generator = mountain.train(
        inns(
            ("inform(name={name};bar=yes;pool=yes)", "{name} has both a bar and a pool."),
            ("inform(name={name};pool=yes)", "{name} has a pool."),
        )
    )
    assert "both" not in generator.generate("inform(name=Oak;bar=yes;price=9)").text
