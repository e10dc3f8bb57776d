"""A trained network as a realiser: plan, search, relexicalise; and its files."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import safetensors.torch
from safetensors import SafetensorError

from mountain.baselines import people
from mountain.baselines.beam_search import Hypothesis, beam_search
from mountain.baselines.network import Network
from mountain.baselines.planner import Planner
from mountain.baselines.relexicalisation import relexicalise, unsaid
from mountain.baselines.sources import PlannedSources, Source, WholeSources
from mountain.baselines.vocabulary import Vocabularies, Vocabulary
from mountain.baselines.words import readable
from mountain.errors import ModelError
from mountain.meaning import Meaning
from mountain.options import Options
from mountain.result import Result
from mountain.text.words import bare

_BEAM_WIDTH = 3
_DESCRIPTION_FILE, _WEIGHTS_FILE = "network.json", "network.safetensors"


class NeuralRealiser:
    def __init__(
        self,
        network: Network,
        vocabularies: Vocabularies,
        sources: PlannedSources | WholeSources,
        longest: int,
        language: str,
        report: tuple[str, ...] = (),
    ) -> None:
        self.report = report
        self.sources = sources
        self._network = network.eval()
        self._vocabularies = vocabularies
        self._longest = longest
        self._language = language
        # A delexicalised source repeats far more often than an input does.
        self._hypotheses = lru_cache(maxsize=10_000)(self._search)

    @property
    def weights(self) -> Mapping[str, float]:
        return {}

    def with_weights(self, weights: Mapping[str, float]) -> NeuralRealiser:
        return self

    def realise(self, meaning: Meaning, count: int) -> list[Result]:
        """The text of rank n takes each sentence's hypothesis of rank n, or else its last."""
        sources = self.sources.sources(meaning)
        if not sources:
            warning = "the training texts spell out none of this record's slots"
            return [Result("", warnings=(warning,), fallback=True)]
        beams = [self._hypotheses(source) for source in sources]
        unseen = self._unseen(sources)
        results: dict[str, Result] = {}
        for rank in range(min(count, _BEAM_WIDTH)):
            result = self._result(meaning, [beam[: rank + 1][-1] for beam in beams], unseen)
            results.setdefault(result.text, result)
        return list(results.values())

    def _search(self, source: Source) -> list[Hypothesis]:
        encoded = self._vocabularies.encode_source(source)
        return beam_search(
            self._network, encoded, _BEAM_WIDTH, self._longest + 1, self._barred(source)
        )

    def _barred(self, source: Source) -> tuple[int, ...]:
        """The placeholders that a whole input has no value for. The paper removes them later."""
        if isinstance(self.sources, PlannedSources):
            return ()
        present = {token for token, _ in source}
        target = self._vocabularies.target
        return target.encode(word for word in target.placeholders if bare(word) not in present)

    def _unseen(self, sources: Sequence[Source]) -> tuple[str, ...]:
        tokens = (token for source in sources for position in source for token in position)
        unseen = dict.fromkeys(
            readable(token) for token in tokens if token and token not in self._vocabularies.source
        )
        return (f"the network never saw {', '.join(unseen)}",) if unseen else ()

    def _result(
        self, meaning: Meaning, chosen: Sequence[Hypothesis], unseen: tuple[str, ...]
    ) -> Result:
        sentences = [
            people.with_pronouns(self._vocabularies.target.decode(hypothesis.words), meaning)
            for hypothesis in chosen
        ]
        entries = self.sources.copied(meaning)
        text, mentions = relexicalise(sentences, entries, self._language)
        score = sum(hypothesis.score for hypothesis in chosen)
        warnings = unseen + unsaid(entries, mentions)
        return Result(text, score, {"network": score}, mentions, warnings, fallback=bool(unseen))

    def save(self, folder: Path) -> None:
        description: dict[str, Any] = {
            "longest": self._longest,
            "uncopied_slots": sorted(self.sources.uncopied),
            "source_vocabulary": self._vocabularies.source.tokens,
            "target_vocabulary": self._vocabularies.target.tokens,
        }
        if isinstance(self.sources, PlannedSources):
            description["planner"] = list(self.sources.planner.following.items())
        else:
            description["shown_values"] = sorted(self.sources.shown)
        text = json.dumps(description, ensure_ascii=False)
        (folder / _DESCRIPTION_FILE).write_text(f"{text}\n", encoding="utf-8")
        (folder / _WEIGHTS_FILE).write_bytes(safetensors.torch.save(self._network.state_dict()))

    @classmethod
    def load(cls, folder: Path, options: Options) -> NeuralRealiser:
        try:
            description = json.loads((folder / _DESCRIPTION_FILE).read_text(encoding="utf-8"))
            tensors = safetensors.torch.load((folder / _WEIGHTS_FILE).read_bytes())
            source = Vocabulary(description["source_vocabulary"])
            target = Vocabulary(description["target_vocabulary"])
            network = Network(len(source), len(target), len(tensors["attention.weight"]))
            network.load_state_dict(tensors)
            sources, longest = _stored_sources(description, options), int(description["longest"])
        except (OSError, ValueError, KeyError, TypeError, RuntimeError, SafetensorError) as error:
            cause = str(error).partition("\n")[0]
            raise ModelError(f"{folder}: the network's files are damaged ({cause})") from error
        return cls(network, Vocabularies(source, target), sources, longest, options.language)


def _stored_sources(
    description: Mapping[str, Any], options: Options
) -> PlannedSources | WholeSources:
    uncopied = frozenset(description["uncopied_slots"])
    if "planner" not in description:
        return WholeSources(uncopied, frozenset(description["shown_values"]))
    following = {tuple(context): dict(tokens) for context, tokens in description["planner"]}
    return PlannedSources.under(options, uncopied, Planner(following, people.NAME_TOKEN))
