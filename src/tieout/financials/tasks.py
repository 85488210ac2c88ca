"""The job that builds a company's standard values and stores them."""

from dataclasses import dataclass
from typing import ClassVar

from tieout.db import Connection, Database
from tieout.financials import store
from tieout.financials.standard.build import standard_values
from tieout.financials.standard.versions import StandardValues
from tieout.jobs.tasks import Outcome, Result, Skipped, Task


@dataclass(frozen=True)
class StoreStandardValues(Task):
    type: ClassVar[str] = "standard_values"

    cik: int
    inputs: str
    """What it was asked for, so that no job which began earlier stands in for it."""

    def describe(self) -> str:
        return "store the company's standard values"


@dataclass(frozen=True)
class StandardValuesBuilt:
    cik: int
    inputs: str
    values: StandardValues

    def save(self, conn: Connection) -> Result:
        store.save_standard_values(conn, self.cik, self.inputs, self.values)
        return {"values": len(self.values.latest.values)}


def due(conn: Connection, cik: int) -> list[Task]:
    inputs = store.inputs(conn, cik)
    return [] if store.stored_inputs(conn, cik) == inputs else [StoreStandardValues(cik, inputs)]


def store_standard_values(cik: int, db: Database) -> Outcome:
    # Read first: if more facts arrive meanwhile, the values are seen to be out of date.
    inputs = db.run(store.inputs, cik)
    if db.run(store.stored_inputs, cik) == inputs:
        return Skipped("they are up to date")
    return StandardValuesBuilt(cik, inputs, standard_values(db.run(store.facts, cik)))
