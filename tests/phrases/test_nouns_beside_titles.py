"""The articles, nouns and places that stand beside a title in running text."""

import pytest
from encyclopedia_corpus import graph, record, train_on_records
from filled_corpus import NAMES, TOWNS, texts

import mountain
from mountain.language.holes import SUBJECT, Hole
from mountain.phrases.focus import Focus
from mountain.phrases.phrase import Shape
from mountain.text.juncture import Awaits

PLACES = list(zip(NAMES, TOWNS, strict=True))
GENRES = ["reggae", "rock", "jazz", "punk"] * 2
SHOWS = [(record(n, town=t), f"{n} is a show from {t}") for n, t in PLACES]


@pytest.fixture
def train(tmp_path):
    return lambda pairs: train_on_records(pairs, tmp_path)


def works(genres, one, other):
    return [
        (record(f"{name}ton", genre=genre, instance_of=kind), f"{name}ton is a {genre} {kind}")
        for name, genre, kind in zip(NAMES, genres, [one] * 4 + [other] * 4, strict=True)
    ]


def test_the_last_word_of_a_title_is_not_repeated_by_the_next(train):
    entry = record("Oak", genre="folk dance", instance_of="dance album")
    text = train(works(GENRES, "album", "song")).generate(entry).text
    assert text == "Oak is a folk dance album."


def test_the_last_word_of_a_title_is_not_repeated_by_its_compound(train):
    generator = train(
        (record(name, tongue=tongue), f"{name} is a {tongue}-language weekly")
        for name, tongue in zip(NAMES, ["French", "German", "Polish", "Dutch"] * 2, strict=True)
    )
    text = generator.generate(record("Oak", tongue="Czech language")).text
    assert text == "Oak is a Czech-language weekly."


def test_a_mass_noun_before_another_title_keeps_the_article(train):
    genres = ["comedy", "drama", "thriller", "mystery"] * 2
    # Most examples have the genre as the head, where "music" would lose the article.
    pairs = [
        (record(name + end, genre=genre), f"{name}{end} is a {genre}")
        for name, genre in zip(NAMES, genres, strict=True)
        for end in ("", "by")
    ]
    generator = train(pairs + works(genres, "film", "novel"))
    text = generator.generate(record("Oak", genre="music", instance_of="film")).text
    assert text == "Oak is a music film."


def test_a_common_title_may_open_with_a_possessive(train):
    generator = train(
        (record(name, genre=genre.title()), f"{name} is a {genre} book")
        for name, genre in zip(NAMES, ["horror", "travel", "history", "crime"] * 2, strict=True)
    )
    text = generator.generate(record("Oak", genre="Children's history")).text
    assert "children's history" in text


def test_the_article_before_a_title_belongs_to_a_noun_in_ing_after_it(train):
    generator = train((record(n, owner=t), f"{n} is housed in the {t} building") for n, t in PLACES)
    text = generator.generate(record("Oak", owner="Rye")).text
    assert text == "Oak is housed in the Rye building."


@pytest.mark.parametrize(("line", "said"), [("Rye", "the Rye line"), ("25 kV", "25 kV line")])
def test_a_missing_article_is_supplied_for_a_name_but_not_for_a_number(line, said):
    generator = mountain.train((graph(n, line=t), f"{n} stands on {t} line.") for n, t in PLACES)
    assert generator.generate(graph("Oak", line=line)).text == f"Oak stands on {said}."


def test_a_noun_with_its_name_never_follows_a(train):
    generator = train(
        (record(name, genre=genre, album=town), f"{name} is on the {genre} album {town}")
        for (name, town), genre in zip(PLACES, GENRES, strict=True)
    )
    phrases = (p for p in generator.realiser.model.table.phrases if p.tokens[:1] == ("album",))
    assert {fit.before.awaits for p in phrases for fit in p.fits} == {Awaits.NOUN_AFTER_THE}


@pytest.mark.parametrize("times", [1, 2])
def test_a_noun_for_a_values_kind_must_be_seen_twice(train, times):
    generator = train(
        (record(name, series=town), f"{name} belongs to the {kind} {town}")
        for (name, town), kind in zip(PLACES, ["saga"] * 2 + ["trilogy"] * times, strict=False)
    )
    found = texts(generator, record("Oak", series="Rye"))
    assert ("Oak belongs to the trilogy Rye." in found) == (times == 2)


