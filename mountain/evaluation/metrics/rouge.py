"""ROUGE-N, ROUGE-L and ROUGE-W (Lin 2004)."""

from __future__ import annotations

from collections.abc import Sequence

from rouge_metric import PyRouge

from mountain.errors import MountainError
from mountain.evaluation.metrics.metric import Metric, library
from mountain.evaluation.metrics.tokens import tokeniser_name, words

WEIGHT = 1.2
# The common subsequence takes a table of the text's words by the reference's.
MAX_CELLS = 10_000_000


class Rouge(Metric):
    """The mean over the texts of F1 against the best reference. `variant` is an order, l or w."""

    def __init__(self, variant: str, language: str) -> None:
        self.label = f"ROUGE-{variant.upper()}"
        self._tokeniser = tokeniser_name(language)
        self._scorer = PyRouge(
            rouge_n=[int(variant)] if variant.isdigit() else [],
            rouge_l=variant == "l",
            rouge_w=variant == "w",
            rouge_w_weight=WEIGHT,
            mode="individual",
        )

    @property
    def signature(self) -> str:
        weight = f"|weight:{WEIGHT}" if self._scorer.rouge_w else ""
        return f"case:lc|tok:{self._tokeniser}|punct:no|stem:no{weight}|{library('rouge-metric')}"

    def statistics(self, hypothesis: str, references: Sequence[str]) -> Sequence[float]:
        said = words(hypothesis, self._tokeniser)
        wanted = [words(reference, self._tokeniser) for reference in references]
        longest = max(map(len, wanted))
        if not self._scorer.rouge_n and len(said) * longest > MAX_CELLS:
            raise MountainError(
                f"a text of {len(said):,} words with a reference of {longest:,} is too long for "
                f"{self.label}; choose other metrics"
            )
        # Each reference is scored alone: the library would choose among them by recall, not F1.
        found = self._scorer.evaluate_tokenized(
            [[said]] * len(wanted), [[[reference]] for reference in wanted]
        )
        return (max(score["f"] for variants in found for score in variants.values()), 1)
