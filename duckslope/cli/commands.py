"""The commands."""

import shlex
from typing import Any

import click

import duckslope
from duckslope.cli.output import print_rows, printable
from duckslope.cli.plumbing import Commands, as_arguments, format_option, options_of
from duckslope.evaluation.splits import KINDS
from duckslope.rendering import quoted
from duckslope.settings import InputOptions, Resources, Settings

ratings_argument = click.argument("ratings", nargs=-1, required=True)
model_argument = click.argument("path", metavar="MODEL")


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(duckslope.__version__, prog_name="duckslope")
def main() -> None:
    """A trust-aware recommender that lives inside a DuckDB file.

    Example: duckslope build ratings.parquet
    """


@main.command()
@ratings_argument
@click.option("-o", "--output", metavar="MODEL", help="The file to write. By default, named after RATINGS.")
@click.option(
    "--force", is_flag=True, help="Replace a file that is not a model, or that holds your own tables."
)
@options_of(Settings, InputOptions, Resources)
def build(ratings: tuple[str, ...], output: str | None, **options: Any) -> None:
    """Build a model file from ratings.

    Example: duckslope build ratings.parquet -o shop.duckdb
    """
    with duckslope.build(ratings, output, **options) as model:
        user = model.sql("select user_id from users order by n_ratings, user_id limit 1")["user_id"][
            0
        ].as_py()
    user = user if isinstance(user, int) else quoted(user)
    query = (
        f"select * from predictions where user_id = {user} and not is_rated order by support desc limit 10"
    )
    # Double quotes read better around SQL's single ones, unless the shell would expand something.
    argument = shlex.quote(query) if set(query) & set('"$`\\!') else f'"{query}"'
    click.echo(printable(f"Try: duckslope sql {shlex.quote(output or model.path.name)} {argument}"), err=True)


@main.command()
@model_argument
@click.argument("user", required=False)
@click.argument("item", required=False)
@click.option("--pairs", metavar="FILE", help="Predict for the user and item of every row of FILE.")
@click.option("--method", metavar="M", help="Use this method instead of the model's own.")
@options_of(
    InputOptions,
    Resources,
    without=("rating_column", "helpful_column", "total_column", "time_column", "scale", "unrated"),
)
@format_option
def predict(
    path: str,
    user: str | None,
    item: str | None,
    pairs: str | None,
    method: str | None,
    output_format: str,
    **options: Any,
) -> None:
    """Predict the rating that USER would give ITEM.

    Example: duckslope predict shop.duckdb 42 1003
    """
    if (item is None) == (pairs is None) or (user is None) != (item is None):
        raise click.UsageError("Give USER and ITEM, or --pairs FILE.")
    resources = {name: options.pop(name) for name in vars(Resources())}
    with duckslope.open(path, **resources) as model:
        rows = (
            model.predict_pairs(pairs, method, **options) if pairs else model.predict_row(user, item, method)
        )
    print_rows(rows, output_format)


@main.command()
@ratings_argument
@click.option("--test", metavar="FILE", help="Train on all of RATINGS and test on FILE.")
@click.option("--folds", metavar="K", help="Cross-validate over K folds.")
@click.option("--split", type=click.Choice(list(KINDS)), default="random", help="Which ratings to hold out.")
@click.option("--seed", metavar="S", default="0", help="The seed of the split.  [default: 0]")
@click.option("--train-share", metavar="F", help="Train on only this share of the training ratings.")
@click.option(
    "--method",
    "methods",
    metavar="M",
    multiple=True,
    help="A method to measure. By default, all that are quick enough.",
)
@click.option("--report", metavar="FILE.html", help="Also write a page with charts.")
@options_of(Settings, InputOptions, Resources, without=("method",))
@format_option
def evaluate(ratings: tuple[str, ...], output_format: str, **options: Any) -> None:
    """Measure each method's errors on held-out ratings: by default, a random fifth.

    Commas sweep a setting: --trust, --min-trust, --unvoted, --similarity, --hops, --neighbors,
    --shrinkage or --train-share.

    Example: duckslope evaluate ratings.parquet --folds 5 --trust weight,scale,off
    """
    board = duckslope.evaluate(ratings, **options)
    print_rows(board, output_format)
    winner = options | board.slice(0, 1).to_pylist()[0]
    chosen = (
        {"method": winner["method"]} | Settings.pick(winner).chosen() | InputOptions.pick(winner).chosen()
    )
    command = shlex.join(["duckslope", "build", *ratings, *as_arguments(chosen)])
    click.echo(printable(f"To build the best: {command}"), err=True)


@main.command()
@model_argument
@format_option
def audit(path: str, output_format: str) -> None:
    """List the users who look like fake reviewers, with the reasons.

    Example: duckslope audit shop.duckdb
    """
    with duckslope.open(path) as model:
        flagged = model.audit()
        facts = {row["key"]: row["value"] for row in model.info().to_pylist()}
    print_rows(flagged, output_format)
    advice = (
        "They are left out of this model."
        if facts["exclude_suspicious"] == "true"
        else "To leave them out, build with --exclude-suspicious."
    )
    click.echo(
        f"Flagged {len(flagged):,} of {int(facts['n_users']):,} users. {advice if flagged else ''}".strip(),
        err=True,
    )


@main.command()
@model_argument
@format_option
def info(path: str, output_format: str) -> None:
    """Show a model's settings, sources and counts.

    Example: duckslope info shop.duckdb
    """
    with duckslope.open(path) as model:
        print_rows(model.info(), output_format)


@main.command()
@model_argument
@click.argument("query")
@options_of(Resources)
@format_option
def sql(path: str, query: str, output_format: str, **options: Any) -> None:
    """Run a read-only query on a model.

    Example: duckslope sql shop.duckdb "select * from predictions where user_id = 42"
    """
    with duckslope.open(path, **options) as model:
        print_rows(model.sql(query), output_format)


@main.command()
@click.argument("relation", required=False)
@options_of(Settings)
def render(relation: str | None, **options: Any) -> None:
    """Print the SQL of one RELATION, or of the whole model.

    Example: duckslope render trusted_ratings --trust scale
    """
    click.echo(duckslope.render(relation, **options), nl=False)
