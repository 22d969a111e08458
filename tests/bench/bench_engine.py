"""How fast the open engine is: `python tests/bench/bench_engine.py [--steps N]`.

Each figure is the best of three runs on one core, in CPU time, and includes choosing the moves.
"""

import argparse
import random
import time

import klondike


def environment_steps(draw, steps):
    env, chooser = klondike.environment(draw), random.Random(1)
    _, info = env.reset(seed=1)
    for _ in range(steps):
        action = chooser.choice(info["action_mask"].nonzero()[0])
        _, _, terminated, truncated, info = env.step(action)
        if terminated or truncated:
            _, info = env.reset()


def random_games(draw, steps):
    """Games of up to 200 random moves, with `steps` moves in all."""
    chooser, games = random.Random(1), []
    while steps:
        position = opening = klondike.position(len(games), draw)
        line = []
        while len(line) < min(200, steps) and (moves := position.legal_moves):
            line.append(chooser.choice(moves))
            position = position.after(line[-1])
        games.append((opening, line))
        steps -= len(line)
    return games


def whole_lines(games):
    for opening, line in games:
        opening.after(line)


def rate(steps, work, *arguments):
    times = []
    for _ in range(3):
        started = time.process_time()
        work(*arguments)
        times.append(time.process_time() - started)
    return f"{steps / min(times):,.0f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=100_000)
    steps = parser.parse_args().steps
    print("| Moves a second | Draw 1 | Draw 3 |\n|---|---|---|")
    for name, measure in {
        "`env.step`, resets included": lambda draw: rate(steps, environment_steps, draw, steps),
        "`legal_moves` and `after`": lambda draw: rate(steps, random_games, draw, steps),
        "`after`, a line at a time": lambda draw: rate(
            steps, whole_lines, random_games(draw, steps)
        ),
    }.items():
        print(f"| {name} | {measure(1)} | {measure(3)} |")


if __name__ == "__main__":
    main()
