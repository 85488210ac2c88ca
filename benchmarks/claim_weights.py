"""Fits the weights of the checker's clues to labelled claims, and prints them.

    python -m benchmarks.claim_weights CORPUS

It uses the `notes` of `benchmarks.claim_sets`, so they do not measure the result: score new
claims for that. Each weight keeps its sign, and is drawn towards the value that it has now. Copy
what is printed into `checking/matching/weights.py`, and run the tests, which hold cases that no
weight may break.
"""

import math
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np

from benchmarks.claim_sets import SETS, Claim, with_filings
from tieout.checking.assertions.reader import stated_in
from tieout.checking.evidence.ledger import Ledger
from tieout.checking.matching.candidates import Contender
from tieout.checking.matching.sources import holdings_for
from tieout.checking.matching.trial import Trial
from tieout.checking.matching.verdicts import trial_of
from tieout.checking.matching.weights import CORRECTION, FIT, TICK, Clues
from tieout.financials.figures.reading import figures_of

KEPT = 8
"""Of a figure's contenders on each side."""
WRONG_TICK = 4.0
"""What one costs, where a true claim that is refused costs 1."""
PULL = 1.0
LEAST_KEPT = 0.3
"""Of each weight, since the claims have few cases of some clues."""
STEPS = 400


@dataclass(frozen=True)
class Example:
    """One figure of a claim."""

    equal: list[tuple[Clues, Clues]]
    """The fit and the value of each contender that could earn it a tick."""
    rivals: list[Clues]
    correction: Clues | None

    @classmethod
    def of(cls, trial: Trial) -> "Example":
        def fit(each: Contender) -> Clues:
            return {**each.likeness.clues, **each.own_clues}

        sound = [each for each in trial.sound if trial.odds(each) > -math.inf]
        first = next(iter(trial.sound or trial.contenders), None)
        rivals = islice(trial.rivals(first), KEPT) if first else ()
        named = None if trial.tied() else trial.likeliest()
        return cls(
            equal=[(fit(each), trial.value_clues(each)) for each in sound[:KEPT]],
            rivals=list(map(fit, rivals)),
            correction=named and trial.correction_clues(named),
        )


Labelled = tuple[Sequence[Example], bool]


def matrix(rows: Sequence[Sequence[Clues]], names: Iterable[str]) -> tuple[np.ndarray, np.ndarray]:
    """By figure, contender and clue, with 0 for a contender that is there and -50 for padding."""
    places = {name: at for at, name in enumerate(names)}
    clues = np.zeros((len(rows), KEPT, len(places)), np.float32)
    padding = np.full((len(rows), KEPT), -50, np.float32)
    for figure, contenders in enumerate(rows):
        for at, contender in enumerate(contenders):
            padding[figure, at] = 0
            for name, size in contender.items():
                clues[figure, at, places[name]] = size
    return clues, padding


def best(clues: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    rows, columns = np.arange(len(clues)), scores.argmax(1)
    return clues[rows, columns], scores[rows, columns]


def sigmoid(x: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-np.clip(x, -30, 30)))


