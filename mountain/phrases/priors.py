"""The odds that a word depends on a variable, before its own examples are counted.

The figures were set by reading texts for development inputs. They decide only for rare words.
"""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from mountain.language import traits
from mountain.language.dependence import Hypothesis
from mountain.language.predicates import BETWEEN_SLOTS, NUMERIC, Kind, Requirement, Variable
from mountain.language.settings import COPIED, PARAPHRASED, Settings
from mountain.phrases.soundness import Soundness
from mountain.text.english import PLURALS, SINGULARS, is_directed, plural
from mountain.text.lexicon import is_comparative
from mountain.text.names import label_of
from mountain.values.style import NUMBER

# With this many uses a word's own examples can show what it depends on.
COMMON_USES = 3
# That a word of another slot is wrong where that slot has another value.
FOREIGN = 0.8
# That a slot cannot be said without another, which all its examples had by more than chance.
COMPANION, BEYOND_CHANCE = 0.55, 5.0
# That a slot's words are wrong beside another value of a slot that never varied in their examples.
SETTING = 0.3

_TRAITS = frozenset((Kind.PLURAL, *traits.KINDS))
_OF_OWN_SLOT = {
    Kind.VALUE: 0.02,
    Kind.NUMBER: 0.02,
    Kind.SIGN: 0.05,
    Kind.BAND: 0.1,
    Kind.PLURAL: 0.03,
}
_OF_ANY_SLOT = {
    Kind.ACT: 0.05,
    Kind.ORDER: 0.1,
    Kind.TREND: 0.1,
    Kind.GAP: 0.03,
    Kind.TALLY: 0.03,
    Kind.REPEAT: 0.01,
    Kind.SUBJECT: 0.02,
    Kind.SORT: 0.1,
}
_OF_ANY_WORD = frozenset((Kind.ACT, Kind.ALSO, Kind.GIVEN, Kind.LENGTH, Kind.FIRST, Kind.LAST))
_REMOTE, _NEVER = 0.005, 1e-12
_REMOTE_KINDS = (Kind.NUMBER, Kind.PLURAL, Kind.SIGN, Kind.GIVEN, Kind.ALSO)
# Words beside a value: the noun after a number, the preposition before a name.
_AGREES, _FITS = 1.3, 0.03
# The word before a value, for the value's shape: "on 3 May", "in 1952", "today".
_LEADS = 0.35
_WORDS_OF_A_VALUE = 0.3
# A pronoun or a verb, for the number of any one slot.
_REFERS, _GOVERNED = 0.1, 0.5
_NUMBERED = frozenset((*PLURALS, *SINGULARS, "it", "it's", "they", "they're", "them"))
# Words beside a paraphrased slot: any of them, and a negation where that slot may be "no".
_COLOURS, _DENIES = 0.04, 2.0
# "Rise" or "cheaper", for the sign of its own number, or its order with another.
_DIRECTED = 3.0
# A negation that a slot mostly has for its own "no".
_DENIES_ITSELF = 200.0
# A word that starts as one of its values does: "cancel" for `cancelled`.
_NAMES_A_VALUE, _STEM = 4.0, 5
# "4 pharmacies", for whether a `pharmacy` is given.
_NAMES_A_SLOT = 1.5
# Any word beside a slot that does the work of an act.
_AS_AN_ACT = 0.3
# A column that never varied has had no chance to show which words are its own.
_CONSTANT = 1.5
# A word whose rivals surely depend on a variable: for that variable, and for its degree.
_RIVAL, _RIVAL_DEGREE = 1.5, 0.15
_OF_SENSE = (Kind.ORDER, Kind.TREND, Kind.SIGN, Kind.VALUE)
# The shares of a slot's words that may depend on one variable, and the chance of each share.
_SHARES = {0.0: 0.9, 0.05: 0.04, 0.2: 0.03, 0.5: 0.02, 0.8: 0.01}
# How much of that share carries over to the words for other slots.
_ELSEWHERE = 0.4
# No one word shows more than this of the others.
_MOST_EVIDENCE = 5.0
# A broken requirement of these kinds more often shows a habit than a falsehood.
_OF_HABIT, _HABITUAL, _BY_COMPANY = (Kind.FIRST, Kind.LAST, Kind.STEP), 0.25, 0.6


