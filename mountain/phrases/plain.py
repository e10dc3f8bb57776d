"""Plain wording for what the corpus never showed how to say. Nothing is dropped in silence."""

from __future__ import annotations

import re
from dataclasses import replace

from mountain.language.holes import SUBJECT, Hole, Word
from mountain.language.markers import ANSWERS, DONT_CARE
from mountain.language.settings import Settings
from mountain.language.source import Unit
from mountain.phrases.banning import banned_in
from mountain.phrases.descriptions import is_flag
from mountain.phrases.genders import GENDER, PRONOUNS
from mountain.phrases.model import Model
from mountain.phrases.phrase import slot_in
from mountain.phrases.qualifiers import has_ended
from mountain.phrases.saying import Saying
from mountain.phrases.tense import has_died
from mountain.text.english import (
    FUNCTION_WORDS,
    MEASURES,
    PREPOSITIONS,
    may_be_plural,
    plural,
    singular,
)
from mountain.text.flags import OF_PEOPLE, may_be_noun
from mountain.text.lexicon import is_adjective, is_counted, is_verb
from mountain.text.names import label_of
from mountain.text.properties import (
    doing_of,
    done_by,
    event_of,
    frame_of,
    is_mostly_passive,
    is_participle,
)
from mountain.text.words import GLUE, split
from mountain.values.numbers import changes_unit, parse
from mountain.values.style import DATE, EXACT, NUMBER, TEXT, TIME

_FIELD = re.compile(r"\{(subject|possessive|value|currency)\}")
_MEASURED = re.compile(r"(.+?) (?:in |\((?:in )?)(\w+)\)?")

# So that no text shows a bare `true` or `false`.
_ANSWERS = {
    "en": ("yes", "no"),
    "de": ("ja", "nein"),
    "fr": ("oui", "non"),
    "es": ("sí", "no"),
    "it": ("sì", "no"),
    "pt": ("sim", "não"),
    "nl": ("ja", "nee"),
    "pl": ("tak", "nie"),
    "cs": ("ano", "ne"),
    "ru": ("да", "нет"),
    "zh": ("是", "否"),
}
_SYMBOLS = ("mm", "cm", "km", "mg", "kg", "ml", "ms", "kcal", "mph", "kWh", "KB", "MB", "GB", "TB")
_UNITS = {
    each.lower(): " " + each
    for each in (*_SYMBOLS, "kW", "ha", "ft", "lb", "t", "USD", "EUR", "GBP")
}
_UNITS |= {"pct": "%", "percent": "%", "kmh": " km/h", "km2": " km²", "m2": " m²"}
# A unit in words after one of these is its unit: `delay_minutes`, but not `opening_hours`.
_QUANTITIES = frozenset(
    ("duration", "delay", "wait", "time", "period", "term", "age", "range", "distance", "length")
).union(("width", "height", "depth", "altitude", "elevation", "weight", "volume", "speed", "price"))
# Adjectives that are nouns where they name a number.
_SUMS = ("total", "minimum", "maximum", "average")
_DENIALS = {"is": "is not", "has": "has no", "can": "cannot"}


def act_label(unit: Unit, model: Model, language: str) -> Saying:
    """The act's sentence for when it has no fact, or else its name."""
    for passage in model.table.passages_of(((unit.act, f"({unit.act})", "="),))[:1]:
        return Saying(unit, [word for phrase in passage.phrases for word in phrase.shape.words])
    words = re.sub("^(notify|inform) ", "", label_of(unit.act)).split()
    words = ["please"] * (language == "en" and words == ["confirm"]) + words
    is_banned = banned_in(words, unit.situation.settings.banned)
    return Saying(unit, [] if is_banned else [*words, GLUE + "."])


