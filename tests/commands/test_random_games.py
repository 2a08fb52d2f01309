"""Properties of seeded random games. A game that fails is shrunk, and printed."""

import random
import re
from collections import Counter
from fractions import Fraction

from harness import gamecalc
from random_games import brute_force, games, meanings
from random_games.hunt import Hunt, seeds

METHODS = ("factor", "merge", "sweep", "forget", "power", "symmetry")
FAULT_OF_A_THROW = re.compile(
    "division by zero|of nothing|no element|no key|whole number|urn|never meet|discard")


def ask(game, *options):
    return gamecalc(*options, "-", "--format", "json", stdin=str(game))


def verdict(result):
    return result.json() if result.status == 0 else result.status


def has_part(document, part):
    if isinstance(part, dict):
        return isinstance(document, dict) and all(has_part(document[k], part[k]) for k in part)
    if isinstance(part, list):
        return len(document) == len(part) and all(map(has_part, document, part))
    return document == part


def adds_up(document):
    tables = [document["categories"], *(show["values"] for show in document["shows"])]
    chances = [chance for table in tables + [document["events"]] for chance in table]
    return all(sum(Fraction(c["probability"]) for c in table) == 1 for table in tables if table) \
        and all(Fraction(c["probability"]) * int(c["outcomes"]) == int(c["ways"])
                for c in chances if c["outcomes"])


class RandomGames(Hunt):
    shrink = staticmethod(games.shrunk)

    def test_the_odds_are_those_of_a_brute_force_over_ordered_throws(self):
        def compare(game, _):
            result = ask(game)
            if result.status == 1 and not FAULT_OF_A_THROW.search(result.err):
                return "wrongly refused: " + result.err.split("\n")[0].partition("error: ")[2][:20]
            try:
                expected = brute_force.odds(game)
            except meanings.TooLarge:
                return "too large"
            except meanings.Fault:
                return "same refusal" if result.status == 1 else "wrongly accepted"
            if result.status != 0:
                return f"wrong status {result.status}"
            agrees = has_part(result.json(), expected) and adds_up(result.json())
            return "same odds" if agrees else "wrong odds"
        self.holds_for(games.small_game, 150, compare)

    def test_order_names_and_lets_change_nothing(self):
        def compare(game, seed):
            original = verdict(ask(game))
            for edit in (games.reordered, games.renamed, games.with_a_let):
                if verdict(ask(edit(game, random.Random(seed)))) != original:
                    return f"wrong when {edit.__name__}"
            return "same refusal" if original == 1 else "same odds"
        self.holds_for(games.small_game, 80, compare)

    def test_the_planner_agrees_with_the_reference_engine(self):
        methods = Counter()

        def compare(game, _):
            reference = ask(game, "--engine", "enumerate", "--timeout", "5")
            if reference.status == 3:
                return "too large"
            planned = ask(game, "--stats")
            if planned.status != reference.status or planned.status not in (0, 1):
                return f"wrong status {planned.status}, for {reference.status}"
            if planned.status == 1:
                return "same refusal"
            methods.update(set(METHODS) & set(re.findall(r"\w+", planned.err)))
            agrees = planned.json() == reference.json() and adds_up(planned.json())
            return "same odds" if agrees else "wrong odds"
        self.holds_for(games.large_game, 300, compare)
        self.assertEqual([method for method in METHODS if methods[method] < 2], [], methods)

    def test_every_command_takes_what_the_odds_take(self):
        throws = 500

        def is_likely(seen, exact):
            chance = float(Fraction(exact["probability"]))
            spread = (throws * chance * (1 - chance)) ** 0.5
            return abs(seen["count"] - throws * chance) <= (6 * spread + 4 if spread else 0.5)

        def compare(game, seed):
            odds = ask(game)
            if odds.status != 0:
                return "same refusal"
            report_format = ("text", "csv", "markdown", "html")[seed % 4]
            for command in ([], ["check"], ["explain"])[:2 + bool(odds.json()["categories"])]:
                status = gamecalc(*command, "-", "--format", report_format, stdin=str(game)).status
                if status != 0:
                    return f"wrong status {status} from {command}, as {report_format}"
            thrown = ask(game, "simulate", "--throws", str(throws), "--seed", str(seed))
            if thrown.status != 0:
                return "too rare" if thrown.status == 3 else "wrong status from simulate"
            agrees = all(all(map(is_likely, thrown.json()[table], odds.json()[table]))
                         for table in ("categories", "groups", "events"))
            return "same odds" if agrees else "wrong counts from simulate"
        self.holds_for(games.small_game, 60, compare)

    def test_each_example_of_a_move_is_judged_as_it_says(self):
        judged = 0
        for seed in seeds(30):
            rivals = games.rival_games(seed)
            files = [self.write(f"{i}.rules", str(game)).name for i, game in enumerate(rivals)]
            with self.subTest(seed=seed, games="\n".join(map(str, rivals))):
                moves = self.document("compare", *files)["moves"]
                plain = self.document("compare", *files, "--engine", "enumerate")["moves"]
                self.assertEqual(*([{**move, "example": 0} for move in m] for m in (moves, plain)))
                for move in moves:
                    verdicts = [self.document("judge", file, move["example"])["category"]
                                for file in files]
                    self.assertEqual(verdicts, [move["from"], move["to"]], move)
                    judged += 1
        self.assertGreater(judged, len(seeds(30)))
