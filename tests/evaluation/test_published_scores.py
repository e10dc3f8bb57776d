import pytest

from mountain.evaluation.metrics import metric_named
from mountain.evaluation.systems import gather


def test_tgen_gets_the_scores_of_the_e2e_challenge(data_folder):
    released = data_folder.parent / "e2e-outputs" / "tgen.tsv"
    if not released.is_file():
        pytest.skip("needs tgen.tsv of tuetschek/e2e-eval, in e2e-outputs beside the data folder")
    outputs = gather({"tgen": released}, data_folder / "e2e" / "testset_w_refs.csv")
    references = [case.references for case in outputs.cases]
    bleu, nist = (
        metric_named(name, references).corpus_score(outputs.texts["tgen"], references)
        for name in ("bleu", "nist")
    )
    assert (round(bleu, 2), round(nist, 4)) == (65.93, 8.6094)
