"""`vet` and `pool`."""

import click

from klondike.frontends.cli.deals import file_draw_option
from klondike.frontends.cli.options import (
    Count,
    budget_option,
    db_option,
    draw_option,
    json_option,
    print_json,
    say,
)
from klondike.solver.vetting import VET_BUDGET


@click.command("vet")
@click.option("--deals", metavar="A-B", help="Vet these deal numbers, both ends included.")
@click.option("--file", metavar="F", help="Vet the deals in a file, or in standard input (-).")
@click.option("--keep", type=Count(), help="Vet deals in turn until N are winnable.")
@click.option(
    "--start",
    metavar="N",
    help="The first deal for --keep. Default: 1, where the shipped pool also starts.",
)
@file_draw_option
@budget_option(VET_BUDGET, " for each deal")
@click.option("--jobs", type=int, metavar="J", help="Worker processes. Default: one a core.")
@click.option(
    "--memory",
    metavar="SIZE",
    default="1GB",
    help="The most for each worker, such as 512MB or 2G. Default: 1GB.",
)
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV with a header row.")
@db_option
def vet_command(
    deals: str | None,
    file: str | None,
    keep: int | None,
    start: str | None,
    draw: int | None,
    budget: int,
    jobs: int | None,
    memory: str,
    scheduler: str | None,
    as_json: bool,
    as_csv: bool,
    db: str | None,
) -> None:
    """Solve many deals, and add the winnable ones to your pool.

    Results are saved and printed in order as they come, and a summary goes to standard error.
    Run the same command again to go on after a stop, or with a larger --budget to retry the
    unknown deals.

    \b
    Example: klondike vet --deals 1-10000 --draw 3 --csv > deals.csv
    """
    from klondike.core.formats.numbers import read_number, read_range
    from klondike.frontends.app.vetting.plans import plan_file, plan_keep, plan_range
    from klondike.frontends.app.vetting.run import Run
    from klondike.frontends.app.vetting.settings import checked_settings
    from klondike.frontends.cli.vet_output import TerminalReporter
    from klondike.store.database import Database

    if [deals, file, keep].count(None) != 2:
        raise click.UsageError("Give one of --deals A-B, --file F and --keep N.")
    if start is not None and keep is None:
        raise click.UsageError("--start goes with --keep.")
    if as_json and as_csv:
        raise click.UsageError("Give --json or --csv, not both.")
    settings = checked_settings(budget, memory, jobs, scheduler)
    if deals is not None:
        plan = plan_range(read_range(deals), draw)
    elif file is not None:
        plan = plan_file(file, draw)
    elif keep is not None:
        plan = plan_keep(keep, read_number(start or "1"), draw)

    reporter = TerminalReporter(plan.goal, "json" if as_json else "csv" if as_csv else "text")
    try:
        Run(Database(db), plan, settings, reporter).carry_out()
    except KeyboardInterrupt:
        say("The results so far are saved: run the same command to go on.")
        raise


@click.command("pool")
@draw_option()
@click.option(
    "--difficulty",
    type=click.Choice(["easy", "medium", "hard"], case_sensitive=False),
    help="List only the deals rated so.",
)
@click.option("--deals", metavar="A-B", help="List only the deals in this range.")
@click.option(
    "--rate",
    is_flag=True,
    help="Work out par and difficulty where they are missing. Each takes seconds, once.",
)
@json_option
@db_option
def pool_command(
    draw: int, difficulty: str | None, deals: str | None, rate: bool, as_json: bool, db: str | None
) -> None:
    """List the vetted deals of a mode, with par and difficulty.

    These are the deals that ship with Klondike and the winnable ones that you have vetted.
    --json adds each deal's winning line.

    \b
    Example: klondike pool --draw 3 --difficulty hard
    """
    from msgspec import structs

    from klondike.core.formats.numbers import label_of, read_range
    from klondike.frontends.app.pool import pool_numbers, rated_deal, stored_deals
    from klondike.frontends.cli.sources import library_or_empty

    wanted = None if deals is None else read_range(deals)
    database = library_or_empty(db)._database
    numbers = pool_numbers(database, draw, None if rate else difficulty)
    numbers = [number for number in numbers if wanted is None or number in wanted]
    width = len(str(max([1000, *numbers[-1:]])))
    if not as_json:
        click.echo(f"{'deal':>{width}}  draw  par  difficulty")
    listed = unrated = 0
    for stored in stored_deals(database, draw, numbers):
        number = stored.deal
        deal = rated_deal(database, draw, number) if rate else stored
        if deal is None or difficulty not in (None, deal.difficulty):
            continue
        listed += 1
        unrated += deal.par is None
        if as_json:
            print_json({**structs.asdict(deal), "label": label_of(number)})
        else:
            click.echo(
                f"{number:>{width}}  {draw:>4}  {deal.par or '-':>3}  {deal.difficulty or '-'}"
            )
    note = f", {unrated:,} of them not rated yet (see --rate)" if unrated else ""
    say(f"Draw {draw}: {listed:,} vetted deal{'' if listed == 1 else 's'}{note}.")
