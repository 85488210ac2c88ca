"""The JSON that the commands, the routes and MCP give, with one module to a subject."""

from decimal import Decimal
from typing import Annotated

from pydantic import BaseModel, ConfigDict, PlainSerializer, WithJsonSchema

DecimalText = Annotated[
    Decimal,
    PlainSerializer("{:f}".format, when_used="json"),
    WithJsonSchema({"type": "string", "format": "decimal"}),
]
"""Use it for every `Decimal`, which pydantic alone may write as `1.2E+9`."""


class Shape(BaseModel):
    """`model_validate(record)` reads a dataclass's attributes of the same names."""

    model_config = ConfigDict(
        frozen=True,
        from_attributes=True,
        use_attribute_docstrings=True,
        defer_build=True,
    )
