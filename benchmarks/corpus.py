"""A folder of real filings laid out by URL, served by the tests' loopback EDGAR."""

import gzip
import os
import re
import tempfile
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path

from tests.support import model_servers
from tests.support.edgar import fake_edgar
from tieout.errors import TieoutError
from tieout.filings import importing
from tieout.filings.documents import MAIN
from tieout.runtime.settings.general import Settings
from tieout.runtime.store import open_store
from tieout.text import sentences

_OWN_VARIABLES = ("ANTHROPIC_", "OPENAI_", "LLM_", "TIEOUT_")


def clear_environment():
    """So that a benchmark spends no key and touches no store or model server of the user's."""
    for name in list(os.environ):
        if name.startswith(_OWN_VARIABLES) and name != "TIEOUT_CACHE":
            del os.environ[name]
    os.environ["TIEOUT_MODEL_PORTS"] = "off"


@contextmanager
def new_home():
    with tempfile.TemporaryDirectory() as home:
        Path(home).chmod(0o755)
        yield Settings(home=home, database_url=None)


def filings_by_company(folder):
    """Each company's readable filings, oldest first."""
    found = defaultdict(dict)
    with new_home() as settings, open_store(settings) as db:
        for source in importing.sources(Path(folder)):
            try:
                each = importing.read(source, db)
            except TieoutError:
                continue
            found[each.filing.cik].setdefault(each.filing.accession, each)
    return {
        cik: sorted(own.values(), key=lambda each: each.filing.filed) for cik, own in found.items()
    }


@contextmanager
def edgar_of(folder, filings):
    """It knows the companies and their company facts. Their filings appear through `file`."""
    with fake_edgar() as edgar:
        for cik, own in filings.items():
            edgar.register(cik, own[-1].company.name, *own[-1].company.tickers)
            path = f"api/xbrl/companyfacts/CIK{cik:010d}.json"
            if (facts := Path(folder) / f"{path}.gz").exists():
                edgar.files[f"/{path}"] = gzip.decompress(facts.read_bytes())
        yield edgar


def file(edgar, found):
    filing, (main, *exhibits) = found.filing, found.documents
    cik, accession = filing.cik, filing.accession
    rows = ""
    for exhibit in exhibits:
        name = exhibit.name.removesuffix(".gz")
        edgar.attach(cik, accession, name, unpacked(exhibit))
        rows += f"<tr><td></td><td></td><td><a href='{name}'></a></td><td>{exhibit.type}</td></tr>"
    index = f"<html><table class='tableFile'>{rows}</table></html>"
    edgar.attach(cik, accession, f"{accession}-index.html", index.encode())
    dates = str(filing.filed), str(filing.period_end or "")
    name = "main.htm" if main.type == MAIN else ""
    edgar.attach(cik, accession, name or f"{accession}.txt", unpacked(main))
    edgar.file(cik, filing.form, *dates, name=name, accession=accession)


def first_sentences(user_text):
    """A stand-in model's reply: the first sentence of as many passages as it may cite."""
    most = int(re.findall(r"Write at most (\d+)", user_text)[-1])
    passages = model_servers.passages_in(user_text).items()
    made = [(sentences.split(text)[0], number) for number, text in passages if len(text) > 80]
    return model_servers.claims(*made[:most])


def unpacked(document):
    return gzip.decompress(document.content) if document.name.endswith(".gz") else document.content