class Role(IntEnum):
    WORD = auto()
    BEFORE = auto()  # the word, or none, just before the value
    AFTER = auto()
    NEXT = auto()  # the first word, which may agree with a number earlier in the sentence
    PHRASE = auto()
    MISSING = auto()  # a usual word that the phrase lacks
    LINK = auto()  # a word after one unit, where roles decide its sense: who "beat" whom


class Cue(NamedTuple):
    role: Role
    words: str
    after: str = ""


def applies(role: Role, variable: Variable, slot: str) -> bool:
    if variable.kind in BETWEEN_SLOTS:
        return role in (Role.WORD, Role.LINK)
    if role is Role.NEXT:
        return variable.kind is Kind.PLURAL and variable.slot != slot
    is_own = variable.slot == slot and variable.kind not in (Kind.TREND, Kind.STEP)
    if role in (Role.WORD, Role.LINK):
        return not is_own or variable.kind not in (
            Kind.INITIAL,
            Kind.FINAL,
            Kind.ORDINAL,
            Kind.TYPE,
        )
    if role is Role.PHRASE:
        return not is_own or variable.kind not in _TRAITS - {Kind.PLURAL}
    if variable.kind in ((Kind.INITIAL, Kind.TYPE) if role is Role.AFTER else (Kind.FINAL,)):
        return False
    return is_own and (variable.kind in _TRAITS or variable.kind in (Kind.VALUE, Kind.SIGN))


def matters_unseen(variable: Variable, slot: str, settings: Settings) -> bool:
    """Whether a variable that had one level in all the examples still puts another in doubt."""
    each = settings.slot(variable.slot)
    if variable.kind is Kind.VALUE:
        return bool(each.constant)
    if variable.kind is Kind.ORDER:
        return True
    return variable.slot == slot and variable.kind is Kind.PLURAL


def general_odds(variable: Variable, shares: Mapping[Variable, float]) -> float:
    """For a word in any slot's phrases. `shares` has the most that a variable matters to one."""
    return _OF_ANY_SLOT.get(
        variable.kind, 8 * _REMOTE if variable.kind is Kind.VALUE else _REMOTE
    ) + shares.get(variable, 0)


def of_rivals(variables: Iterable[Variable]) -> dict[Variable, float]:
    """For a word in the place of others that depend on these: "doubled" beside "rose"."""
    odds = {variable: _RIVAL for variable in variables if variable.kind in _OF_SENSE}
    for variable in [each for each in odds if each.kind is Kind.ORDER]:
        odds |= {variable._replace(kind=kind): _RIVAL_DEGREE for kind in (Kind.GAP, Kind.RATIO)}
    return odds


