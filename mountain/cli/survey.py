"""`mountain survey create`, `serve` and `report`."""

from contextlib import closing
from pathlib import Path

import click

from mountain.cli.serve import host_option, port_option
from mountain.cli.shared import DEFAULT_MODEL, PATH, Commands, WholeNumber, fold_option
from mountain.extras import require

DEFAULT_SURVEY = Path("survey.sqlite")

survey_argument = click.argument(
    "path", type=PATH, default=DEFAULT_SURVEY, metavar="SURVEY", help="The survey's file."
)

survey = Commands("survey", help="Have people rate the texts of several systems.")


@survey.command()
@survey_argument
@click.option("--model", multiple=True, metavar="[NAME=]DIR", help="A model to rate; repeatable.")
@click.option(
    "--hypotheses",
    multiple=True,
    metavar="[NAME=]FILE",
    help="Any system's texts to rate; repeatable.",
)
@click.option("--human", is_flag=True, help="Add a reference of each input, as one more system.")
@click.option("--test", metavar="NAME|PATH", help="The inputs; by default, the models' test pairs.")
@fold_option
@click.option("--language", metavar="CODE", help="The texts' language, for the metrics.")
@click.option(
    "--design",
    type=click.Choice(["langner", "dunn", "adequacy"], case_sensitive=False),
    default="langner",
    help="Single texts, pairs, or texts beside the input.",
)
@click.option(
    "--inputs",
    type=WholeNumber(1),
    metavar="N",
    help="Inputs to draw.  [default: as --questions]",
)
@click.option(
    "--questions",
    type=WholeNumber(1),
    metavar="N",
    help="The most for one rater.  [default: about 12]",
)
@click.option("--title", default="Rate some texts", metavar="TEXT", help="Raters see it.")
@click.option(
    "--introduction", default="", metavar="TEXT", help="Raters read it before they start."
)
@click.option(
    "--seed", type=WholeNumber(0, 999_999_999), default=0, metavar="N", help="For the draws."
)
@click.option("--as-written", is_flag=True, help="Do not even out the texts' case and spacing.")
def create(
    path: Path,
    model: tuple[str, ...],
    hypotheses: tuple[str, ...],
    human: bool,
    test: str | None,
    fold: int | None,
    language: str | None,
    design: str,
    inputs: int | None,
    questions: int | None,
    title: str,
    introduction: str,
    seed: int,
    as_written: bool,
) -> None:
    """Draw inputs and texts into a new survey file."""
    from mountain.evaluation.systems import gather, models_and_files
    from mountain.survey.database import create_database
    from mountain.survey.designs import DESIGNS
    from mountain.survey.material import prepare_study
    from mountain.survey.tables import needs

    folders = model or ([] if hypotheses else [str(DEFAULT_MODEL)])
    study = prepare_study(
        gather(models_and_files(folders, hypotheses), test, fold, language),
        DESIGNS[design],
        title=title,
        introduction=introduction,
        human=human,
        inputs=inputs,
        questions=questions,
        seed=seed,
        as_written=as_written,
    )
    create_database(path, study)
    print(f"Wrote {path}: {study.plan()}")
    if len(study.systems) > 1:
        print(needs(study))


@survey.command()
@survey_argument
@host_option
@port_option(default=8001)
def serve(path: Path, host: str, port: int) -> None:
    """Show the survey to raters, and save their answers."""
    require("mountain.serving.http", extra="serve")
    from mountain.serving.http import listen
    from mountain.survey.app import create_app
    from mountain.survey.database import Database

    with closing(Database(path)) as database:
        listen(create_app(database), host, port, str(path))


@survey.command()
@survey_argument
@click.option(
    "--report", "page", type=PATH, metavar="FILE.html", help="Write a page with charts and texts."
)
@click.option(
    "--csv", type=PATH, metavar="FILE", help="Write each text's means and metrics, for correlate."
)
@click.option("--ratings", type=PATH, metavar="FILE", help="Write every single rating, as CSV.")
@click.option("--finished", is_flag=True, help="Leave out raters who have not finished.")
def report(
    path: Path, page: Path | None, csv: Path | None, ratings: Path | None, finished: bool
) -> None:
    """Give means, t-tests, votes and agreement."""
    from mountain.survey import spreadsheets, tables
    from mountain.survey.database import Database
    from mountain.survey.findings import analyse

    if any(out and out.exists() and out.samefile(path) for out in (page, csv, ratings)):
        raise click.BadParameter(f"an output would overwrite the survey {path}.")
    with closing(Database(path)) as database:
        findings = analyse(database.study, database.ratings(), finished_only=finished)
    print(tables.as_text(findings))
    if csv:
        spreadsheets.write_texts(findings, csv)
    if ratings:
        spreadsheets.write_ratings(findings, ratings)
    if page:
        from mountain.survey.report import write_report

        write_report(findings, page)
