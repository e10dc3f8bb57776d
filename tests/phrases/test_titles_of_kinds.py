"""Titles that name a kind, or repeat a part of another title, in an article's running text."""

import pytest
from encyclopedia_corpus import record, train_on_records
from filled_corpus import NAMES, TOWNS, texts

from mountain.language.source import is_part
from mountain.meaning import Fact
from mountain.text.properties import frame_of
from mountain.values.texts import NO_CLASS, NO_REGION, find_in_full, shortened

PLACES = list(zip(NAMES, TOWNS, strict=True))
TONGUES = ["French", "German", "Spanish", "Italian", "Polish", "Danish", "Swedish", "Dutch"]


@pytest.fixture
def train(tmp_path):
    return lambda pairs: train_on_records(pairs, tmp_path)


@pytest.fixture(scope="module")
def biographer(tmp_path_factory):
    pairs = [(record(n, place_of_birth=t), f"{n} was born in {t}") for n, t in PLACES]
    return train_on_records(pairs, tmp_path_factory.mktemp("births"))


def listing(name, slot, *values):
    return record(name) | {slot: [{"mainsnak": value} for value in values]}


def test_a_place_that_a_name_repeats_is_still_said(train):
    generator = train((record(f"{t} United", town=t), f"{t} United is from {t}") for t in TOWNS)
    assert generator.generate(record("Rye United", town="Rye")).text == "Rye United is from Rye."


def test_a_kind_that_a_name_repeats_is_still_said(train):
    generator = train(
        (record(f"{n} Station", instance_of="Station", town=t), f"{n} Station is a station in {t}")
        for n, t in PLACES
    )
    entry = record("Oak Bridge", instance_of="Bridge", town="Rye")
    assert "is a bridge" in generator.generate(entry).text.lower()


def test_a_value_is_part_of_a_title_though_a_comma_follows_it():
    assert is_part(Fact("town", "Rye"), Fact("name", "Rye, Sussex"))


def test_a_common_noun_is_no_short_name_of_the_subject(train):
    generator = train(
        (record(f"{n} Station", town=t), f"{n} Station is a station in {t}") for n, t in PLACES
    )
    text = generator.generate(record("Oak Halt", town="Rye")).text
    assert text == "Oak Halt is a station in Rye."


def test_an_article_may_open_with_a_longer_name_than_its_title(train):
    generator = train(
        (record(f"{n} Ng", town=t), f"{n} Mary Jane Ng is based in {t}") for n, t in PLACES
    )
    assert generator.generate(record("Oak Wu", town="Rye")).text == "Oak Wu is based in Rye."


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Rye Football Club is a club.", ["Rye Football Club"]),
        ("The Rye Football Club (RFC) is a club.", ["Rye Football Club"]),
        ("Ely Town is its rival.", []),
    ],
)
def test_a_name_in_full_shares_an_end_with_its_title(text, found):
    assert [text[each.start : each.end] for each in find_in_full("Rye F.C.", text)] == found


@pytest.mark.parametrize(
    ("title", "form", "short"),
    [
        ("French language", NO_CLASS, "French"),
        ("Horror film", NO_CLASS, "Horror"),
        ("Reggae music", NO_CLASS, "Reggae"),
        ("Classical music", NO_CLASS, "Classical music"),
        ("Tower (Rye, Sussex)", NO_REGION, "Tower (Rye, Sussex)"),
    ],
)
def test_a_title_without_its_class_or_its_region(title, form, short):
    assert shortened(title, form) == short


@pytest.mark.parametrize("pattern", ["{} is written in {}", "{} is a {}-language newspaper"])
def test_a_title_drops_its_class_where_writers_do(train, pattern):
    generator = train(
        (record(name, tongue=f"{tongue} language"), pattern.format(name, tongue))
        for name, tongue in zip(NAMES, TONGUES, strict=True)
    )
    text = generator.generate(record("Oak", tongue="Czech language")).text
    assert text == pattern.format("Oak", "Czech") + "."


def test_a_title_does_not_repeat_the_name_of_a_slot_that_no_example_has(biographer):
    text = biographer.generate(record("Oak", language="French language")).text
    assert text == "Oak's language is French."


def test_a_name_may_open_a_compound(train):
    generator = train((record(n, town=t), f"{n} is a {t}-based firm") for n, t in PLACES)
    assert generator.generate(record("Oak", town="Rye")).text == "Oak is a Rye-based firm."


def test_a_title_takes_no_article_after_a_compound(train):
    walk = "Boardwalk"
    pairs = [(record(n, route=walk), f"{n} lies on the {walk}") for n in NAMES]
    pairs += [(record(f"{n}by", path=walk), f"{n}by has the timber-paved {walk}") for n in NAMES]
    text = train(pairs).generate(record("Oak", path=walk)).text
    assert text == "Oak has the timber-paved Boardwalk."


