"""The systems under comparison: how each is trained, started and spoken to."""

from __future__ import annotations

import json
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import neural_models

from benchmark.moses import filter_tables, train_moses
from benchmark.parallel_text import running_text, source_line, write_parallel
from benchmark.processes import MOUNTAIN, Command, Cost, cost_of
from mountain import Corpus, Pair

_THOT_PEER = Path(__file__).with_name("thot_peer.py")
_SAMPLE = "sample"


@dataclass(frozen=True)
class Trained:
    """`earlier` is true when the model, and so its cost, comes from an earlier run."""

    folder: Path
    cost: Cost
    earlier: bool = False


@dataclass(frozen=True)
class System:
    name: str
    train: Callable[[Corpus], Trained]
    decoder: Callable[[Path], Command]
    line_for: Callable[[Corpus, Pair], str] = lambda _, pair: pair.source
    text_of: Callable[[str], str] = str
    absent: bool = False


class Store:
    """Trains each model once a run. Those that take minutes are kept in `kept` for later runs."""

    def __init__(self, scratch: Path, kept: Path | None) -> None:
        self.scratch = scratch
        self.kept = (kept or scratch).resolve()
        self._trained: dict[str, Trained] = {}

    def train(
        self, kind: str, method: Callable[[Corpus, Path], Cost], corpus: Corpus, slow: bool
    ) -> Trained:
        name = f"{kind}-{corpus.origin}-{corpus.fold or 0}-{len(corpus.train)}"
        if name not in self._trained:
            folder = (self.kept if slow else self.scratch) / name
            record = folder.with_name(f"{name}.json")
            earlier = record.exists()
            if not earlier:
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir(parents=True)
                record.write_text(json.dumps(asdict(method(corpus, folder))))
            self._trained[name] = Trained(folder, Cost(**json.loads(record.read_text())), earlier)
        return self._trained[name]


def _is_large(corpus: Corpus) -> bool:
    return len(corpus.train) > 10_000


def mountain_system(store: Store, preset: str, *flags: str) -> System:
    def train(corpus: Corpus) -> Trained:
        method = partial(_train_mountain, ["--preset", preset, *flags])
        slow = preset == "paper" and _is_large(corpus)
        return store.train("".join((preset, *flags)), method, corpus, slow)

    name = "Mountain" if preset == "default" else f"Mountain, `--preset {preset}`"
    return System(name, train, _translate_command)


def _translate_command(folder: Path) -> Command:
    return [*MOUNTAIN, "translate", "--model", folder]


def _train_mountain(flags: Sequence[str], corpus: Corpus, folder: Path) -> Cost:
    command = [*MOUNTAIN, "train", "--model", folder, *flags, "--corpus"]
    if corpus.origin != _SAMPLE:
        fold = ["--fold", str(corpus.fold)] if corpus.fold else []
        return cost_of([*command, corpus.origin, *fold])
    with tempfile.NamedTemporaryFile("w", suffix=".jsonl", encoding="utf-8") as file:
        for pair in corpus.train:
            print(json.dumps({"mr": pair.source, "ref": pair.text}), file=file)
        file.flush()
        return cost_of([*command, file.name])


def sample_of(corpus: Corpus, step: int) -> Corpus:
    """The corpus with every `step`th training pair."""
    return replace(corpus, train=corpus.train[::step], origin=_SAMPLE)


def moses_system(store: Store, moses: Path | None, *flags: str) -> System:
    def pipeline(corpus: Corpus, folder: Path) -> Cost:
        cost = train_moses(moses, corpus, folder)
        if _is_large(corpus):
            filter_tables(corpus, folder)
        return cost

    return System(
        f"Moses, `{' '.join(flags)}`" if flags else "Moses, defaults",
        # A filtered model serves only the test pairs that it was filtered for.
        lambda corpus: store.train(f"moses{len(corpus.test)}", pipeline, corpus, _is_large(corpus)),
        lambda folder: [moses / "bin/moses", "-f", folder / "model/moses.ini", "-v", "0", *flags],
        source_line,
        running_text,
        absent=not (moses and (moses / "bin/moses").is_file()),
    )


def thot_system(store: Store, python: str) -> System:
    def pipeline(corpus: Corpus, folder: Path) -> Cost:
        write_parallel(corpus, folder)
        return cost_of([python, _THOT_PEER, "train", folder])

    def train(corpus: Corpus) -> Trained:
        # It learns under a hundred pairs a second.
        part = sample_of(corpus, 10) if _is_large(corpus) else corpus
        return store.train("thot", pipeline, part, slow=True)

    probe = [python, "-c", "import machine.translation.thot"]
    return System(
        "Thot",
        train,
        lambda folder: [python, _THOT_PEER, "translate", folder],
        source_line,
        running_text,
        absent=not shutil.which(python)
        or bool(subprocess.run(probe, capture_output=True).returncode),
    )


def neural_system(store: Store) -> System:
    def train(corpus: Corpus) -> Trained:
        run = neural_models.METEO[corpus.fold - 1] if corpus.fold else neural_models.E2E
        earlier = (store.kept / run.name).exists()
        seconds = neural_models.trained(run, store.kept).seconds
        return Trained(store.kept / run.name, Cost(seconds, None), earlier)

    name = "Mountain, `--realiser neural`"
    return System(name, train, _translate_command, absent=not find_spec("torch"))


@dataclass(frozen=True)
class Lineup:
    store: Store
    default: System
    paper: System
    moses: System
    fastest_moses: System
    thot: System
    neural: System

    @classmethod
    def of(cls, store: Store, moses: Path | None, thot_python: str) -> Lineup:
        return cls(
            store,
            mountain_system(store, "default"),
            mountain_system(store, "paper"),
            moses_system(store, moses),
            moses_system(store, moses, "-dl", "0", "-s", "5"),
            thot_system(store, thot_python),
            neural_system(store),
        )
