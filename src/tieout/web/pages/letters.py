"""The SEC's reviews of a company's filings."""

from fastapi import APIRouter, Response

from tieout.web.path_parameters import NamedCompany
from tieout.web.rendering import Render
from tieout.web.site import Read

router = APIRouter(prefix="/companies/{company}/letters")


@router.get("")
def letters_page(page: Render, read: Read, company: NamedCompany) -> Response:
    return page("company/filings/letters.html", company=company, threads=read.letters(company))