class Priors:
    """For one slot's phrases. `learn` finds the share of their words that each variable rules."""

    def __init__(
        self,
        slot: str,
        settings: Settings,
        soundness: Soundness,
        anywhere: dict[Variable, float],
        governing: frozenset[str],
        values: Mapping[str, Collection[str]],
    ) -> None:
        self._anywhere, self._governing, self._values = anywhere, governing, values
        self._names = {word for name in settings.slots for word in label_of(name).lower().split()}
        self._slot, self._settings, self._soundness = slot, settings, soundness
        # A number may count the things of another slot.
        is_count = soundness.is_english and settings.slot(slot).type == NUMBER
        labels = ((label_of(name).lower(), name) for name in settings.slots if name != slot)
        self._counted = {plural(label): name for label, name in labels} if is_count else {}
        self.shares: dict[tuple[Role, Variable], float] = {}
        self._alike: dict[tuple[Role, bool], dict[Variable, float]] = defaultdict(dict)

    def learn(
        self, role: Role, variables: Iterable[Variable], found: Collection[Sequence[Hypothesis]]
    ) -> None:
        """`found` has the hypotheses of each cue. Many weak signs add up."""
        factors: dict[Variable, list[float]] = defaultdict(list)
        for hypotheses in found:
            best: dict[Variable, float] = {}
            for each in hypotheses:
                variable = each.requirement.variable
                best[variable] = max(best.get(variable, -math.inf), each.net)
            for variable, evidence in best.items():
                factors[variable].append(math.exp(min(evidence, _MOST_EVIDENCE)))
        for variable in variables:
            own = factors[variable]
            if not own or max(own) < 2:
                continue
            free = len(found) - len(own)
            logs = {
                share: math.log(prior)
                + free * math.log(1 - share)
                + sum(math.log(1 - share + share * f) for f in own)
                for share, prior in _SHARES.items()
            }
            weights = {share: math.exp(log - max(logs.values())) for share, log in logs.items()}
            self.shares[role, variable] = sum(s * w for s, w in weights.items()) / sum(
                weights.values()
            )
            if role in (Role.WORD, Role.LINK) and variable.kind is not Kind.ACT:
                # A slot's own words depend on it in any case, which shows little of others.
                is_own = variable.slot == self._slot and variable.kind is Kind.VALUE
                share = self.shares[role, variable] * (_ELSEWHERE if is_own else 1)
                self._anywhere[variable] = max(self._anywhere.get(variable, 0), share)

    def odds(self, cue: Cue, variables: Iterable[Variable]) -> list[float]:
        is_light = cue.role in (Role.WORD, Role.LINK) and (
            not cue.words or self._soundness.is_function_word(cue.words)
        )
        # Most variables have the same odds for all of a role's words.
        alike = self._alike[cue.role, is_light]
        found, named = [], self._counted.get(cue.words) if cue.role is Role.WORD else None
        for variable in variables:
            odds = alike.get(variable) or self._odds(cue, is_light, variable)
            if variable.kind in _OF_ANY_WORD:
                alike[variable] = odds
            if variable.slot == named and variable.kind is Kind.GIVEN:
                odds = max(odds, _NAMES_A_SLOT)
            found.append(odds)
        return found

    def _odds(self, cue: Cue, is_light: bool, variable: Variable) -> float:
        is_size = variable.kind in NUMERIC and variable.kind is not Kind.LENGTH
        if is_size and (is_light or cue.words in self._names) and cue.role is not Role.PHRASE:
            return _REMOTE / 10  # Neither "as" nor a slot's own name says how much.
        if (
            variable.kind is Kind.FINAL
            and self._soundness.is_english
            and cue.words[:1] not in ("'", "’")
        ):
            return _NEVER  # Only an English possessive depends on how a name ends.
        share = self.shares.get((cue.role, variable), 0)
        if cue.role in (Role.WORD, Role.LINK) and (not is_light or variable.kind is Kind.VALUE):
            share = max(share, self._anywhere.get(variable, 0) * _ELSEWHERE)
        elif cue.role is Role.PHRASE and variable.kind is Kind.VALUE:
            # The longer a phrase, the more its words have had their say already.
            share = self._anywhere.get(variable, 0) * (
                1 if len(cue.words.split()) < 4 else _ELSEWHERE
            )
        return self._base(cue, is_light, variable) + share / (1 - share)

    def _says_own_no(self, negation: str) -> bool:
        by_value = self._soundness.rivals.worded[self._slot]
        counts = Counter({value: words[negation] for value, words in by_value.items()})
        return 2 * counts["no"] > counts.total()

    def _base(self, cue: Cue, is_light: bool, variable: Variable) -> float:
        slot, kind = self._settings.slot(variable.slot), variable.kind
        if cue.role is Role.NEXT:
            return _GOVERNED if variable.slot == cue.after else _REMOTE / 10
        is_way = kind is Kind.ORDER or kind is Kind.SIGN and not slot.minus
        is_own_way = is_way and self._slot in variable[1:] and self._soundness.is_english
        if is_own_way and is_directed(cue.words):
            return _DIRECTED
        if kind is Kind.ORDER and self._soundness.is_english and is_comparative(cue.words):
            return _DIRECTED  # "A quieter week", wherever it stands.
        if kind is Kind.VALUE and slot.constant:
            return _CONSTANT if cue.role is Role.WORD and not is_light else _REMOTE
        is_worded = (
            kind is Kind.VALUE and cue.role in (Role.WORD, Role.LINK) and slot.kind == PARAPHRASED
        )
        is_denial = is_worded and self._soundness.is_negation(cue.words)
        if is_denial and self._says_own_no(cue.words):
            return _DENIES_ITSELF if variable.slot == self._slot else _REMOTE
        if is_worded and variable.slot != self._slot:
            if is_denial and "no" in slot.never_copied:
                return _DENIES
            if any(_is_alike(cue.words, value) for value in self._values[variable.slot]):
                return _NAMES_A_VALUE
            is_governed = variable.slot in self._governing and cue.words not in self._names
            return _REMOTE if is_light else _AS_AN_ACT if is_governed else _COLOURS
        if (
            kind is Kind.PLURAL
            and cue.words in _NUMBERED
            and (slot.type != NUMBER or variable.slot != self._slot)
        ):
            return _REFERS
        if (
            kind is Kind.PLURAL
            and variable.slot != self._slot
            and self._soundness.is_english
            and slot.type != NUMBER
        ):
            return _REMOTE / 10
        if variable.slot != self._slot or kind not in (*_TRAITS, *_OF_OWN_SLOT):
            odds = _OF_ANY_SLOT.get(kind, _REMOTE)
            return odds / 4 if is_light or cue.role is Role.PHRASE else odds
        if cue.role is Role.AFTER and kind is Kind.PLURAL and slot.type == NUMBER:
            # A unit such as "km" or "%" has no plural.
            is_noun = len(cue.words) > 3 and not self._soundness.is_function_word(cue.words)
            return _AGREES if is_noun and self._soundness.inflects(cue.words) else _FITS
        if kind is Kind.PLURAL and slot.type != NUMBER and cue.role in (Role.BEFORE, Role.AFTER):
            is_verb = cue.words in (*PLURALS, *SINGULARS, "are the", "were the")
            return _AGREES if is_verb else _FITS
        if (
            kind is Kind.FINAL
            and cue.words.isalpha()
            and len(cue.words) > 3 - 3 * self._soundness.is_function_word(cue.words)
        ):
            return _REMOTE / 10
        if kind is Kind.VALUE and slot.kind != COPIED:
            return _WORDS_OF_A_VALUE / (
                4 if is_light or cue.role in (Role.PHRASE, Role.MISSING) else 1
            )
        if cue.role in (Role.BEFORE, Role.AFTER):
            return _LEADS if (cue.role, kind) == (Role.BEFORE, Kind.SHAPE) else _FITS
        return _OF_OWN_SLOT.get(kind, _REMOTE) / (4 if is_light else 1)


