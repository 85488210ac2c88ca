"""Search results as JSON, for the command line, the API and the MCP server alike."""

from tieout.search.models import Hit, Results


def as_json(results: Results) -> dict[str, object]:
    return {"hits": [_hit(hit) for hit in results.hits], "notice": results.notice}


def _hit(hit: Hit) -> dict[str, object]:
    return {
        "text": hit.text,
        "accession": hit.filing.accession,
        "item": hit.item,
        "heading": hit.heading,
        "excerpt": hit.excerpt,
        "cik": hit.company.cik,
        "company": hit.company.name,
        "form": hit.filing.form,
        "filed": hit.filing.filed.isoformat(),
        "fiscal_year": hit.filing.fiscal_year,
        "url": hit.filing.sec_url if hit.filing.is_on_edgar else None,
        "parse_id": hit.parse_id,
        "block_ids": list(hit.block_ids),
        "also_in": [filing.accession for filing in hit.also_in],
    }
