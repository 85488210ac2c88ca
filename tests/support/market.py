"""Invented filers as the SEC's bulk zips hold them, and a way to load them in this process."""

import json
import zipfile
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import timedelta
from types import SimpleNamespace

from tests.support.facts import filing
from tieout.core.periods.models import DAY, month_end
from tieout.jobs import codec, records
from tieout.market.loading import bulk, tasks


@dataclass
class Filer:
    cik: int
    ticker: str
    facts: list
    sic: int = 3674
    currency: str = "USD"
    notices: list = field(default_factory=list)
    """Each a form, the day it was filed, and its Items."""

    def facts_json(self):
        concepts = defaultdict(lambda: {"units": defaultdict(list)})
        for fact in self.facts:
            entry = {"end": fact.end, "val": float(fact.value), "filed": fact.filed}
            entry |= {"accn": f"{self.cik:010d}-{fact.filed:%y-00%m%d}", "form": fact.form}
            unit = fact.unit.replace("USD", self.currency)
            concepts[fact.concept.partition(":")[2]]["units"][unit].append(
                entry | {"start": fact.start}
            )
        whole = {"cik": self.cik, "entityName": self.ticker, "facts": {"us-gaap": concepts}}
        return json.dumps(whole, default=str).encode()

    def submissions_json(self):
        columns = {
            "accessionNumber": [f"{self.cik:010d}-00-{n:06d}" for n in range(len(self.notices))],
            "form": [form for form, _, _ in self.notices],
            "filingDate": [day for _, day, _ in self.notices],
            "items": [items for _, _, items in self.notices],
        }
        industry = {"sic": str(self.sic), "sicDescription": f"Trade {self.sic}"}
        known = {"name": f"{self.ticker.title()} Corp", "tickers": [self.ticker]} | industry
        return json.dumps(known | {"filings": {"recent": columns}}).encode()


def quarterly(first_year, quarters, *, sales=100, growth=0, margin=0.1, closes_in=12):
    """Reports filed 30 days after each quarter, whose sales rise by `growth` from `sales`."""

    def close(number):
        return month_end(first_year - 1, closes_in + 3 * number)

    def column(after, through):
        total = sum(sales + growth * number for number in range(after, through))
        amounts = {"Revenues": total, "NetIncomeLoss": round(total * margin, 2)}
        return {f"{close(after) + DAY}..{close(through)}": amounts} if after >= 0 else {}

    facts = []
    for now in range(1, quarters + 1):
        opening, columns = (now - 1) // 4 * 4, {}
        for after in {opening, now - 1} if now % 4 else {opening}:
            columns |= column(after, now) | column(after - 4, now - 4)
        columns[str(close(now))] = {"Assets": 10 * sales}
        facts += filing("10-Q" if now % 4 else "10-K", str(close(now) + timedelta(30)), columns)
    return facts


def zips(folder, filers, **replaced):
    """`replaced` gives other content for a ticker's facts."""
    paths = folder / "companyfacts.zip", folder / "submissions.zip"
    with (
        zipfile.ZipFile(paths[0], "w", zipfile.ZIP_DEFLATED) as facts,
        zipfile.ZipFile(paths[1], "w", zipfile.ZIP_DEFLATED) as submissions,
    ):
        for filer in filers:
            name = f"CIK{filer.cik:010d}.json"
            facts.writestr(name, replaced.get(filer.ticker) or filer.facts_json())
            submissions.writestr(name, filer.submissions_json())
    return paths


def load(db, facts, submissions):
    """Runs each job as it is waited for. Returns the final progress."""

    def run(job_id):
        task = codec.task_from(tasks.LoadMarketShard, db.run(records.get, job_id).params)
        return SimpleNamespace(result=db.run(tasks.load_shard(task, db).save))

    *_, progress = bulk.load(db, facts, submissions, run)
    return progress


def values(table):
    """Of a screen or a comparison, by ticker."""
    return {
        row.company.ticker: [amount and float(amount.value) for amount in row.amounts]
        for row in table.rows
    }


MARKET = (
    Filer(1, "GROW", quarterly(2022, 14, growth=10, margin=0.2)),
    Filer(2, "FLAT", quarterly(2022, 14, sales=200), notices=[("NT 10-Q", "2025-05-12", "")]),
    Filer(3, "JAN", quarterly(2023, 14, sales=50, growth=1, closes_in=1)),
    Filer(4, "GONE", quarterly(2021, 9, sales=300)),
    Filer(5, "YEN", quarterly(2022, 14, sales=9000), currency="JPY"),
    Filer(6, "SHOP", quarterly(2022, 13, sales=400), sic=5331),
    Filer(129, "BANK", quarterly(2022, 14, sales=20), sic=6021),
)
"""All but GONE and SHOP last reported on the quarter to June or July 2025."""
