"""`vet` and `pool` from the shell."""

import csv
import io
import re

import pytest

from klondike.core.deals import LAST_DEAL, numbered_deal
from klondike.core.house_rules import Rules
from klondike.core.moves import parse_line
from klondike.core.position import opening_position
from klondike.core.rules import replay
from klondike.solver.pools.shipped import shipped_deals
from support.vetting import findings, records

DECK = " ".join(numbered_deal(3).deck)


def wins(record):
    opening = opening_position(numbered_deal(record["deal"]).deck, Rules(record["draw"]))
    return replay(opening, parse_line(record["moves"])).won


def test_winnable_deals_join_the_pool_and_are_rated_on_demand(cli):
    run = cli("vet", "--deals", "4001-4020", "--draw", 3, "--jobs", 1, "--json")
    results = records(run.stdout)
    assert [result["deal"] for result in results] == list(range(4001, 4021))
    assert set(results[0]) == {"deal", "draw", "verdict", "moves", "positions", "seconds"}
    winnable = [result for result in results if result["verdict"] == "winnable"]
    assert 0 < len(winnable) < 20
    assert all(map(wins, winnable))
    assert not any(result["moves"] for result in results if result not in winnable)
    assert f"Draw 3, 20 deals: {len(winnable)} winnable" in run.stderr
    assert re.search(r"95% interval.*\n.*deals a second", run.stderr)

    pool = records(cli("pool", "--draw", 3, "--json").stdout)
    assert [row["deal"] for row in pool] == [
        *shipped_deals(Rules(3)),
        *(r["deal"] for r in winnable),
    ]
    assert wins(pool[-1])
    assert pool[-1]["par"] is None

    only = ("pool", "--draw", 3, "--deals", pool[-1]["deal"])
    (rated,) = records(cli(*only, "--rate", "--json").stdout)
    assert wins(rated)
    assert rated["par"] == len(rated["moves"]) < len(pool[-1]["moves"])
    listed = cli(*only, "--difficulty", rated["difficulty"]).stdout.splitlines()[1].split()[:4]
    assert listed == [str(rated[key]) for key in ("deal", "draw", "par", "difficulty")]
    other = "easy" if rated["difficulty"] == "hard" else "hard"
    assert cli(*only, "--difficulty", other, "--json").stdout == ""


def test_each_form_of_output_can_be_vetted_again(cli, tmp_path):
    deals = f"5\npysol:24\n{DECK}\n{LAST_DEAL}\n"
    first = cli("vet", "--file", "-", "--draw", 3, "--jobs", 1, "--json", stdin=deals).stdout
    assert [(r["deal"], r.get("label"), "deck" in r) for r in records(first)] == [
        (5, None, False),
        (None, "pysol:24", True),
        (None, None, True),
        (LAST_DEAL, f"deal {LAST_DEAL}", False),
    ]
    table = cli("vet", "--file", "-", "--csv", stdin=first).stdout
    rows = list(csv.reader(io.StringIO(table)))
    assert [row[5].split() for row in rows[1:]] == [r["moves"] for r in records(first)]

    rows[-1][0] = "9,22337E+18"
    with (tmp_path / "saved.csv").open("w", encoding="utf-16", newline="") as file:
        csv.writer(file, delimiter=";", quoting=csv.QUOTE_ALL).writerows(rows)
    text = cli("vet", "--file", "saved.csv").stdout
    again = cli("vet", "--file", "-", "--json", stdin=text)
    assert again.stdout == first
    assert "already in the library" in again.stderr


def test_a_studio_gets_graded_deals_with_cards_and_steps_in_one_table(cli):
    asked = ("--keep", 3, "--difficulty", "hard", "--draw", 3, "--cards", "--steps", "--jobs", 1)
    table = cli("vet", *asked, "--csv").stdout
    rows, objects = (
        list(csv.DictReader(io.StringIO(table))),
        records(cli("vet", *asked, "--json").stdout),
    )
    pool = records(cli("pool", "--draw", 3, "--difficulty", "hard", "--cards", "--json").stdout)
    assert len(rows) == 3
    for row, record, shipped in zip(rows, objects, pool, strict=False):
        assert wins(record)
        for key in ("deal", "deck", "difficulty", "win_rate", "fair"):
            assert record[key] == shipped[key]
        assert row["deck"].split() == record["deck"] == list(numbered_deal(record["deal"]).deck)
        assert (float(row["win_rate"]), row["fair"]) == (
            record["win_rate"],
            str(record["fair"]).lower(),
        )
        assert row["steps"].split() == [
            "{source}>{target}:{count}".format(**step) for step in record["steps"]
        ]
    again = cli("vet", "--file", "-", "--json", stdin=table)
    assert findings(records(again.stdout)) == findings(objects)


def test_the_draw_flag_overrules_a_file_and_says_so(cli):
    run = cli("vet", "--file", "-", "--draw", 1, "--json", stdin="deal,draw\n2,3\n")
    assert findings(records(run.stdout))[0][:3] == (2, 1, "winnable")
    assert "Using Draw 1 as asked" in run.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "one of --deals"),
        (["--deals", "1-2", "--keep", 1], "one of --deals"),
        (["--deals", "9-2"], "backwards"),
        (["--deals", "1-2", "--start", 5], "--start"),
        (["--keep", 1, "--json", "--csv"], "not both"),
        (["--keep", 1, "--no-fair"], "goes with --grade"),
        (["--keep", 1, "--jobs", 0], "jobs"),
        (["--keep", 1, "--memory", "lots"], "512MB or 2G"),
        (["--keep", 1, "--scheduler", ""], "scheduler's address"),
        (["--file", "absent.csv"], "no file absent.csv"),
        (["--file", "-"], "line 3: '1.2E+17' has been rounded"),
    ],
)
def test_bad_input_is_refused_before_any_work(cli, tmp_path, arguments, cause):
    result = cli("vet", *arguments, stdin="1\n2\n1.2E+17\n")
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr
    assert not (tmp_path / "library.db").exists()