def plainly(unit: Unit, model: Model, language: str, in_focus: bool, is_affirmed: bool) -> Saying:
    """`in_focus` says whether the unit's subject is that of the sentence before, and `is_affirmed`
    whether learned words convey its act and deny nothing.
    """
    if not unit.facts:
        return act_label(unit, model, language)
    settings, english = model.settings, language == "en"
    slot, (label, _) = settings.slot(unit.slot), _label_and_unit(unit, model, english)
    frame = given_wording(unit, settings)
    if unit.value == "?":
        frame = "what is the {slot}?" if english and _is_noun(label) else "{slot}?"
        if english and singular(label) != label and _is_noun(singular(label)) and not is_flag(unit):
            frame = "how many {slot}?" if slot.type == NUMBER else "which {slot}?"
        if english and label in ("time", "day", "date"):
            frame = "what {slot}?"  # It is not the clock that is asked about.
        is_deed = english and slot.type in (DATE, TIME) and frame == "{slot}?" and is_verb(label)
        frame = "when do you want to {slot}?" if is_deed and not is_participle(label) else frame
    elif english and unit.value == DONT_CARE and is_flag(unit):
        label = re.sub("^(is|has) ", "", label)
        frame = "{slot} or not makes no difference."
    elif english and unit.value == DONT_CARE:
        frame = "any {slot} will do." if _is_noun(singular(label)) else "{slot}: no preference."
        frame = frame.replace("any", "any number of") if singular(label) != label else frame
    elif frame and english and len(unit.facts) > 1 and "{slot} is " in frame:
        label, frame = plural(label), frame.replace("{slot} is ", "{slot} are ")
    elif not frame:
        discourse, is_named = model.discourse, bool(unit.situation.facts_of(settings.subject))
        is_stated = is_affirmed or is_named and not discourse.asks(unit.act)
        is_stated |= discourse.goes_without_saying(unit)
        frame = _built_in(unit, label, settings, language, is_stated, is_affirmed)
        frame = _in_its_tense(frame, unit) if english else frame
    frame, aspect = _with_value(frame, unit, model, english)
    frames = (frame, "{slot}: {value}.", "{value}.")
    sayings = [_framed(unit, each.replace("{slot}", label), in_focus, aspect) for each in frames]
    return next((s for s in sayings if not banned_in(s.words, settings.banned)), sayings[-1])


def given_wording(unit: Unit, settings: Settings) -> str | None:
    """The user's own."""
    given = (frame for pattern, frame in settings.fallbacks if re.search(pattern, unit.slot))
    return settings.slot(unit.slot).wording or next(given, None)


def equated(unit: Unit, model: Model) -> Saying | None:
    """ "Price is £9", in English, to follow "the" or "whose"."""
    label, _ = _label_and_unit(unit, model, True)
    if not unit.copies or not _is_noun(label) or may_be_plural(label):
        return None
    said = f"{plural(label)} are" if len(unit.facts) > 1 else f"{label} is"
    frame, aspect = _with_value(said + " {value}", unit, model, True)
    return _framed(unit, frame, False, aspect)


def offered(unit: Unit, model: Model) -> Saying | None:
    """ "Would you prefer Rye or Ely", in English. A number needs its slot's name."""
    label, _ = _label_and_unit(unit, model, True)
    lead = "would you prefer"
    if model.settings.slot(unit.slot).type == NUMBER:
        if not _is_noun(singular(label.partition(" per ")[0])):
            return None
        lead = f"{'which' if singular(label) == label else 'how many'} {label} {lead},"
    frame, aspect = _with_value(lead + " {value}", unit, model, True)
    return _framed(unit, frame, False, aspect)


def stated(predicate: Saying, in_focus: bool) -> Saying | None:
    """A sentence about the subject. None if it has a banned word."""
    unit = predicate.unit
    said = predicate.with_lead(_framed(unit, "{subject}", in_focus, "").words, 0)
    is_banned = banned_in(said.words, unit.situation.settings.banned)
    return None if is_banned else replace(said, words=[*said.words, GLUE + "."])


def _label_and_unit(unit: Unit, model: Model, english: bool) -> tuple[str, str]:
    """The slot's name, and its `{value}` with any unit."""
    found = model.spelling.label(unit.slot), model.spelling.units.get(unit.slot, "{value}")
    is_number = model.settings.slot(unit.slot).type == NUMBER or english and _is_number(unit)
    return _with_unit(*found) if is_number else found


def _with_value(frame: str, unit: Unit, model: Model, english: bool) -> tuple[str, str]:
    """The frame with its value's unit, sign and currency; and the aspect of that value."""
    settings, (_, written) = model.settings, _label_and_unit(unit, model, english)
    slot = settings.slot(unit.slot)
    # With no word for the unit that its form is in, only the input's own number is true.
    is_raw = slot.type == NUMBER and changes_unit(slot.form) and written == "{value}"
    if not slot.wording and unit.copies and not settings.ordered:
        frame = frame.replace("{value}", written)
    if unit.copies and not slot.minus and unit.value.startswith("-"):
        # Its phrases tell the sign in words of their own: "a loss of".
        frame = frame.replace(written, "minus " * english + "-" * (not english) + written)
    if unit.slot in model.spelling.amounts:
        currency = unit.situation.facts_of(settings.currency)
        frame = frame.replace("{value}", "{value} {currency}" if currency else "{value}")
    return frame, EXACT if is_raw and not slot.wording else ""


