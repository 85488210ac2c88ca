"""Keep company facts, and the standard values that are built from all that is stored."""

from collections.abc import Iterable
from datetime import date

from tieout.core.fingerprint import fingerprint
from tieout.db import Connection, fetch_value
from tieout.filings import parses
from tieout.filings.models import Filing, FilingState
from tieout.filings.store import filings_of
from tieout.financials import own_versions
from tieout.financials.earnings import store as earnings
from tieout.financials.earnings.filling import filled
from tieout.financials.inline import filed_facts
from tieout.financials.models import FiledFact, Split, Statements
from tieout.financials.standard import derived
from tieout.financials.standard.build import CONCEPTS, RECIPES, standard_values
from tieout.financials.standard.packing import PackedValues, pack, unpack
from tieout.financials.standard.versions import StandardValues

_COLUMNS = """concept, unit, period_start, period_end, value, accession, form, filed,
              filing_year, filing_period"""


def save_company_facts(conn: Connection, cik: int, facts: Iterable[FiledFact]) -> int:
    """Add the versions that are not yet stored, and count them. No row is ever rewritten."""
    with conn.transaction():
        # A unique index over six columns would outweigh the table, so writers take turns instead.
        conn.execute("SELECT pg_advisory_xact_lock(hashtextextended('company facts', %s))", [cik])
        stored = set(
            conn.execute(
                """SELECT concept, unit, period_start, period_end, value, accession
                   FROM company_facts WHERE cik = %s""",
                [cik],
            )
        )
        versions = {(f.concept, f.unit, f.start, f.end, f.value, f.accession): f for f in facts}
        new = {version: fact for version, fact in versions.items() if version not in stored}
        with conn.cursor().copy(f"COPY company_facts (cik, {_COLUMNS}) FROM STDIN") as copy:
            for version, f in new.items():
                copy.write_row((cik, *version, f.form, f.filed, f.filing_year, f.filing_period))
    return len(new)


def stamp(conn: Connection, cik: int) -> str:
    """Changes whenever the company's facts do, since they are only ever added to."""
    return str(fetch_value(conn, "SELECT count(*) FROM company_facts WHERE cik = %s", [cik]))


def inputs(conn: Connection, cik: int) -> str:
    """Changes whenever the standard values might: with the facts, the parses or the code."""
    query = "SELECT count(*), sum(value) FROM company_facts WHERE cik = %s"
    of_facts = conn.execute(query, [cik]).fetchone()
    of_filings = [(key, f.accession, f.filed) for key, f in sorted(_parsed(conn, cik).items())]
    return fingerprint(RECIPES, of_facts, of_filings, length=16)


def stored_inputs(conn: Connection, cik: int) -> str | None:
    row = conn.execute("SELECT inputs FROM standard_builds WHERE cik = %s", [cik]).fetchone()
    return row[0] if row else None


def statements(conn: Connection, cik: int, as_of: date | None = None) -> Statements:
    """As stored or, until the job has caught up, built from the facts. Empty with no facts."""
    values = _stored(conn, cik, inputs(conn, cik), with_earlier=as_of is not None)
    values = values or standard_values(facts(conn, cik))
    reported = values.known_on(as_of) if as_of else values.latest
    return derived.completed(filled(reported, earnings.releases(conn, cik, as_of)))


def splits(conn: Connection, cik: int) -> tuple[Split, ...] | None:
    """None without company facts, which alone are sure to show every split since 2009."""
    if stamp(conn, cik) == "0":
        return None
    query = "SELECT outline FROM standard_builds WHERE cik = %s AND inputs = %s"
    outline = fetch_value(conn, query, [cik, inputs(conn, cik)])
    return (unpack(PackedValues(outline, {})).latest if outline else statements(conn, cik)).splits


def every_version(conn: Connection, cik: int) -> StandardValues:
    """The reported lines, as each filing gave them."""
    stored = _stored(conn, cik, inputs(conn, cik), with_earlier=True)
    return stored or standard_values(facts(conn, cik))


def save_standard_values(conn: Connection, cik: int, inputs: str, values: StandardValues) -> None:
    packed = pack(values)
    rows = [(cik, key, *line) for key, line in packed.lines.items()]
    # The upsert makes two writers take turns.
    conn.execute(
        """INSERT INTO standard_builds (cik, inputs, outline) VALUES (%s, %s, %s)
           ON CONFLICT (cik) DO UPDATE SET inputs = excluded.inputs, outline = excluded.outline""",
        [cik, inputs, packed.outline],
    )
    conn.execute("DELETE FROM standard_values WHERE cik = %s", [cik])
    conn.cursor().executemany(
        "INSERT INTO standard_values (cik, metric, latest, earlier) VALUES (%s, %s, %s, %s)", rows
    )


def _stored(conn: Connection, cik: int, inputs: str, with_earlier: bool) -> StandardValues | None:
    # One query, so that the outline and the values are of the same build.
    rows = conn.execute(
        """SELECT NULL, outline, NULL FROM standard_builds
           WHERE cik = %(cik)s AND inputs = %(inputs)s
           UNION ALL
           SELECT metric, latest, CASE WHEN %(earlier)s THEN earlier END FROM standard_values
           WHERE cik = %(cik)s""",
        {"cik": cik, "inputs": inputs, "earlier": with_earlier},
        binary=True,
    )
    packed = {key: (latest, earlier) for key, latest, earlier in rows}
    if None not in packed:
        return None
    outline, _ = packed.pop(None)
    return unpack(PackedValues(outline, packed))


def _parsed(conn: Connection, cik: int) -> dict[int, Filing]:
    return {
        filing.parse_id: filing
        for filing in filings_of(conn, cik)
        if filing.parse_id is not None and filing.state is FilingState.STORED
    }


def facts(conn: Connection, cik: int) -> list[FiledFact]:
    """Company facts and the inline facts of stored filings."""
    stored = _parsed(conn, cik)
    inline = [
        fact
        for parse_id, facts in parses.facts(conn, stored, CONCEPTS).items()
        for fact in filed_facts(stored[parse_id], facts)
    ]
    periodic = [parse_id for parse_id, filing in stored.items() if filing.spec.is_periodic]
    for parse_id in parses.with_row(conn, periodic, own_versions.LABELS):
        inline += filed_facts(stored[parse_id], own_versions.facts_of(parses.load(conn, parse_id)))
    return [*company_facts(conn, cik, CONCEPTS), *inline]


def concepts(conn: Connection, cik: int) -> list[str]:
    """All that the company's facts have."""
    query = "SELECT DISTINCT concept FROM company_facts WHERE cik = %s ORDER BY concept"
    return [concept for (concept,) in conn.execute(query, [cik])]


def company_facts(conn: Connection, cik: int, wanted: Iterable[str]) -> list[FiledFact]:
    query = f"SELECT {_COLUMNS} FROM company_facts WHERE cik = %s AND concept = ANY(%s)"
    return [FiledFact(*row) for row in conn.execute(query, [cik, list(wanted)], binary=True)]
