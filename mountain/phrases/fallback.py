"""Plain wording for what the corpus never showed how to say. Nothing is dropped in silence."""

from __future__ import annotations

import re
from dataclasses import replace
from difflib import get_close_matches

from mountain.language.settings import OPTIONAL, PARAPHRASED, Settings
from mountain.language.source import DONT_CARE, END_TOKEN, Source, Token, name_of
from mountain.meaning import Meaning
from mountain.phrases.decoding import Derivation
from mountain.phrases.labels import spelled_out
from mountain.phrases.model import Model
from mountain.phrases.relexicalise import Saying
from mountain.text.english import is_english, plural
from mountain.text.words import GLUE

_FRAME_WORD = re.compile(r"\{slot\}|\{value\}|\w+|\S")


def completed(
    derivation: Derivation, meaning: Meaning, source: Source, model: Model, language: str
) -> tuple[list[Saying], tuple[str, ...]]:
    """The derivation's phrases with whatever it left out, and a warning for each addition."""
    said = [
        (index, Saying(source.tokens[index] if index >= 0 else END_TOKEN, p.words, p.voiced))
        for index, p in zip(derivation.order, derivation.phrases, strict=True)
    ]
    warnings = []
    placed = set(derivation.order)
    subject = _unplaced_subject(source, placed, model.settings)
    for index, token in enumerate(source.tokens):
        unseen = token.kind == PARAPHRASED and token.key not in model.table.examples
        if index in placed and unseen:
            warnings.append(f"{_facts(token)} was never seen; it is worded like other values")
        elif index not in placed and token.kind != OPTIONAL and token is not subject:
            said.append((index, Saying(token, _plainly(token, model, language), 0)))
            if not model.settings.slot(token.slot).wording:
                warnings.append(f"no wording was learned for {_facts(token)}{_hint(token, model)}")
    if model.settings.ordered:
        said.sort(key=lambda item: item[0] % (len(source.tokens) + 1))
    sayings = [saying for _, saying in said]
    if subject:
        sayings = _led_by(subject, sayings, model.settings)
    if not placed and meaning.act and (meaning.act != model.usual_act or not sayings):
        sayings.insert(0, Saying(END_TOKEN, [*spelled_out(meaning.act), "."], 0))
        warnings.insert(0, f"no wording was learned for the act {meaning.act} with these facts")
    if not sayings:
        warnings.append("the input holds nothing to say")
    return sayings, tuple(warnings)


def _unplaced_subject(source: Source, placed: set[int], settings: Settings) -> Token | None:
    left_out = (token for index, token in enumerate(source.tokens) if index not in placed)
    return next((t for t in left_out if t.slot == settings.subject and t.values), None)


def _led_by(subject: Token, sayings: list[Saying], settings: Settings) -> list[Saying]:
    """The subject in place of the first pronoun, or else as a heading."""
    name = name_of(settings.subject)
    for rule in settings.agreement if sayings else ():
        form = dict(rule.forms).get(settings.subject, "")
        if rule.words[0] == sayings[0].words[0] and form.startswith(name):
            suffix = [GLUE + form.removeprefix(name)] if form != name else []
            first = replace(sayings[0], words=sayings[0].words[1:], voiced=0)
            return [Saying(subject, ["{value}", *suffix], 0), first, *sayings[1:]]
    return [Saying(subject, ["{value}", "."], 0), *sayings]


def _hint(token: Token, model: Model) -> str:
    slots = model.settings.slots
    near = [] if token.slot in slots else get_close_matches(token.slot, slots, n=1, cutoff=0.7)
    return f"; did you mean {near[0]}?" if near else ""


def _facts(token: Token) -> str:
    return ", ".join(map(str, token.facts))


def _plainly(token: Token, model: Model, language: str) -> list[str]:
    settings, english = model.settings, is_english(language)
    label = model.labels.get(token.slot) or " ".join(spelled_out(token.slot))
    if not any(fact.value for fact in token.facts):
        return [*label.split(), "?"]
    if english and token.key.endswith(f"={DONT_CARE}"):
        return ["any", *label.split(), "will", "do", "."]
    frame = settings.slot(token.slot).wording or next(
        (frame for pattern, frame in settings.fallbacks if re.search(pattern, token.slot)),
        "{slot} {value}" if settings.ordered else "{slot}: {value}.",
    )
    if english and len(token.values) > 1 and "{slot} is " in frame:
        label, frame = plural(label), frame.replace("{slot} is ", "{slot} are ")
    words = []
    for match in _FRAME_WORD.finditer(frame):
        found = label.split() if match.group() == "{slot}" else [match.group()]
        glued = match.start() and not frame[match.start() - 1].isspace()
        words += [GLUE + word if glued and not i else word for i, word in enumerate(found)]
    return words
