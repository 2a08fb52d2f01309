"""A table played a copy at a time by the manual's words, and random rules for it."""

from dataclasses import dataclass, field

NAMES = "ABC"
FACE_CATEGORY = {6: "A", 5: "A", 4: "B", 3: "C"}


@dataclass
class When:
    """Some faces of a d6, and perhaps a prize that must be gone, or not."""
    faces: list
    prize: str = ""
    gone: bool = True

    def __str__(self):
        state = f" and {'' if self.gone else 'not '}gone({self.prize})" if self.prize else ""
        return f"sum in {self.faces}{state}"

    def holds(self, face, gone):
        return face in self.faces and (not self.prize or (self.prize in gone) == self.gone)


@dataclass
class Rules:
    players: int
    stocks: dict
    contests: dict
    awards: list  # of (count, prize, When)
    takes: list  # of (count, prize, When, "latest" or "nearest")
    endings: dict  # from "sweep all", "sweep" or "share" to a When
    ties: list
    overtime: tuple  # (count, "laps" or "throws"), or ()
    laps: int

    def __str__(self):
        lines = ["roll d6", "category A when sum >= 5 tiebreak sum", "category B when sum = 4",
                 "category C when sum = 3", f"players {self.players}", f"laps {self.laps}"]
        lines += [f"prize {name} stock {self.stocks[name]} worth {4 ** -i * 16:.0f} "
                  f"{self.contests[name]}" for i, name in enumerate(NAMES)]
        lines += [f"award {n} {prize} when {when}" for n, prize, when in self.awards]
        lines += [f"take {n} {prize} when {when} from {who}" for n, prize, when, who in self.takes]
        lines += [f"{word} when {when}" for word, when in self.endings.items()]
        lines += [f"ties later when sum in {self.ties}"] if self.ties else []
        lines += ["overtime {} {}".format(*self.overtime)] if self.overtime else []
        return "\n".join(lines)


def random_rules(random):
    def when(most=2):
        faces = sorted(random.sample(range(1, 7), random.randint(1, most)))
        return When(faces, random.choice(["", "", *NAMES]), random.random() < 0.7)

    contests = {"A": random.choice(["", "contested best", "contested latest"]),
                "B": random.choice(["", "stolen"]), "C": ""}
    stocks = {name: 1 if "contested" in contests[name] else random.randint(1, 4) for name in NAMES}
    return Rules(
        random.randint(2, 4), stocks, contests,
        [(random.randint(1, 2), random.choice(NAMES), when()) for _ in range(random.randint(0, 2))],
        [(random.randint(1, 2), random.choice("BC"), when(3), random.choice(["latest", "nearest"]))
         for _ in range(random.randint(0, 2))],
        {word: when(1) for word in ("sweep all", "sweep", "share") if random.random() < 0.25},
        random.choice([[], [], [5], [5, 6]]),
        random.choice([(), (), (0, "laps"), (1, "laps"), (1, "throws"), (3, "throws")]),
        random.randint(3, 12))


@dataclass
class Table:
    rules: Rules
    thrown: int = 0
    left: dict = field(init=False)
    holders: dict = field(init=False)  # of each copy, in the order in which they changed hands
    claims: list = field(default_factory=list)  # of (seat, rank, wins ties), in order
    stopping: bool = False

    def __post_init__(self):
        self.left = dict(self.rules.stocks)
        self.holders = {name: [] for name in NAMES}
        self.last = self.rules.laps * self.rules.players

    @property
    def is_over(self):
        return self.thrown >= self.last

    def is_contested(self, prize):
        return "contested" in self.rules.contests[prize]

    def take(self, seat, prize, who):
        holders = self.holders[prize]
        others = [i for i, holder in enumerate(holders) if holder != seat]
        if who == "nearest":
            others.sort(key=lambda i: -((seat - holders[i]) % self.rules.players))
        if others:
            del holders[others[-1]]
            holders.append(seat)

    def earn(self, seat, prize, face):
        if self.is_contested(prize):
            self.left[prize] = 0
            if "latest" in self.rules.contests[prize]:
                self.claims = [claim for claim in self.claims if claim[0] != seat]
            self.claims.append((seat, max(face, 2), face in self.rules.ties))
        elif self.left[prize]:
            self.left[prize] -= 1
            self.holders[prize].append(seat)
        elif self.rules.contests[prize] == "stolen":
            self.take(seat, prize, "latest")

    def end(self, word, seat, face):
        turn = seat
        for prize in NAMES:
            while self.left[prize]:
                self.earn(turn, prize, face)
                turn = (turn + (word == "share")) % self.rules.players
            if word == "sweep all":
                self.holders[prize] = [seat] * len(self.holders[prize])
        if word == "sweep all" and self.claims:
            self.claims = [(seat, 0, False)]
        self.last = self.thrown

    def throw(self, face):
        """None is a void throw."""
        rules, seat = self.rules, self.thrown % self.rules.players
        gone = {name for name in NAMES if not self.left[name]}
        self.thrown += 1
        if face is None:
            return
        earned = list(FACE_CATEGORY.get(face, ""))
        earned += [prize for count, prize, when in rules.awards if when.holds(face, gone)
                   for _ in range(count)]
        for prize in earned:
            self.earn(seat, prize, face)
        for count, prize, when, who in rules.takes:
            for _ in range(count * when.holds(face, gone)):
                self.take(seat, prize, who)
        for word, when in rules.endings.items():
            if when.holds(face, gone):
                return self.end(word, seat, face)
        if not any(self.left.values()) and not self.stopping:
            self.stopping = True
            count, unit = rules.overtime or (0, "throws")
            if unit == "laps":
                count = count * rules.players + -self.thrown % rules.players
            self.last = min(self.last, self.thrown + count)

    def holdings(self, seat):
        leader = None
        for claim in self.claims:
            if not leader or claim[1] > leader[1] or (claim[1] == leader[1] and claim[2]):
                leader = claim
        counts = {name: self.holders[name].count(seat) for name in NAMES}
        counts["A"] += bool(leader) and leader[0] == seat
        return {name: count for name, count in counts.items() if count}
