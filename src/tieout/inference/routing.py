"""The one estimate that decides both where a prompt goes and how large a window it is given."""

import math
from dataclasses import dataclass

from tieout.inference.stages import Overflow

# Few and coarse, because a host reloads the model for each new size.
_WINDOW_STEPS = (8_192, 16_384, 32_768, 65_536)
# The answer may reserve one part in this many of a small window.
_PARTS_PER_ANSWER = 4


def cost(characters: int, max_tokens: int, overflow: Overflow) -> int:
    """The tokens that a call may need, by a pessimistic count."""
    return math.ceil((characters / overflow.chars_per_token + max_tokens) * overflow.safety_margin)


def answer_tokens(max_tokens: int, limit: int | None) -> int:
    """`max_tokens`, lowered so that most of a small limit is left for the prompt."""
    return min(max_tokens, limit // _PARTS_PER_ANSWER) if limit else max_tokens


@dataclass(frozen=True)
class CallSize:
    """What a call may need, against what the local host can hold."""

    overflow: Overflow
    threshold: int
    """0 lets the host itself say what is too long."""
    window: int | None
    characters: int
    max_tokens: int

    @property
    def cost(self) -> int:
        return cost(self.characters, self.max_tokens, self.overflow)

    @property
    def limit(self) -> int | None:
        return min(filter(None, (self.threshold, self.window)), default=None)

    @property
    def is_within_limit(self) -> bool:
        return self.limit is None or self.cost <= self.limit

    @property
    def is_tried_locally(self) -> bool:
        return self.is_within_limit or not self.threshold

    @property
    def context(self) -> int:
        """The window to ask the host for."""
        largest = _WINDOW_STEPS[-1]
        beyond = math.ceil(self.cost / largest) * largest
        step = next((step for step in _WINDOW_STEPS if step >= self.cost), beyond)
        return min(step, self.window or step)

    @property
    def room(self) -> int:
        """The characters of the longest prompt within the limit, up to this one's."""
        if self.limit is None:
            return self.characters
        tokens = math.floor(self.limit / self.overflow.safety_margin) - self.max_tokens - 1
        return max(0, min(self.characters, int(tokens * self.overflow.chars_per_token)))
