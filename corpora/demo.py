"""The embedded corpus: what a train travel assistant says. Its texts are model-written."""

from pathlib import Path

PATH = Path(__file__).with_name("demo.tsv")

# None of these is in the corpus, nor are their places, times and prices.
UNSEEN_INPUTS = (
    "confirm(origin=Inverness;destination=Aberdeen;day=Sunday)",
    "inform(destination=Penzance;departure=06:48;arrival=12:05;direct=yes)",
    "inform(operator=Highland Flyer;price=£27.80;bikes=no)",
    "inform(origin=King's Lynn;destination=Ely;departure=21:14;platform=12;bikes=yes)",
    "inform_count(count=14;destination=Žilina;day=dont_care)",
    "no_match(origin=Truro;destination=Wick;direct=yes)",
    "compare(departure=05:52;price=£14.10;departure=19:27;price=£61)",
)
