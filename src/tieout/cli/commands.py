"""Every command, as `tieout --help` lists it. The help reads this and imports no command."""

from typing import NamedTuple


class ListedCommand(NamedTuple):
    name: str
    module: str
    """The module of `tieout.cli` whose `app` has it."""
    summary: str
    """It fits on one line of the help. The command's docstring is its own, longer help."""


_ROWS = {
    "Research": (
        ("demo", "demo", "Try everything on invented companies."),
        ("research", "research", "Turn a company's filings into a cited report."),
        ("ask", "ask", "Answer a question, with its sources and working."),
        ("search", "search", "Find passages by their words and their meaning."),
        ("changes", "changes", "Show what changed in the latest report."),
        ("insiders", "insiders", "Show what insiders bought and sold."),
        ("letters", "letters", "Show the SEC's comment letters and the replies."),
        ("note", "advisory", "Write an advisory note from a market signal."),
    ),
    "Figures": (
        ("financials", "financials", "Show the statements in standard lines, with ratios."),
        ("statements", "statements", "Show the statements as reported."),
        ("earnings", "earnings", "Show results and guidance from earnings releases."),
        ("segments", "series", "Show segments, products, regions and KPIs."),
        ("series", "series", "Follow any row or KPI through the filings."),
        ("tables", "tables", "List, find and export a filing's tables."),
        ("metrics", "metrics", "List the standard lines and ratios."),
    ),
    "Across companies": (
        ("screen", "screen", "Find the companies for which a condition holds."),
        ("compare", "screen", "Line a company up with its peers."),
        ("market", "market", "Load every company's figures, for screens and peers."),
    ),
    "On plain files": (
        ("check", "check", "Tie out each figure and quotation in a draft."),
        ("diff", "diff", "Show what changed between two filings."),
        ("parse", "parse", "Read filings into Items and facts."),
    ),
    "Filings": (
        ("ingest", "ingest", "Fetch and store a company's filings."),
        ("import", "ingest", "Store filings from disk."),
        ("watch", "watch", "Choose the companies to follow."),
        ("remove", "remove", "Remove a company from the store."),
    ),
    "Processes": (
        ("up", "up", "Run everything on this machine."),
        ("serve", "serve", "Serve the site and the JSON API."),
        ("mcp", "mcp", "Serve an AI assistant, by the Model Context Protocol."),
        ("worker", "worker", "Take jobs and run them."),
        ("scheduler", "scheduler", "Poll EDGAR for the watchlist's new filings."),
        ("orchestrator", "advisory", "Run the advisory service."),
    ),
    "Operating": (
        ("status", "status", "Show the queue, the workers and the models' use."),
        ("doctor", "doctor", "Check the setup, and say how to fix each fault."),
        ("signin", "signin", "Print a link that signs you in to the site."),
        ("jobs", "jobs", "List, retry, cancel and pause jobs."),
        ("db", "db", "Back up, restore and manage the database."),
    ),
}
PANELS = {panel: [ListedCommand(*row) for row in rows] for panel, rows in _ROWS.items()}
