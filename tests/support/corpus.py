"""Real filings laid out by URL: a copy beside the checkout, or what `make corpus` fetched."""

import gzip
from dataclasses import dataclass
from pathlib import Path

import pytest

from tieout.runtime.settings.general import Settings

FETCHED = Settings().cache / "corpus"
_BESIDE = Path(__file__).resolve().parents[3] / "shared" / "edgar"
CORPUS = _BESIDE if _BESIDE.is_dir() else FETCHED

needs_corpus = pytest.mark.skipif(
    not CORPUS.is_dir(), reason="there is no corpus of real filings: `make corpus` fetches one"
)

OTHER_FILES = (
    "Archives/edgar/daily-index/2018/QTR4/master.20181231.idx",
    "submissions/CIK0000320193.json",
    *(f"api/xbrl/companyfacts/CIK{cik:010d}.json" for cik in (104169, 320193, 354950, 1045810)),
)


@dataclass(frozen=True)
class ListedFile:
    cik: int
    accession: str
    name: str
    is_main: bool

    @property
    def path(self):
        return f"Archives/edgar/data/{self.cik}/{self.accession.replace('-', '')}/{self.name}"


def listed_files():
    lines = Path(__file__).with_suffix(".txt").read_text().splitlines()
    rows = [line.split() for line in lines if line and not line.startswith("#")]
    return [
        ListedFile(int(cik), accession, name, is_main=position == 0)
        for cik, accession, *names in rows
        for position, name in enumerate(names)
        if name != "-"
    ]


def real_document(name):
    """The bytes of the one file with this name or path, such as `aapl-20250927.htm`."""
    files = list(CORPUS.rglob(f"{name}.gz"))
    if not files and CORPUS == FETCHED:
        pytest.skip(f"`make corpus` has not fetched {name}")
    (file,) = files
    return gzip.decompress(file.read_bytes())
