"""Data frames, for those who have installed pandas."""

from typing import TYPE_CHECKING, Any

from tieout.errors import TieoutError

if TYPE_CHECKING:
    from pandas import DataFrame


def data_frame(data: Any, **options: Any) -> "DataFrame":
    try:
        import pandas
    except ImportError as error:
        raise TieoutError("Data frames need pandas: pip install 'tieout[pandas]'") from error
    return pandas.DataFrame(data, **options)
