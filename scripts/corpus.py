"""Fetch from EDGAR the real filings that tests read. It skips what it has, so it can be resumed.

python -m scripts.corpus
"""

import gzip
import sys
import time
from contextlib import closing
from functools import partial
from itertools import chain

from tests.support import corpus
from tieout.edgar.client import Edgar
from tieout.edgar.errors import NotOnEdgarError
from tieout.errors import TieoutError
from tieout.runtime.settings.edgar import identity_of
from tieout.runtime.settings.general import Settings


class SoloPace:
    """Half of EDGAR's allowance, with no store to share it through."""

    def wait_for_turn(self):
        time.sleep(1 / 5)

    def hold_off(self, seconds, reason):
        """The error that follows ends the run."""


def fetch(edgar, folder, files, other_paths):
    """Returns the paths that EDGAR does not have."""
    sources = {file.path: partial(_document, edgar, file) for file in files}
    sources |= {path: partial(edgar.file, path) for path in other_paths}
    missing = []
    for path, download in sources.items():
        target = folder / f"{path}.gz"
        if target.exists():
            continue
        print(path, flush=True)
        try:
            content = download()
        except NotOnEdgarError:
            missing.append(path)
            continue
        target.parent.mkdir(parents=True, exist_ok=True)
        unfinished = target.with_suffix(".part")
        unfinished.write_bytes(gzip.compress(content, compresslevel=6))
        unfinished.replace(target)
    return missing


def _document(edgar, file):
    """A main document keeps the name that tests know it by, whatever EDGAR calls it."""
    try:
        return edgar.document(file.cik, file.accession, file.name)
    except NotOnEdgarError:
        if not file.is_main or not (name := _main_name(edgar, file)):
            raise
    return edgar.document(file.cik, file.accession, name)


def _main_name(edgar, file):
    listed = edgar.submissions(file.cik)
    older = (e for page in listed.older_pages for e in edgar.older_page(file.cik, page.name))
    entries = chain(listed.recent, older)
    return next((entry.document for entry in entries if entry.accession == file.accession), "")


def main():
    settings = Settings()
    try:
        with closing(Edgar(identity_of(settings), SoloPace(), settings.edgar_url)) as edgar:
            missing = fetch(edgar, corpus.FETCHED, corpus.listed_files(), corpus.OTHER_FILES)
    except TieoutError as error:
        sys.exit(f"{error} `make corpus` carries on from here.")
    if missing:
        sys.exit("EDGAR does not have these:\n" + "\n".join(missing))
    print(f"The corpus is in {corpus.FETCHED}.")


if __name__ == "__main__":
    main()
