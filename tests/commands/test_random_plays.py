"""Properties of seeded random plays, with and without choices. One that fails is shrunk."""

import re
from fractions import Fraction

from harness import gamecalc
from random_games import play_solver, plays
from random_games.hunt import Hunt

FAULT_OF_A_PLAY = re.compile("of nothing|no element|draws more|option|discard|for ever")
BOUND = Fraction(1, 10 ** 9)
THROWS = 400


class Wrong(Exception):
    pass


def require(holds, what):
    if not holds:
        raise Wrong(what)


def run(play, *options):
    return gamecalc(*options, "-", "--format", "json", stdin=str(play))


def answer(play, *options):
    result = run(play, *options)
    require(result.status == 0, f"status {result.status} from {options}")
    return result.json()


def is_within(number, error, exact):
    return abs(Fraction(number) - exact) <= Fraction(error) <= BOUND * max(1, abs(exact))


def is_chance(chance, exact, may_be_numeric):
    if chance["probability"] is not None:
        return Fraction(chance["probability"]) == exact
    return may_be_numeric and is_within(chance["decimal"], chance["error"], exact)


def is_figure(figure, exact, may_be_numeric):
    if figure["exact"] is not None:
        return Fraction(figure["exact"]) == exact
    return may_be_numeric and is_within(figure["value"], figure["error"], exact)


def is_moment(show, name, exact, may_be_numeric):
    if show[name] is not None:
        return Fraction(show[name]) == exact
    return is_figure(show["estimated"][name], exact, may_be_numeric)


def check_odds(play, solution, odds, *options):
    document, numeric = answer(play, *options), "numeric" in options
    if solution.choices:
        require(is_figure(document["aim"]["value"], solution.worth[0], numeric), f"aim {options}")
    for event, chance in zip(document["events"], odds["events"], strict=True):
        require(is_chance(event, chance, numeric), f"event {options}")
    shows = {show["name"]: show for show in document["shows"]}
    for name, chances in odds["shows"].items():
        listed = {int(row["value"]): row for row in shows[name]["values"]}
        require(listed.keys() == chances.keys(), f"values {options}")
        require(all(is_chance(listed[value], chances[value], numeric) for value in chances),
                f"chances of values {options}")
        mean = sum(value * chance for value, chance in chances.items())
        require(is_moment(shows[name], "mean", mean, numeric), f"mean of a show {options}")
    if play.tallied:
        show = shows["tallied"]
        for name in ("mean", "variance"):
            require(is_moment(show, name, odds[name], numeric), f"{name} of a total {options}")
        rows = show["values"] + ([show["rest"]] if "rest" in show else [])
        require(abs(sum(row["decimal"] for row in rows) - 1) < 1e-8, f"sum of chances {options}")
        mean = sum(int(row["value"]) * row["decimal"] for row in show["values"])
        require("rest" in show or abs(mean - odds["mean"]) < 1e-7, f"values of a total {options}")


def check_simulation(play, odds, seed):
    def is_likely(row, chance):
        spread = float(THROWS * chance * (1 - chance)) ** 0.5
        return abs(row["count"] - THROWS * chance) <= (6 * spread + 4 if spread else 0)
    document = answer(play, "simulate", "--throws", str(THROWS), "--seed", str(seed))
    require(all(map(is_likely, document["events"], odds["events"])), "simulated events")
    for show in document["shows"]:
        if show["name"] in odds["shows"]:
            chances = odds["shows"][show["name"]]
            require(all(is_likely(row, chances[int(row["value"])]) for row in show["values"]),
                    "simulated values")
        elif show["name"] == "tallied":
            spread = float(odds["variance"] / THROWS) ** 0.5
            require(abs(show["mean"]["value"] - odds["mean"]) <= 7 * spread + 0.1, "simulated mean")


def written(value):
    """A pool of one die may also be written as its face."""
    return str(list(value) if isinstance(value, tuple) else value).lower()


def check_advice(play, solution, *options):
    """Names that cannot matter are not listed, so one listed position stands for many of ours."""
    def fits(listed, index):
        position = solution.positions[index]
        return listed["player"] == position.player \
            and all(written(position.values[name]) in (text, f"[{text}]") for name, text
                    in listed["values"].items() if name in position.values) \
            and [option["name"] for option in listed["options"]] \
            == [written(option) for option in position.options] \
            and listed["best"] == written(position.options[solution.policy[index]]) \
            and all(is_figure(option["value"], worth, "numeric" in options) for option, worth
                    in zip(listed["options"], solution.option_worths(index)))
    if re.search(r"\bt\d", play.aim.text):
        return  # the brute force does not keep its values past the cap
    result = run(play, "advise", *options)
    if result.status == 1 and play.strategies:
        return  # an option that a strategy passes over may lead to a fault
    require(result.status == 0, f"status {result.status} from advise {options}")
    positions = result.json()["positions"]
    for index in solution.choices[:60]:
        line = solution.positions[index].step.line
        require(any(listed["line"] == line and fits(listed, index) for listed in positions),
                f"advice {options}")
    for listed in positions[:0 if play.strategies else 20]:
        require(any(fits(listed, index) for index in solution.choices), "position of the advice")


def check_refusal(play, is_endless):
    for options in ((), ("--engine", "enumerate"), ("--method", "numeric")):
        result = run(play, *options)
        require(result.status == 1, f"status {result.status} for a faulty play {options}")
        require(FAULT_OF_A_PLAY.search(result.err), "refusal")
        require(not is_endless or play.given or "for ever" in result.err, "reason for a refusal")


def outcome_of(play, seed):
    try:
        solution = play_solver.Solution(play)
        odds = solution.odds()
    except (play_solver.TooLarge, play_solver.Undecided, KeyError):  # a name that is shrunk away
        return "not compared"
    except (plays.Fault, play_solver.Endless) as reason:
        check_refusal(play, isinstance(reason, play_solver.Endless))
        return "same refusal"
    for options in ((), ("--engine", "enumerate"), ("--method", "numeric")):
        check_odds(play, solution, odds, *options)
    if odds["kept"] > 0.01:
        check_simulation(play, odds, seed)
    if solution.choices:
        require(solution.aim_by_every_policy() in (None, solution.worth[0]), "search of policies")
        check_odds(play, solution, odds, "--engine", "enumerate", "--method", "numeric")
        check_advice(play, solution)
        check_advice(play, solution, "--method", "numeric")
    return "same odds"


def verdict(play, seed):
    try:
        return outcome_of(play, seed)
    except Wrong as wrong:
        return f"wrong {wrong}"


class RandomPlays(Hunt):
    shrink = staticmethod(plays.shrink)

    def test_plays_of_chance_agree_with_the_brute_force(self):
        self.holds_for(plays.play_of_chance, 70, verdict)

    def test_plays_with_choices_agree_with_the_brute_force(self):
        self.holds_for(plays.play_with_choices, 60, verdict)