def test_a_title_is_a_noun_though_it_may_be_an_adjective(train):
    generator = train(
        (record(n, instance_of="single", genre=g, performer=t), f"{n} is a {g} single by {t}")
        for (n, t), g in zip(PLACES, ["reggae", "rock", "jazz", "punk"] * 2, strict=True)
    )
    text = generator.generate(record("Oak", instance_of="single", performer="Rye")).text
    assert text == "Oak is a single by Rye."


def test_a_word_that_two_titles_share_is_said_once(train):
    sports = ["Rowing", "Tennis", "Golf", "Rugby", "Hockey", "Cricket", "Boxing", "Judo"]
    generator = train(
        (record(name, sport=sport, occupation=job), f"{name} is a {sport.lower()} {job}")
        for name, sport, job in zip(NAMES, sports, ["coach", "referee"] * 4, strict=True)
    )
    text = generator.generate(record("Oak", sport="Golf", occupation="golf player")).text
    assert text == "Oak is a golf player."


def test_a_new_title_may_qualify_the_noun_of_another(train):
    genres = ["reggae", "rock", "jazz", "punk"] * 2
    generator = train(
        (record(name, genre=genre, instance_of=kind), f"{name} is a {genre} {kind}")
        for name, genre, kind in zip(NAMES, genres, ["album"] * 4 + ["song"] * 4, strict=True)
    )
    text = generator.generate(record("Oak", genre="ska", instance_of="album"), max_risk=0.05).text
    assert text == "Oak is a ska album."


@pytest.mark.parametrize("status", ["Data deficient", "Critically endangered"])
def test_a_quality_takes_no_article(train, status):
    kinds = [("Endangered species", "an"), ("Vulnerable species", "a")] * 4
    generator = train(
        (record(name, status=kind), f"{name} is {article} {kind.lower()}")
        for name, (kind, article) in zip(NAMES, kinds, strict=True)
    )
    assert generator.generate(record("Oak", status=status)).text == f"Oak is {status.lower()}."


def test_two_facts_of_one_deed_share_its_verb(train):
    pairs = []
    for year, (name, town) in enumerate(PLACES, 1901):
        founder = f"Jo {town}son"
        pairs += [
            (record(name, inception=str(year)), f"{name} is a club founded in {year}"),
            (
                record(f"{name}by", town=town, founder=founder),
                f"{name}by plays in {town}. It was founded by {founder}",
            ),
        ]
    text = train(pairs).generate(record("Oak", inception="1950", founder="Al Ng")).text
    assert text == "Oak is a club founded in 1950 by Al Ng."


def test_a_number_that_counts_a_list_is_for_lists_of_that_length(train):
    generator = train(
        (listing(n, "dialect", t, f"Upper {n}ish"), f"{n} has two dialects , {t} and Upper {n}ish")
        for n, t in PLACES
    )
    assert "two dialects" in generator.generate(listing("Oak", "dialect", "Rye", "Ely")).text
    found = texts(generator, listing("Oak", "dialect", "Rye", "Ely", "Hull"))
    assert not any("two" in text for text in found)


def test_a_rare_preposition_is_for_the_places_that_had_it(train):
    pairs = [(record(n, region=t), f"{n} is spoken in {t}") for n, t in PLACES]
    pairs += [(record(f"{n}ish", region="Java"), f"{n}ish is spoken on Java") for n in NAMES]
    generator = train(pairs)
    assert generator.generate(record("Oak", region="Rye")).text == "Oak is spoken in Rye."
    assert generator.generate(record("Oak", region="Java")).text == "Oak is spoken on Java."


@pytest.mark.parametrize(("slot", "said"), [("sport", "competes in"), ("instrument", "plays")])
def test_a_persons_sport_or_instrument_gets_its_verb(biographer, slot, said):
    entry = record("Oak", sex_or_gender="female", place_of_birth="Rye", **{slot: "bass"})
    assert f"She {said} bass." in biographer.generate(entry).text


@pytest.mark.parametrize(
    ("label", "many", "frame"),
    [
        ("made from material", False, "{subject} is made from the material {value}"),
        ("located in time zone", True, "{subject} is located in the time zones {value}"),
        ("depicts", False, "{subject} depicts {value}"),
        ("class of", False, "{subject} is a class of {value}"),
    ],
)
def test_the_name_of_a_property_as_a_clause(label, many, frame):
    assert frame_of(label, "Ely", many) == frame


def test_a_qualifier_that_is_a_common_noun_needs_no_label(biographer):
    spell = {"mainsnak": "Ely", "qualifiers": {"acquisition transaction": ["loan"]}}
    text = biographer.generate(record("Oak") | {"team": [spell]}).text
    assert text == "Oak's team is Ely (loan)."


def test_a_season_is_no_month(biographer):
    assert "2007-08" in biographer.generate(record("Oak", season="2007-08")).text
    assert "May 2007" in biographer.generate(record("Oak", season="2007-05")).text