def _is_alike(word: str, value: str) -> bool:
    return len(word) >= _STEM and word[:_STEM] == value[:_STEM]


def as_risk(
    requirement: Requirement, cue: Cue, slot: str, share: float, is_light: bool = False
) -> Requirement:
    """From the chance that the words depend on a variable to the chance of a fault.

    `share` is that of the examples which meet the requirement. A light word states nothing.
    """
    (kind, name, _), risk = requirement.variable, requirement.risk
    needs_absence = requirement.levels == frozenset([""]) and not requirement.excludes
    of_whole = cue.role is Role.PHRASE and name != slot and kind is not Kind.VALUE
    if is_light and kind is Kind.GIVEN:
        risk *= _HABITUAL**2
    elif of_whole or (needs_absence and kind is not Kind.TREND) or kind in _OF_HABIT:
        risk *= _HABITUAL
    elif cue.role is Role.PHRASE and name != slot:
        risk *= risk
    elif kind in (Kind.GAP, Kind.RATIO):
        # A word for most margins ("beat") is still true of the few that have words of their own.
        risk *= min(1.0, 1.5 * (1 - share))
    elif (
        kind in _REMOTE_KINDS
        and name != slot
        and cue.words not in _NUMBERED
        and cue.role is not Role.NEXT
    ):
        # On held-out pairs, these hold about as often as the square of their chance.
        risk *= risk * (_BY_COMPANY if kind in (Kind.GIVEN, Kind.ALSO) else 1)
    words = f"no {cue.words}" if cue.role is Role.MISSING else cue.words.replace("{}", "…")
    variable, _, levels, low, high, _, excludes = requirement
    risk = round(risk, 2) if risk >= 0.04 else 0
    return Requirement(variable, risk, levels, low, high, words, excludes)
