"""`mountain demo`."""

import click


@click.command()
def demo() -> None:
    """Train on a built-in corpus, and show texts for new inputs."""
    from mountain.corpora.demo import UNSEEN_INPUTS
    from mountain.training import train

    generator = train("demo")
    pairs = len(generator.corpus().train)
    print(f"Trained on {pairs} model-written pairs about train travel. These inputs are new to it:")
    for source in UNSEEN_INPUTS:
        print(f"\n{source}\n    {generator.generate(source).text}")
    print(
        "\nTo try inputs of your own:\n"
        "    mountain train --corpus demo\n"
        "    echo 'inform(destination=Oslo;departure=07:30)' | mountain translate"
    )