def _in_its_tense(frame: str, unit: Unit) -> str:
    """What has an end date is so no longer."""
    ended = [has_ended(fact) for fact in unit.facts]
    one, many = (
        ("was", "were") if all(ended) or unit.situation.is_past else ("has been", "have been")
    )
    changed = frame.replace(" is ", f" {one} ", 1).replace(" are ", f" {many} ", 1)
    return changed if any(ended) else frame


def _is_number(unit: Unit) -> bool:
    """Of a slot that no example has, and so has no type."""
    is_new = unit.slot not in unit.situation.settings.slots
    return is_new and all(parse(fact.value or "") and fact.value != "1" for fact in unit.facts)


def _with_unit(label: str, written: str) -> tuple[str, str]:
    """A unit that ends a slot's name belongs after its value: `dose_mg` is a dose of 5 mg."""
    measured = _MEASURED.fullmatch(label)
    if measured and measured[2] in MEASURES and written == "{value}":
        return measured[1], "{value} " + measured[2]
    name, _, last = label.rpartition(" ")
    if last in MEASURES and name.rpartition(" ")[2] in _QUANTITIES:
        return name, written if written != "{value}" else "{value} " + last
    is_written = len(last) < 3 and written.casefold().endswith(" " + last.casefold())
    if not name or not (is_written or last.lower() in _UNITS):
        return label, written
    return name, written if written != "{value}" else "{value}" + _UNITS[last.lower()]


def asked(unit: Unit, model: Model, language: str) -> Saying | None:
    """A question that an act asks of one value alone may be asked of another: "Did you say …?"."""
    # A number must bring its own unit.
    is_told = all(not parse(fact.value or "") or " " in (fact.value or "") for fact in unit.facts)
    is_number = (kind := model.settings.slot(unit.slot).type) == NUMBER
    if not unit.copies or not is_told or kind not in (TEXT, NUMBER) or language != "en":
        return None
    for phrase in (each[0] for each in model.table.questions(unit.act)):
        label = label_of(slot_in(phrase.shape.key)).casefold().split()
        is_general = phrase.shape.words[-1] == Hole() and set(label).isdisjoint(phrase.tokens)
        is_governed = not (PREPOSITIONS - {"about"}).isdisjoint(phrase.tokens[-2:])
        if is_general and not phrase.echoes and not is_governed:
            lead = phrase.shape.words[:-1]
            is_no_noun = is_number or is_adjective(unit.value.split()[-1])
            lead = lead[:-1] if is_no_noun and lead[-1:] in (("a",), ("the",)) else lead
            words = (*lead, Hole(), GLUE + "?")
            return Saying(unit, words, (len(lead), len(lead) + 1), phrase.joiners)
    return None


def with_name_as_subject(sayings: list[Saying]) -> list[Saying]:
    """A name that stands alone takes the place of the pronoun that follows it."""
    if len(sayings) < 2 or list(sayings[0].words) != [Hole(), GLUE + "."]:
        return sayings
    name, then, *rest = sayings
    if name.unit.slot != name.unit.situation.settings.subject or not then.words:
        return sayings
    is_owner = then.words[0] in [possessive for _, possessive in PRONOUNS.values()]
    if not is_owner and then.words[0] not in (
        *(p for p, _ in PRONOUNS.values()),
        Hole(name.unit.slot),
    ):
        return sayings
    name = replace(name, words=[Hole(), *[GLUE + "'s"] * is_owner], core=(0, 1))
    return [name, then.with_lead((), 1), *rest]


def is_of_subject(unit: Unit, settings: Settings) -> bool:
    """Only a record or a graph shows that each of its facts is about its subject."""
    has_subject = (
        settings.titles
        and unit.slot != settings.subject
        and unit.situation.facts_of(settings.subject)
    )
    return bool(unit.subject or has_subject)


