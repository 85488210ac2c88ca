"""A deterministic provider for trials: it answers with the first sentence of each passage."""

import json
import re
from collections.abc import Mapping
from typing import Any

from tieout.inference.models import MOCK
from tieout.inference.providers import Completion, Request
from tieout.text import sentences

_NUMBERED = re.compile(r"^\[(\d+)\] (\S.*)$", re.MULTILINE)
_CHARACTERS_PER_TOKEN = 4
_SHORTEST_SENTENCE = 60

_Passage = tuple[int, str]


class Mock:
    name = MOCK

    def complete(self, request: Request) -> Completion:
        prompt = request.prompt
        passages = [
            (int(n), sentences.split(text)[0]) for n, text in _NUMBERED.findall(prompt.user)
        ]
        passages.sort(key=lambda passage: len(passage[1]) < _SHORTEST_SENTENCE)
        passages = passages or [(1, "This is a mock reply. No model wrote it.")]
        if prompt.schema:
            text = json.dumps(_fill(prompt.schema, passages))
        else:
            text = f"[mock] {passages[0][1]}"
        return Completion(
            text, prompt.characters // _CHARACTERS_PER_TOKEN, len(text) // _CHARACTERS_PER_TOKEN
        )


def _fill(schema: Mapping[str, Any], passages: list[_Passage]) -> object:
    """A value of the schema's shape, with an item for each passage, and the first of any choice."""
    number, sentence = passages[0]
    match schema.get("type"):
        case "object":
            return {name: _fill(part, passages) for name, part in schema["properties"].items()}
        case "array" if "enum" in schema["items"]:
            return []
        case "array":
            return [_fill(schema["items"], [one]) for one in passages[: schema.get("maxItems", 3)]]
        case "string":
            return schema.get("enum", [sentence])[0]
        case _:
            return schema.get("enum", [number])[0]