class Ticks:
    """A claim is accepted if each of its figures is. A true one also says which figure fits."""

    def __init__(self, claims: Sequence[Labelled]) -> None:
        figures = [figure for each, _ in claims for figure in each]
        self.claim = np.array([at for at, (each, _) in enumerate(claims) for _ in each])
        self.is_true = np.array([is_true for _, is_true in claims])
        fits, self.no_equal = matrix([[fit for fit, _ in f.equal] for f in figures], FIT)
        values, _ = matrix([[value for _, value in f.equal] for f in figures], TICK)
        self.equal = np.concatenate([fits, values], 2)
        self.rivals, self.no_rival = matrix([f.rivals for f in figures], FIT)

    def odds(self, weights: np.ndarray) -> np.ndarray:
        _, own = best(self.equal, self.equal @ weights + self.no_equal)
        _, other = best(self.rivals, self.rivals @ weights[: len(FIT)] + self.no_rival)
        return own - np.logaddexp(other, 0)

    def gradient(self, weights: np.ndarray) -> np.ndarray:
        fit = weights[: len(FIT)]
        equal, own = best(self.equal, self.equal @ weights + self.no_equal)
        rival, other = best(self.rivals, self.rivals @ fit + self.no_rival)
        is_true, has_equal = self.is_true[self.claim], self.no_equal[:, 0] == 0

        ticked = sigmoid(own - np.logaddexp(other, 0))
        accepted = np.exp(np.bincount(self.claim, np.log(ticked)))[self.claim]
        wrongly = WRONG_TICK * accepted / (1 - accepted + 1e-4)
        by_odds = np.where(is_true, -1.0 * has_equal, wrongly) * (1 - ticked)
        found = by_odds @ equal
        found[: len(FIT)] -= (by_odds * sigmoid(other)) @ rival

        # With its value hidden, a true claim's words should still choose its figure, or none.
        words = np.where(has_equal, equal[:, : len(FIT)] @ fit, -50)
        total = np.logaddexp(np.logaddexp(words, other), 0)
        found[: len(FIT)] += (
            (is_true * (np.exp(words - total) - has_equal)) @ equal[:, : len(FIT)] / 2
        )
        found[: len(FIT)] += (is_true * np.exp(other - total)) @ rival / 2
        return found


class Corrections:
    def __init__(self, examples: Sequence[tuple[Clues, bool]]) -> None:
        self.clues = matrix([[clues] for clues, _ in examples], CORRECTION)[0][:, 0]
        self.is_right = np.array([is_right for _, is_right in examples])

    def gradient(self, weights: np.ndarray) -> np.ndarray:
        return (sigmoid(self.clues @ weights) - self.is_right) @ self.clues


def fitted(problem: Ticks | Corrections, start: Sequence[float]) -> np.ndarray:
    """By Adam."""
    prior = np.array(start, np.float32)
    weights, mean, square = prior.copy(), np.zeros_like(prior), np.zeros_like(prior)
    for step in range(1, STEPS + 1):
        gradient = problem.gradient(weights) + PULL * (weights - prior)
        mean, square = 0.9 * mean + 0.1 * gradient, 0.99 * square + 0.01 * gradient**2
        rate = 0.06 * (1 - step / STEPS) * np.sqrt(1 - 0.99**step) / (1 - 0.9**step)
        weights = (weights - rate * mean / (np.sqrt(square) + 1e-6)).astype(np.float32)
        weights = np.where(weights / prior > LEAST_KEPT, weights, LEAST_KEPT * prior)
    return weights


def examples_in(corpus: Path) -> Iterator[tuple[Claim, list[Example], list[bool]]]:
    """With whether a correction of each figure would be right. A corrected claim is a true one."""
    for name, filing, claims in with_filings(SETS["notes"], corpus):
        ledger = Ledger(name, filing, partial(figures_of, filing))
        for claim in [*claims, *(Claim(c.corrected, True) for c in claims if c.corrected)]:
            figures = stated_in(claim.text, ledger.proper_names)
            trials = [trial_of(f, holdings_for(f, [ledger]), claim.text) for f in figures]
            yield claim, list(map(Example.of, trials)), [_is_right(claim, t) for t in trials]


def _is_right(claim: Claim, trial: Trial) -> bool:
    named = trial.likeliest()
    if claim.is_true or named is None:
        return False
    return claim.is_corrected_by(trial.sought.stated.start, named.amount.value) is not False


def main(corpus: Path) -> None:
    found = [each for each in examples_in(corpus) if each[1]]
    ticks = Ticks([(examples, claim.is_true) for claim, examples, _ in found])
    corrections = Corrections(
        [
            (example.correction, is_right)
            for _, examples, rights in found
            for example, is_right in zip(examples, rights, strict=True)
            if example.correction
        ]
    )
    weights = [*fitted(ticks, [*FIT.values(), *TICK.values()])]
    weights += [*fitted(corrections, [*CORRECTION.values()])]
    for table, clues in {"FIT": FIT, "TICK": TICK, "CORRECTION": CORRECTION}.items():
        print(table, {clue: round(float(weights.pop(0)), 1) for clue in clues})


if __name__ == "__main__":
    main(Path(sys.argv[1]))
