"""Tries a property on many seeds, and shrinks what fails.

For a longer hunt, set GAMECALC_TIMES=50 to try fifty times as many, and GAMECALC_SEED to the first
seed.
"""

import os
from collections import Counter

from harness import SANITIZED, CommandTest

FIRST_SEED = int(os.environ.get("GAMECALC_SEED", 0))
TIMES = float(os.environ.get("GAMECALC_TIMES", 0.5 if SANITIZED else 1))


def seeds(count):
    return range(FIRST_SEED, FIRST_SEED + round(count * TIMES))


class Hunt(CommandTest):
    """A subclass gives `shrink(game, still_fails)`, which cuts the game down in place."""

    def holds_for(self, make, count, compare):
        """`compare` names the outcome of one game; a name that starts with "wrong" is a failure."""
        outcomes, failures = Counter(), []
        for seed in seeds(count):
            game = make(seed)
            outcome = compare(game, seed)
            outcomes[outcome] += 1
            if outcome.startswith("wrong") and len(failures) < 5:
                self.shrink(game, lambda simpler: compare(simpler, seed) == outcome)
                failures.append(f"seed {seed}: {outcome}\n{game}")
        self.assertFalse(failures, f"\n{outcomes}\n\n" + "\n".join(failures))
        self.assertGreater(outcomes["same odds"], len(seeds(count)) / 2, outcomes)
        self.assertGreater(outcomes["same refusal"], 0, outcomes)
