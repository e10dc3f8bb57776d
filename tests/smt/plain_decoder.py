"""The decoder's oracles: a rescorer, exhaustive search, and the textbook's stack decoder.

A derivation here is a tuple of (start, end, phrase pair); they share no code with the product's.
"""

import math

from mountain.smt.phrase_table import PhrasePair

TRANSLATION = ["inverse_phrase", "inverse_lexical", "direct_phrase", "direct_lexical"]
ORIENTATIONS = ["monotone", "swap", "discontinuous"]


def rescore(model, derivation, complete=True):
    """The value of each feature."""
    values = dict.fromkeys(model.weights, 0.0)
    previous_start, previous_end, previous = None, 0, None
    for start, end, pair in derivation:
        for name, probability in zip(TRANSLATION, pair.translation, strict=True):
            values[name] += math.log(probability)
        turn = 0 if start == previous_end else 1 if end == previous_start else 2
        values[f"previous_{ORIENTATIONS[turn]}"] += math.log(pair.reordering[turn])
        if previous:
            values[f"next_{ORIENTATIONS[turn]}"] += math.log(previous.reordering[3 + turn])
        values["distortion"] -= abs(start - previous_end)
        values["unknown_word"] -= 100 * (pair.source not in model.table)
        previous_start, previous_end, previous = start, end, pair
    words = words_of(derivation)
    fluency, state = model.language_model.score(model.language_model.begin(), words)
    values["language_model"] = fluency + complete * model.language_model.end(state)
    values["word_penalty"] = -len(words)
    values["phrase_penalty"] = len(derivation)
    return values


def score(model, derivation, complete=True):
    values = rescore(model, derivation, complete)
    return sum(model.weights[name] * value for name, value in values.items())


def words_of(derivation):
    return tuple(word for _, _, pair in derivation for word in pair.target.split())


def uncovered(source, derivation):
    return [p for p in range(len(source)) if not any(s <= p < e for s, e, _ in derivation)]


def extensions(model, source, derivation, limit):
    free = uncovered(source, derivation)
    position = derivation[-1][1] if derivation else 0
    for start in free:
        for end in range(start + 1, len(source) + 1):
            if end - 1 not in free:
                break
            jump_back = 0 if start == free[0] else end - free[0]
            if limit >= 0 and max(abs(start - position), jump_back) > limit:
                continue
            phrase = " ".join(source[start:end])
            if phrase in model.table:
                for pair in model.table.translations(phrase):
                    yield (*derivation, (start, end, pair))
            elif end == start + 1:
                yield (*derivation, (start, end, PhrasePair(phrase, phrase, (1,) * 4, (1,) * 6)))


def all_derivations(model, source, limit, derivation=()):
    if not uncovered(source, derivation):
        yield derivation
    for longer in extensions(model, source, derivation, limit):
        yield from all_derivations(model, source, limit, longer)


def stack_decode(model, source, limit):
    """The best score, by stacks with recombination and no pruning."""
    stacks = [{} for _ in range(len(source) + 1)]
    stacks[0][None] = (0.0, ())
    for stack in stacks[:-1]:
        for _, derivation in stack.values():
            for longer in extensions(model, source, derivation, limit):
                free = tuple(uncovered(source, longer))
                context = words_of(longer)[1 - model.language_model.order :]
                key, total = (free, longer[-1], context), score(model, longer, complete=not free)
                target = stacks[len(source) - len(free)]
                if key not in target or total > target[key][0]:
                    target[key] = total, longer
    return max(total for total, _ in stacks[-1].values())
