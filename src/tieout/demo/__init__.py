"""Invented companies' filings, for `tieout demo`.

`companies.yaml` has the figures, `books` makes statements of them, `templates/` has the words,
and `typeset` lays those out as a filing agent would.
"""

from collections.abc import Iterable
from decimal import Decimal
from importlib.resources import files
from typing import Any

import yaml
from jinja2 import Environment, PackageLoader, StrictUndefined
from pydantic import TypeAdapter

from tieout.demo.books import SampleCompany, SampleFiling, books
from tieout.demo.peers import peers_of
from tieout.demo.typeset import typeset

SAMPLE_TICKERS = ("XMPLA", "XMPLB")
"""Those that are researched. The others are there to be compared with."""


def sample_companies() -> list[SampleCompany]:
    researched = TypeAdapter(list[SampleCompany]).validate_python(_data("companies.yaml"))
    return [*researched, *peers_of(researched[0])]


def submissions() -> dict[str, bytes]:
    """The researched companies' main filings, as EDGAR's full-submission text, by accession."""
    researched = (company for company in sample_companies() if company.ticker in SAMPLE_TICKERS)
    return _rendered((company, filing) for company in researched for filing in company.filings)


def supplements() -> dict[str, bytes]:
    """The rest: further releases, the peers' reports, insiders' forms, letters and a proxy."""
    companies = sample_companies()
    filings = (
        (company, filing)
        for company in companies
        for filing in (
            company.further_releases if company.ticker in SAMPLE_TICKERS else company.filings
        )
    )
    return _rendered(filings) | _insiders_forms(companies[0]) | _supporting(companies[0])


def loose_files() -> dict[str, bytes]:
    """By name: a memo with one wrong figure, and a foreign filer's annual report."""
    return {
        "memo.md": files(__name__).joinpath("memo.md").read_bytes(),
        "foreign-20-F.htm": _templates().get_template("20-F.j2").render().encode(),
    }


def _rendered(filings: Iterable[tuple[SampleCompany, SampleFiling]]) -> dict[str, bytes]:
    template = _templates().get_template("submission.j2")
    rendered = {}
    for company, filing in filings:
        number = (*company.filings, *company.further_releases).index(filing) + 1
        accession = f"{company.cik:010d}-{filing.filed:%y}-{number:06d}"
        text = template.render(
            company=company, filing=filing, accession=accession, books=books(company, filing)
        )
        rendered[accession] = text.encode("ascii", "xmlcharrefreplace")
    return rendered


def _insiders_forms(company: SampleCompany) -> dict[str, bytes]:
    template = _templates().get_template("4.j2")
    rendered = {}
    for insider in _data("insiders.yaml"):
        held = insider["held"]
        for number, trade in enumerate(insider["trades"], 1):
            held += trade["shares"]
            accession = f"{insider['cik']:010d}-{trade['day']:%y}-{number:06d}"
            text = template.render(company=company, insider=insider, trade=trade, held=held)
            rendered[accession] = text.encode()
    return rendered


def _supporting(company: SampleCompany) -> dict[str, bytes]:
    template = _templates().get_template("supporting.j2")
    rendered = {}
    for number, filing in enumerate(_data("supporting.yaml"), 101):
        accession = f"{company.cik:010d}-{filing['filed']:%y}-{number:06d}"
        rendered[accession] = template.render(filing, company=company, accession=accession).encode()
    return rendered


def _data(name: str) -> Any:
    return yaml.safe_load(files(__name__).joinpath(name).read_bytes())


def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader(__name__),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(
        typeset=typeset,
        day=lambda day: f"{day:%B} {day.day}, {day.year}",
        usd=lambda millions: f"${abs(millions):,.1f} million",
        percent_of=lambda part, whole: f"{abs(Decimal(part) / whole):.1%}",
    )
    return templates
