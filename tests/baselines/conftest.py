import json

import pytest

from mountain import load_corpus


@pytest.fixture(scope="session")
def people_corpus(tmp_path_factory):
    """Made-up records in the form of Wikipedia Person."""
    lines = []
    for number in range(12):
        name, job, town = f"Person {number}x", f"Job{number}", f"Town{number}"
        slots = {"sex or gender": "male", "occupation": job, "place of birth": town}
        record = {slot: [{"mainsnak": value}] for slot, value in slots.items()}
        text = [[name, "is", "a", job, "."], ["he", "was", "born", "in", town, "."], ["he", "ran"]]
        lines.append(json.dumps({"Name_ID": name, **record, "TEXT": text}))
    path = tmp_path_factory.mktemp("people") / "people.jsonl"
    path.write_text("\n".join(lines))
    return load_corpus(path)