def test_the_end_of_a_long_kind_is_a_wording_of_it(train):
    kind = "Rapid transit railway station"
    pairs = [
        (record(n, instance_of="Museum", town=t), f"{n} is a museum in {t}") for n, t in PLACES
    ]
    pairs += [(record(f"{n}by", town=t), f"{n}by is a football club in {t}") for n, t in PLACES[:3]]
    pairs += [
        (record(name, instance_of=title, town="Ely"), f"{name} is a {said} in Ely")
        for name, title, said in [
            ("Yew", kind, "railway station"),
            ("Ash", "Association football club", "football club"),
            ("Bay", "Public grammar school", "grammar school"),
        ]
    ]
    text = train(pairs).generate(record("Oak", instance_of=kind, town="Rye"), max_risk=0.05).text
    assert text == "Oak is a rapid transit railway station in Rye."


def test_in_noisy_articles_only_a_seen_title_qualifies_a_noun(train):
    sports, jobs = ["Rowing", "Tennis", "Golf", "Rugby"] * 2, ["coach"] * 4 + ["referee"] * 4
    generator = train(
        (
            record(f"{name} {town}", sport=sport, occupation=job),
            f"{name} {town} is a {sport.lower()} {job}. Nobody knows much more",
        )
        for name, sport, job in zip(NAMES, sports, jobs, strict=True)
        for town in TOWNS
    )
    for sport, is_seen in (("Golf", True), ("Judo", False)):
        text = generator.generate(
            record("Oak", sport=sport, occupation="coach"), max_risk=0.05
        ).text
        assert (f"a {sport.lower()} coach" in text) == is_seen


def test_a_slot_that_no_example_copies_does_not_repeat_its_name(train):
    unsaid = record("Yew", town="Ely", language="French language"), "Yew is a show from Ely"
    entry = record("Oak", town="Rye", language="Czech language")
    assert train([*SHOWS, unsaid]).generate(entry).text.endswith("language is Czech.")


def test_two_counts_of_a_subject_share_their_verb(train):
    generator = train(
        (record(n, town=t, channel=f"{t} One"), f"{n} is a show from {t}. It airs on {t} One")
        for n, t in PLACES
    )
    entry = record("Oak", town="Rye", number_of_episodes="90", number_of_seasons="7")
    text = generator.generate(entry).text
    assert text == "Oak is a show from Rye. It has 90 episodes and 7 seasons."


def test_a_count_of_one_has_its_noun_in_the_singular(train):
    assert train(SHOWS).generate(record("Oak", number_of_seasons="1")).text == "Oak has 1 season."


def test_a_town_lies_in_the_country_of_its_county(train):
    pairs = []
    for (name, town), country in zip(PLACES, ["France", "Spain", "Italy", "Peru"] * 2, strict=True):
        county = f"Mid{town.lower()}shire"
        pairs += [
            (record(name, town=town, county=county), f"{name} is a mill in {town} in {county}"),
            (
                record(f"{name}by", county=county, country=country),
                f"{name}by is a mill in {county} in {country}",
            ),
            (record(f"{name}ton", country=country), f"{name}ton is a mill in {country}"),
        ]
    found = texts(train(pairs), record("Oak", town="Rye", country="Chile"))
    assert "Oak is a mill in Rye in Chile." in found


def test_a_preposition_does_not_name_again_the_entity_that_the_last_fact_was_of():
    shape = Shape("{town}", None, ("by", Hole(slot=SUBJECT), "of", Hole()), (3, 4))
    focus = Focus(topic="Oak", last="1950", shared="Jo Ng")
    assert not focus.allows(shape, "Jo Ng", "Rye")
    assert focus.allows(shape, "Al Wu", "Rye")


@pytest.mark.parametrize(
    ("runner", "said"),
    [
        ("Apex", "It is operated and owned by Apex."),
        ("Zenith", "It is operated by Zenith. It is owned by Apex."),
    ],
)
def test_two_deeds_of_one_agent_name_it_once(train, runner, said):
    generator = train(
        (
            record(name, town=town, **{slot: f"{town}ex"}),
            f"{name} is a mill in {town}. It is {verb} by {town}ex.",
        )
        for name, town in PLACES
        for slot, verb in (("owner", "owned"), ("runner", "operated"))
    )
    text = generator.generate(record("Oak", town="Rye", owner="Apex", runner=runner)).text
    assert text == f"Oak is a mill in Rye. {said}"


def test_a_number_that_texts_spell_or_leave_out_is_copied_in_words(train):
    said = ["two", "three", "four", "five", "", "", "", ""]
    generator = train(
        (
            record(name + end, town=town, seasons=str(2 + at % 4 + 4 * (not word))),
            f"{name + end} is a show from {town}." + f" It ran for {word} seasons." * bool(word),
        )
        for at, ((name, town), word) in enumerate(zip(PLACES, said, strict=True))
        for end in ("", "ton")
    )
    text = generator.generate(record("Oak", town="Rye", seasons="7")).text
    assert text == "Oak is a show from Rye. It ran for seven seasons."
