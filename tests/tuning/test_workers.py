import os
import socket
from functools import partial

import pytest

import mountain
from mountain.tuning import tuner, workers

distributed = pytest.importorskip("distributed", reason="needs the extra `cluster`")


@pytest.fixture(scope="module")
def cluster():
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        yield cluster


@pytest.fixture(params=["two jobs", "a cluster"])
def elsewhere(request):
    if request.param == "two jobs":
        return {"jobs": 2}
    return {"scheduler": request.getfixturevalue("cluster").scheduler_address}


@pytest.fixture(scope="module")
def tuned_in_one_job(curt_model):
    return mountain.tune(curt_model)


@pytest.fixture(scope="module")
def search(reports):
    """From a poor start, so that the leader changes while spare workers are running ahead."""
    start = {"order": "input"}
    return partial(mountain.search, reports(18), internal_language=start, lm_order=3, tune=False)


@pytest.fixture(scope="module")
def searched_in_one_job(search):
    return search()


def test_tuning_gives_the_same_result_anywhere(curt_model, tuned_in_one_job, elsewhere):
    tuning = mountain.tune(curt_model, **elsewhere)
    assert (tuning.weights, tuning.gain) == (tuned_in_one_job.weights, tuned_in_one_job.gain)


def test_a_search_gives_the_same_result_anywhere(search, searched_in_one_job, elsewhere):
    assert search(**elsewhere).ranking == searched_in_one_job.ranking
    assert searched_in_one_job.ranking[0].parent is not None


def test_cross_validation_gives_the_same_result_anywhere(reports, elsewhere):
    run = partial(mountain.crossval, reports(20), metrics=["bleu"])
    assert run(**elsewhere) == run()


def test_a_worker_s_error_reaches_the_user_as_it_is(elsewhere):
    with (
        workers.start_workers(**elsewhere) as pool,
        pytest.raises(mountain.MountainError, match="has no pairs"),
    ):
        pool.run([partial(mountain.train, [])], "")


def test_a_killed_worker_costs_only_time(
    curt_model, tuned_in_one_job, elsewhere, tmp_path, monkeypatch
):
    fuse, train, test_process = tmp_path / "fuse", tuner.train_packed, os.getpid()
    fuse.touch()

    def train_or_die(corpus, options):
        assert os.getpid() != test_process
        try:
            fuse.unlink()
        except FileNotFoundError:
            return train(corpus, options)
        os._exit(9)

    monkeypatch.setattr(tuner, "train_packed", train_or_die)
    tuning = mountain.tune(curt_model, **elsewhere)
    assert not fuse.exists()
    assert (tuning.weights, tuning.gain) == (tuned_in_one_job.weights, tuned_in_one_job.gain)


def test_a_task_that_kills_every_worker_ends_in_a_message(monkeypatch):
    monkeypatch.setattr(workers, "MOST_ATTEMPTS", 2)
    with workers.start_workers(2) as pool, pytest.raises(mountain.MountainError, match="dying"):
        pool.run([partial(os._exit, 9)], "")


def test_a_scheduler_that_does_not_answer_is_named(curt_model, monkeypatch):
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(mountain.MountainError, match=f"cannot reach .* at {address}"):
            mountain.tune(curt_model, scheduler=address)


@pytest.mark.parametrize("address", ["", "8786", "127.0.0.1:port", "http://127.0.0.1:8786"])
def test_a_malformed_address_is_refused(curt_model, address):
    with pytest.raises(mountain.MountainError, match="--scheduler must be an address"):
        mountain.tune(curt_model, scheduler=address)


def test_an_encrypted_address_needs_a_certificate(curt_model):
    with pytest.raises(mountain.MountainError, match="needs a certificate"):
        mountain.tune(curt_model, scheduler="tls://127.0.0.1:8786")


def test_a_cluster_without_workers_is_not_waited_for_for_ever(curt_model, monkeypatch):
    monkeypatch.setattr(workers, "FIRST_WORKER_SECONDS", 0.2)
    with (
        distributed.LocalCluster(
            n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0"
        ) as empty,
        pytest.raises(mountain.MountainError, match="has no workers"),
    ):
        mountain.tune(curt_model, scheduler=empty.scheduler_address)
