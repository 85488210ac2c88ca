"""Questions answered in this process, and the steps of a model that answers them."""

import json

from tieout.answers.tasks import AnswerQuestion, answer_question
from tieout.filings.tasks import IngestFiling
from tieout.research.writers.quoting.writer import QuotingWriter

SAMPLE_CIK = 9_900_101


def without_model(db, question, cik=SAMPLE_CIK):
    task = AnswerQuestion.of(cik, question)
    outcome = answer_question(
        task, db, None, lambda _: QuotingWriter(), lambda _: None, [IngestFiling.type]
    )
    return outcome.answer


def step(name="answer", words="", *expressions, in_words=False):
    wanted = [{"company": "XMPLA", "expression": each} for each in expressions]
    return json.dumps({"step": name, "words": words, "expressions": wanted, "in_words": in_words})


def stepping(*steps, then=None):
    """A model that takes these steps, the last over and over, and writes as `then` does."""
    left = list(steps or [step()])

    def reply(prompt):
        if "\nMetrics: " not in prompt:
            return then(prompt)
        return left.pop(0) if len(left) > 1 else left[0]

    return reply
