"""The tabs of a company's pages."""

COMPANY_TABS = {
    "Research": (),
    "Changes": ("changes",),
    "Earnings": ("earnings",),
    "Financials": ("financials",),
    "Insiders": ("insiders",),
    "Peers": ("peers",),
    "Filings": ("filings",),
    "Ask": ("questions",),
    "Search": ("search",),
    "Status": ("status",),
}
"""In order, each with its path under the company's. A template sets `tab` to one of the names."""
