"""Load a real rankings server on loopback: audited submissions, and pages of the rankings."""

import argparse
import asyncio
import json
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from klondike.core.house_rules import Rules
from klondike.solver.pools.shipped import shipped_deals
from klondike.store.database import Database
from klondike.store.rankings import RANKINGS, accounts, scores
from support.playing import won_script
from support.server import Server


def fill(file, players, results, clients):
    """Store results directly, and return a token for each client."""
    database, chance = Database(file, RANKINGS), random.Random(1)
    card_moves = [move for move in shipped_deals(Rules(1))[3].moves if move.card]
    with database.writing() as db:
        for player in range(players):
            accounts.add_account(database, f"player {player}", "no password", str)
        for number in range(results):
            draw, deal, score = (
                chance.choice([1, 3]),
                chance.randrange(700),
                chance.randrange(11_000),
            )
            name, hints = f"{number:016x}", chance.randrange(2)
            result = scores.Result(name, name, draw, deal, score, 120, 200_000, hints, {}, b"")
            scores.add_result(database, chance.randint(1, players), result, "2027-01-31")
        # Given last, so that filling does not look for copies, as each submission then must.
        rhythm = json.dumps({move: chance.randrange(300, 5000) for move in card_moves})
        db.execute("UPDATE rhythms SET gaps = ?", [rhythm.encode()])
        people = [accounts.account_named(database, f"player {n}") for n in range(clients)]
        return [accounts.issue_token(database, person) for person in people]


async def client(server, number, requests, pause):
    """Bare HTTP, so that the load costs little. Each client has its own loopback address."""
    reader, writer = await asyncio.open_connection(
        "127.0.0.1", server.port, local_addr=(f"127.0.0.{number + 2}", 0)
    )
    taken = []
    for request in requests:
        await asyncio.sleep(random.uniform(0, 2 * pause))
        start = time.perf_counter()
        writer.write(request)
        head = (await reader.readuntil(b"\r\n\r\n")).lower()
        body = await reader.readexactly(int(head.split(b"content-length:")[1].split()[0]))
        assert head.split()[1] in (b"200", b"201"), body
        taken.append(1000 * (time.perf_counter() - start))
    writer.close()
    return taken


async def load(name, server, work, pause=0.0, first=0):
    start = time.perf_counter()
    clients = [client(server, number, each, pause) for number, each in enumerate(work, first)]
    taken = sorted(ms for each in await asyncio.gather(*clients) for ms in each)
    print(
        f"{name}: {len(taken) / (time.perf_counter() - start):,.0f} a second, "
        f"median {statistics.median(taken):.1f} ms, p95 {taken[int(0.95 * len(taken))]:.1f} ms"
    )


def submissions(tokens, each, first_pace):
    paces = iter(range(first_pace, 10**6))

    def request(token):
        draw = random.choice([1, 3])
        body = won_script(random.choice(list(shipped_deals(Rules(draw)))), draw, next(paces)).export
        head = f"POST /v1/games HTTP/1.1\r\nHost: bench\r\nAuthorization: Bearer {token}\r\n"
        return f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body

    return [[request(token) for _ in range(each)] for token in tokens]


def readings(clients, each):
    def request():
        deal, page = random.randrange(700), random.randint(2, 20)
        query = random.choice(["", "", "hints=none", "daily=today", f"deal={deal}", f"page={page}"])
        path = f"/v1/rankings/{random.choice([1, 3])}?{query}"
        return f"GET {path} HTTP/1.1\r\nHost: bench\r\n\r\n".encode()

    return [[request() for _ in range(each)] for _ in range(clients)]


async def measure(server, tokens):
    count = len(tokens)
    await load(f"submissions, {count} clients flat out", server, submissions(tokens, 20, 500))
    await load(f"rankings, {count} clients flat out", server, readings(count, 400))
    await load(f"rankings, {count} clients at 10 a second each", server, readings(count, 80), 0.1)
    writes, reads = submissions(tokens, 4, 5000), readings(count, 80)
    await asyncio.gather(
        load("  the same, beside submissions", server, reads, 0.1),
        load("  those submissions", server, writes, 2.0, first=count),
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--results", type=int, default=100_000)
    parser.add_argument("--players", type=int, default=20_000)
    parser.add_argument("--clients", type=int, default=50, choices=range(1, 101), metavar="N")
    options = parser.parse_args()
    random.seed(1)
    with tempfile.TemporaryDirectory() as scratch:
        server = Server(Path(scratch))
        tokens = fill(server.file, options.players, options.results, options.clients)
        print(f"{options.results:,} stored results of {options.players:,} players")
        with server:
            asyncio.run(measure(server, tokens))
