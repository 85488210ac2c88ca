"""Two invented companies' filings, for `tieout demo`.

`companies.yaml` has the figures, `books` makes statements of them, `templates/` has the words,
and `typeset` lays those out as a filing agent would.
"""

from decimal import Decimal
from importlib.resources import files

import yaml
from jinja2 import Environment, PackageLoader, StrictUndefined
from pydantic import TypeAdapter

from tieout.demo.books import SampleCompany, books
from tieout.demo.typeset import typeset

SAMPLE_TICKERS = ("XMPLA", "XMPLB")


def submissions() -> dict[str, bytes]:
    """Each filing as EDGAR's full-submission text, by accession, in order of company and date."""
    data = yaml.safe_load(files(__name__).joinpath("companies.yaml").read_bytes())
    template = _templates().get_template("submission.j2")
    rendered = {}
    for company in TypeAdapter(list[SampleCompany]).validate_python(data):
        for number, filing in enumerate(company.filings, 1):
            accession = f"{company.cik:010d}-{filing.filed:%y}-{number:06d}"
            text = template.render(
                company=company, filing=filing, accession=accession, books=books(company, filing)
            )
            rendered[accession] = text.encode("ascii", "xmlcharrefreplace")
    return rendered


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
