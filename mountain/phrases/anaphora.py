"""An English sentence does not name again in full the subject of the one before."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace

from mountain.language.holes import SUBJECT, Hole, Word
from mountain.phrases.english_syntax import EnglishSyntax
from mountain.phrases.frames import after
from mountain.phrases.genders import GENDER, PRONOUNS
from mountain.phrases.hypotheses import Step
from mountain.phrases.phrase import Frame
from mountain.phrases.saying import Saying
from mountain.phrases.syntax import Syntax
from mountain.text.english import SINGULARS
from mountain.text.lexicon import is_past, is_present


def pronoun_for(gender: str) -> str:
    """Writing makes "he" feminine where it must be."""
    return PRONOUNS.get("male" if gender == "female" else gender, [""])[0]


def with_pronoun(saying: Saying, openings: Container[str]) -> Saying:
    """For a graph's entity. `openings` are the first words of the examples' sentences."""
    first, verb, *_ = (*saying.words, "", "")
    pronoun = pronoun_for(str(saying.unit.situation[GENDER]))
    is_named = first == Hole(SUBJECT) and _is_singular_verb(verb) and saying.core[0]
    return _opened_by(pronoun, saying) if is_named and pronoun and pronoun in openings else saying


def is_it(syntax: Syntax, openings: Container[str]) -> bool:
    """Whether texts call their subject "it", and nobody "he" or "she"."""
    is_thing = isinstance(syntax, EnglishSyntax) and "it" in syntax.valency.things
    return is_thing and "it" in openings and "he" not in openings and "she" not in openings


def named_again(steps: Sequence[Step]) -> Iterator[int]:
    """The places of the names that a pronoun can stand for."""
    frame, passage = Frame(), None
    for place, (phrase, unit, _, own) in enumerate(steps):
        if not (phrase and phrase.fits):
            frame = frame if phrase else Frame()
            continue
        subject = unit.situation.settings.subject
        first, verb, *_ = (*phrase.shape.words, "")
        is_named = phrase.opens and first == Hole(subject) != Hole() and _is_singular_verb(verb)
        # Within one example, the writer chose to.
        is_again = frame.subject in ("it", f"{{{subject}}}") and not (own and own is passage)
        is_same = place and steps[place - 1].unit.group == unit.group
        yield from [place] * bool(is_named and is_again and is_same)
        frame, passage = after(Frame() if phrase.opens else frame, phrase.frame), own


def with_it(saying: Saying) -> Saying:
    return _opened_by("it", saying)


def _opened_by(pronoun: str, saying: Saying) -> Saying:
    return replace(saying, words=[pronoun, *saying.words[1:]])


def _is_singular_verb(word: Word) -> bool:
    if not isinstance(word, str) or word in SINGULARS:
        return False
    return is_present(word) or is_past(word) or word in ("is", "was", "has", "doesn't", "isn't")
