"""Compares a wind forecast with its tuples."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import takewhile

from .clauses import NEGATION
from .fault import Fault

KINDS = (VALUE, VERB, TIME, WEATHER, UNKNOWN, ORDER, UNASSERTED) = (
    "wrong or missing value",
    "wrong verb",
    "time word that does not fit",
    "invented weather",
    "unknown word",
    "wrong order or link",
    "denied or asked",
)

COMPASS = "n nne ne ene e ese se sse s ssw sw wsw w wnw nw nnw".split()  # noqa: SIM905
TURNS = {"veering": 1, "backing": -1}
TRENDS = {
    **dict.fromkeys(["increasing", "rising", "freshening"], 1),
    **dict.fromkeys(["easing", "decreasing", "falling"], -1),
}
# The hours that a word may stand for. Midnight, written 0000, ends the forecast.
HOURS = {
    "morning": {6, 9, 12},
    "midday": {9, 12, 15},
    "afternoon": {12, 15, 18},
    "evening": {18, 21, 0},
    "midnight": {21, 0},
    "end": {18, 21, 0},
    **{f"{hour:02}00": {hour} for hour in range(0, 24, 3)},
}
# The tuples speak of wind alone.
OTHER_WEATHER = re.compile("shower|thunder|front|squall|rain|snow|sleet|hail|fog|mist|storm|risk")
# A word that is none of the above, nor one of these, is reported: it may be a misspelt verb.
CONNECTIVES = frozenset(
    """a again ahead and any around at becoming before by day during early finally first for from
    gradually in late later mid occasionally of onwards or period setting slowly soon steadily the
    then this time times to very with""".split()  # noqa: SIM905
)

_POINT = "(?:" + "|".join(sorted(COMPASS, key=len, reverse=True)) + ")"
_TOKEN = re.compile(
    rf"""(?P<direction>(?:cyclonic\s+)?variable|{_POINT}(?:\s*-\s*{_POINT})?)(?:\s*'\s*ly)?\b
       | (?P<hedge>mainly)\b
       | gusts?\s+(?:to\s+)?(?P<gust>\d+(?:\s*-\s*\d+)?)
       | (?P<speed>less\s+than\s+\d+|\d+\s+or\s+less|\d{{1,3}}\b(?:\s*-\s*\d+)?)
       | (?P<word>\w+)""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Token:
    """A word, or a value in one standard spelling. `step` is the tuple that it states."""

    kind: str
    text: str
    step: int | None = None


@dataclass(frozen=True)
class Step:
    """One tuple. A variable wind has no bearing, and the time -1 no hour."""

    values: tuple[Token, ...]
    bearing: float | None
    speed: float
    hour: int | None

    def states(self, kind: str) -> bool:
        return any(value.kind == kind for value in self.values)


def check(source: str, text: str) -> list[Fault]:
    """The false statements of `text`. `source` is the raw tuples, `[[1,_SW,10,15,-,-,0600]]`."""
    tuples = re.findall(r"\[([^][]+)\]", source)
    steps = [_read_step(index, fields) for index, fields in enumerate(tuples)]
    tokens, faults = _align(list(_tokens(text)), steps)
    for position, token in enumerate(tokens):
        if token.kind != "word":
            continue
        before, after = tokens[:position], tokens[position + 1 :]
        if token.text in CONNECTIVES:
            if not _link_fits(token.text, before, after):
                faults.append(Fault(ORDER, token.text))
        elif re.fullmatch(NEGATION, token.text):
            faults.append(Fault(UNASSERTED, token.text))
        elif token.text in TURNS or token.text in TRENDS:
            if not _verb_fits(token.text, after, steps):
                faults.append(Fault(VERB, token.text))
        elif token.text in HOURS:
            if not _time_fits(token.text, before, after, steps):
                faults.append(Fault(TIME, token.text))
        else:
            faults.append(
                Fault(WEATHER if OTHER_WEATHER.match(token.text) else UNKNOWN, token.text)
            )
    return faults + ([Fault(UNASSERTED, "?")] if "?" in text else [])


def _tokens(text: str) -> Iterator[Token]:
    for match in _TOKEN.finditer(text.lower()):
        kind = str(match.lastgroup)
        unpadded = re.sub(r"\b0(?=\d\b)", "", match[kind])
        yield Token(kind, re.sub(r"\s*-\s*", "-", " ".join(unpadded.split())))


def _read_step(index: int, fields: str) -> Step:
    _, direction, low, high, gust_low, gust_high, time = (f.strip() for f in fields.split(","))
    parts = direction.lower().lstrip("_").split("-")
    points = [part for part in parts if part in COMPASS]
    speeds = [speed for speed in (low, high) if speed != "-"]
    gusts = [gust for gust in (gust_low, gust_high) if gust != "-"]
    said = ["-".join(points)]
    if parts[0] in ("m", "mvar"):
        said.insert(0, "mainly")
    if parts[0].endswith("var"):
        said.insert(0, "cyclonic variable" if parts[0] == "cvar" else "variable")
    if speeds:
        said.append(
            f"less than {high}"
            if low == "-"
            else f"{low} or less"
            if high == "-"
            else f"{low}-{high}"
        )
    if gusts:
        said.append("gusts " + "-".join(gusts))
    return Step(
        values=tuple(Token(value.kind, value.text, index) for value in _tokens(", ".join(said))),
        bearing=_bearing(points),
        # A lone figure is an upper limit: the range runs from calm.
        speed=sum(map(int, speeds)) / 2,
        hour=None if time in ("-1", "-") else int(time) // 100,
    )


def _bearing(points: list[str]) -> float | None:
    """The middle of a range of compass points, in degrees."""
    if not points:
        return None
    first, last = (22.5 * COMPASS.index(point) for point in (points[0], points[-1]))
    return first + math.remainder(last - first, 360) / 2


def _align(tokens: list[Token], steps: list[Step]) -> tuple[list[Token], list[Fault]]:
    """Ties the text's values to the tuples', in order. What is left on either side is a fault."""
    wanted = [value for step in steps for value in step.values]
    places = [place for place, token in enumerate(tokens) if token.kind != "word"]
    said = [tokens[place] for place in places]
    keys = [[(value.kind, value.text) for value in side] for side in (wanted, said)]
    tied, faults = list(tokens), []
    for change, i, i_end, j, j_end in SequenceMatcher(None, *keys, autojunk=False).get_opcodes():
        for value, place in zip(wanted[i:i_end], places[j:j_end], strict=False):
            tied[place] = Token(tokens[place].kind, tokens[place].text, value.step)
        if change != "equal":
            found, expected = (
                ", ".join(f"{value.kind} {value.text}" for value in side) or "nothing"
                for side in (said[j:j_end], wanted[i:i_end])
            )
            faults.append(Fault(VALUE, f"{found} for {expected}"))
    return tied, faults


def _link_fits(word: str, before: list[Token], after: list[Token]) -> bool:
    """The tuples follow one another: none is an alternative to the last, nor comes before it."""
    last, following = (
        next((token.step for token in side if token.step is not None), None)
        for side in (reversed(before), after)
    )
    if word in ("then", "later", "finally", "becoming"):
        return last is not None
    if word == "first":
        return not last
    # "Easing 10 from 20" tells the change backwards, where "from midday" dates it.
    if word in ("or", "from") and after and after[0].kind != "word":
        return last in (None, following)
    return True


def _verb_fits(verb: str, after: list[Token], steps: list[Step]) -> bool:
    """A verb speaks of the next run of values: "easing sw 10-14" is about 10-14."""
    kind = "direction" if verb in TURNS else "speed"
    start = next((i for i, token in enumerate(after) if token.kind != "word"), len(after))
    run = list(takewhile(lambda token: token.kind != "word", after[start:]))
    index = next((token.step for token in run if token.kind == kind), None)
    if index is None:
        # Forecasters write "falling variable" of a wind that loses its direction, with no speed.
        step = next((steps[token.step] for token in run if token.step is not None), None)
        is_variable = step and step.states("direction") and step.bearing is None
        return bool(verb == "falling" and step and is_variable and not step.states("speed"))
    earlier = [step for step in steps[:index] if step.states(kind)]
    if not earlier:
        return False
    old, new = earlier[-1], steps[index]
    if verb in TRENDS:
        return (new.speed - old.speed) * TRENDS[verb] > 0
    if old.bearing is None or new.bearing is None:
        return False
    turn = math.remainder(new.bearing - old.bearing, 360)
    return abs(turn) == 180 or turn * TURNS[verb] > 0


def _time_fits(word: str, before: list[Token], after: list[Token], steps: list[Step]) -> bool:
    """A time word speaks of the last value, or of the next if a new clause has opened."""
    words = [token.text for token in takewhile(lambda t: t.kind == "word", reversed(before))]
    is_second_time = words[:1] == ["this"] and not HOURS.keys().isdisjoint(words)
    opened = is_second_time or not {*TURNS, *TRENDS, "becoming", "then"}.isdisjoint(words)
    neighbours = after if opened else reversed(before)
    index = next((token.step for token in neighbours if token.step is not None), None)
    if index is None:
        return False
    hour = steps[index].hour
    # "backing se and rising 14-18 this evening" is two tuples, and only the first has the time.
    if hour is None and index > 1 and len(steps[index - 1].values) == 1:
        hour = steps[index - 1].hour
    return hour in HOURS[word]