def _built_in(
    unit: Unit, label: str, settings: Settings, language: str, is_stated: bool, is_affirmed: bool
) -> str:
    english = language == "en" and is_stated
    if settings.ordered:
        return "{value}" if settings.slot(unit.slot).points else "{slot} {value}"
    if unit.slot == settings.subject and settings.titles:
        return "{value}."
    verb, _, rest = label.partition(" ")
    is_named = unit.subject or unit.situation.facts_of(settings.subject)
    has_verb = unit.value in ("yes", "no") and verb in _DENIALS and rest
    if english and has_verb and (is_named or is_affirmed and unit.act):
        subject = "{subject}" if is_named else "it"
        return f"{subject} {verb if unit.value == 'yes' else _DENIALS[verb]} {rest}."
    if english and unit.value in ("yes", "no") and (state := _state(label, unit.value == "no")):
        has_subject = " " in label or is_named or is_affirmed and unit.act
        if has_subject:
            return state.replace("{subject}", "{subject}" if is_named else "it")
    if english and unit.value in ("yes", "no") and _is_thing(label) and not unit.subject:
        article = "no " if unit.value == "no" else "a " * is_counted(label.split()[-1])
        return f"there is {article}{label}."
    if english and unit.value not in ANSWERS.values():
        frame = frame_of(label, unit.facts[0].value or "", len({f.value for f in unit.facts}) > 1)
        if frame and is_of_subject(unit, settings):
            event = event_of(label, unit.facts[0].value or "") if len(unit.facts) == 1 else None
            # Of several places, some are no longer so.
            is_over = unit.situation.is_past or len(unit.facts) > 1 or has_ended(unit.facts[0])
            is_over |= has_died(unit.situation)
            is_person = unit.situation[GENDER] in ("male", "female")
            doing = doing_of(label, is_over) if is_person else None
            return (event or doing or done_by(label) or frame) + "."
        is_number = settings.slot(unit.slot).type == NUMBER
        if frame and (_is_noun(label) or is_number and label in _SUMS):
            return (
                frame.replace("{possessive}", "the")
                .replace(" was ", " is ")
                .replace(" were ", " are ")
                .replace(" include ", " are " if is_number else " include ")
                + "."
            )
    answers = dict(zip(("yes", "no"), _ANSWERS.get(language, ()), strict=False))
    value = answers.get(unit.value, "{value}")
    return f"{{subject}}, {{slot}}: {value}." if unit.subject else f"{{slot}}: {value}."


def has_own_subject(label: str) -> bool:
    """Of a flag: "there is a pool", "dogs are allowed"."""
    return _is_thing(label) or bool(_state(label, False))


def _is_thing(label: str) -> bool:
    return _is_noun(label) and not label.endswith(OF_PEOPLE)


def _state(label: str, is_denied: bool) -> str:
    """A flag that is named by a participle: `paid`, `dogs_allowed`."""
    *noun, last = label.split()
    if not is_participle(last) or not is_mostly_passive(last) or len(noun) > 2:
        return ""
    if noun and not _is_noun(singular(" ".join(noun))):
        return ""
    verb = "are" if noun and singular(noun[-1]) != noun[-1] else "is"
    return f"{' '.join(noun) or '{subject}'} {verb}{' not' * is_denied} {last}."


def _is_noun(label: str) -> bool:
    first, last = label.split()[0], label.split()[-1]
    is_plain = (
        (FUNCTION_WORDS - {"of"}).isdisjoint(label.split())
        and last != "of"
        and singular(first) == first
    )
    is_plain &= (len(last) > 2 or last == "id") and may_be_noun(last)
    return is_plain and (frame_of(label, "", False) or "").startswith("{possessive}")


def _framed(unit: Unit, frame: str, in_focus: bool, aspect: str) -> Saying:
    name = Hole(SUBJECT if unit.subject else unit.situation.settings.subject)
    pronouns = PRONOUNS.get(str(unit.situation[GENDER])) if in_focus else None
    fields: dict[str, list[Word]] = {
        "currency": [Hole(unit.situation.settings.currency)],
        "subject": [pronouns[0]] if pronouns else [name],
        "possessive": [pronouns[1]] if pronouns else [name, GLUE + "'s"],
    }
    words: list[Word] = []
    position = 0
    for field in _FIELD.finditer(frame):
        words += [word for word, _, _ in split(frame, position, field.start())]
        glued = field.start() > 0 and not frame[field.start() - 1].isspace()
        words += fields.get(field[1], [Hole("", aspect, glued)])
        position = field.end()
    words += [word for word, _, _ in split(frame, position)]
    return Saying(unit, words, (0, len(words)))
