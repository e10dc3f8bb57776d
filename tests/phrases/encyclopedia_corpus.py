"""The inputs of graphs and of biographies."""

import json

import mountain


def graph(name, **properties):
    return {"triples": [[name, slot, value] for slot, value in properties.items()]}


def triples(*lines):
    return {"triples": [line.split("|") for line in lines]}


def record(name, **properties):
    slots = {slot.replace("_", " "): [{"mainsnak": value}] for slot, value in properties.items()}
    return {"Name_ID": name, **slots}


def train_on_records(pairs, folder):
    lines = (
        json.dumps({**entry, "TEXT": [[*each.split(), "."] for each in text.split(". ")]})
        for entry, text in pairs
    )
    (folder / "records.jsonl").write_text("\n".join(lines))
    return mountain.train(folder / "records.jsonl")
