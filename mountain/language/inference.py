"""Working out the internal language from a corpus: inferred, then declared, then the user's."""

from __future__ import annotations

import logging
from collections.abc import Mapping, Sequence
from typing import Any

from mountain.corpora.corpus import Corpus
from mountain.errors import SettingError
from mountain.language import joined_acts, relations, silence
from mountain.language.sampling import in_fixed_order, spread
from mountain.language.settings import COPIED, PARAPHRASED, RETIRED, Settings, overlay
from mountain.language.slot_kinds import infer_slots
from mountain.meaning import Pair
from mountain.options import Options
from mountain.text.names import meant

# Shares and counts settle long before this many pairs.
_SAMPLE = 20_000


def infer_settings(corpus: Corpus, options: Options) -> dict[str, Any]:
    """The whole internal language as TOML data."""
    pairs = spread(in_fixed_order(corpus.train), _SAMPLE)
    user = dict(options.internal_language)
    for key in ("lm_order", "phrase_length"):
        if getattr(options, key) is not None:
            user[key] = getattr(options, key)
    given = overlay(corpus.notation.declarations, user)
    table = overlay(_inferred(pairs, given, options.language), given)
    for name, slot in table["slots"].items():
        # Whatever is not one of the points is reworded anyway.
        if "points" in slot and name not in user.get("slots", {}):
            slot.pop("never_copied", None)
    settings = Settings.from_table(table)
    # A whole language, as search writes it, may name rare slots that a fold lacks.
    if "order" not in user:
        _check_slots(user, corpus.train)
    return settings.as_table()


def warn_of_retired_settings(options: Options) -> None:
    for name, why in RETIRED.items():
        if name in options.internal_language or getattr(options, name, None) is not None:
            logging.getLogger("mountain").warning("%s no longer has any effect: %s", name, why)


def literal_settings(corpus: Corpus) -> dict[str, Any]:
    """The paper's tokenisation: every value a token of its own, nothing copied or compared."""
    table = infer_settings(corpus, Options())
    for slot in table["slots"].values():
        if slot["kind"] == COPIED:
            slot["kind"] = PARAPHRASED
    return {**table, "joined": [], "comparisons": False, "habits": False}


def _inferred(pairs: Sequence[Pair], given: Mapping[str, Any], language: str) -> dict[str, Any]:
    ordered = relations.are_steps_in_order(pairs)
    table = infer_slots(pairs, ordered, bool(given.get("titles")), language)
    for part, whole in relations.parts(pairs, bool(given.get("titles"))).items():
        # An article gives its title, though "Birch" is part of "Birch alba".
        table["slots"][part]["part_of"] = "" if part == given.get("subject") else whole
    settings = Settings.from_table(overlay(table, given))
    for name, others in relations.referents(pairs, settings).items():
        table["slots"][name]["refers_to"] = others
    settings = Settings.from_table(overlay(table, given))
    table["derived"] = []
    for row, style in relations.derived(pairs, settings, language):
        table["derived"].append(row)
        table["slots"][row[0]] = style
    table["today"] = today = relations.present_day(settings)
    derived = Settings.from_table(overlay(table, given))
    for name in silence.said_in_unknown_form(pairs, derived, language):
        table["slots"][name]["kind"] = COPIED
    return {
        **table,
        "order": "input" if ordered else "learned",
        "habits": ordered,
        "subject": "" if ordered else relations.subject(pairs, settings),
        "acts": joined_acts.learn(pairs),
        "items": relations.items(pairs),
        "joined": relations.joined(pairs),
        "compared": [] if ordered else relations.compared(pairs, settings, today, language),
    }


def _check_slots(user: Mapping[str, Any], pairs: Sequence[Pair]) -> None:
    """A misspelt slot would be ignored. One that is like no other may be meant for new inputs."""
    slots = user.get("slots", {})
    named = [name for name, slot in slots.items() if "wording" not in slot]
    named += [user.get("subject"), user.get("today"), *user.get("items", ())]
    named += [slot.get("part_of") for slot in slots.values()]
    named += [name for row in user.get("joined", ()) for name in row[::2]]
    named += [name for row in user.get("compared", ()) for name in row]
    known = {fact.slot for pair in pairs for fact in pair.meaning.facts} if any(named) else set()
    for name in filter(None, named):
        if name not in known and (near := meant(name.lower(), sorted(known))):
            raise SettingError(f"the corpus has no slot {name!r}; did you mean {near!r}?", (name,))
