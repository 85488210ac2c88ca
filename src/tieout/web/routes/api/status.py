"""Why a company's research is out of date, and how the fleet is doing."""

from dataclasses import dataclass

from fastapi import APIRouter

from tieout.pipeline import status
from tieout.web.path_parameters import NamedCompany
from tieout.web.site import Store

router = APIRouter(prefix="/api", tags=["status"])


@dataclass(frozen=True, kw_only=True)
class FleetJson(status.FleetOverview):
    local_share: float | None


@router.get("/companies/{company}/status")
def get_freshness(db: Store, company: NamedCompany) -> status.Freshness:
    """Whether the research is out of date, and which job holds it up."""
    return db.run(status.freshness, company.cik)


@router.get("/status")
def get_status(db: Store) -> FleetJson:
    """The queue, the workers, the latest failures and the use of models."""
    overview = db.run(status.overview)
    return FleetJson(**vars(overview), local_share=overview.usage.local_share)
