"""Reading and writing the list of each company's filings."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date, timedelta
from typing import Any

from tieout.core.forms import FORMS, FormSpec, names_of
from tieout.db import Connection, fetch_all, fetch_one, fetch_value
from tieout.filings.models import LOCAL_PREFIX, Filing, FilingState, ItemOutline
from tieout.parsing.models import SectionStatus

_LISTED_COLUMNS = ("cik", "accession", "form", "filed", "period_end", "document")
_SELECT = """
    SELECT f.cik, f.accession, f.form, f.filed, f.period_end, f.document, f.state, f.gap,
           f.predecessor, f.parse_id, p.parser_version, p.fiscal_year, p.fiscal_period, p.outline,
           NOT (SELECT is_invented FROM companies c WHERE c.cik = f.cik) AS is_on_edgar
    FROM filings f LEFT JOIN parses p ON p.id = f.parse_id
"""


def filings_of(conn: Connection, cik: int) -> list[Filing]:
    """Those that a report rests on. In every state, oldest first.

    One of a background form joins them only once it has been read and found to have an Item, as
    a 6-K with results has.
    """
    query = f"""{_SELECT} WHERE f.cik = %s AND (f.form <> ALL(%s) OR p.outline <> '[]')
                ORDER BY f.filed, f.accession"""
    return fetch_all(conn, _filing, query, [cik, names_of(lambda form: form.is_background)])


def all_filings_of(conn: Connection, cik: int) -> list[Filing]:
    return of_forms(conn, cik, lambda _: True)


def of_forms(conn: Connection, cik: int, is_wanted: Callable[[FormSpec], bool]) -> list[Filing]:
    """In every state, oldest first."""
    query = _SELECT + "WHERE f.cik = %s AND f.form <> ALL(%s) ORDER BY f.filed, f.accession"
    return fetch_all(conn, _filing, query, [cik, names_of(lambda form: not is_wanted(form))])


def filing(conn: Connection, accession: str, cik: int | None = None) -> Filing | None:
    """Several registrants can share an accession; without `cik`, any that has it stored."""
    query = (
        _SELECT
        + """WHERE f.accession = %s AND f.cik = coalesce(%s, f.cik)
             ORDER BY f.parse_id IS NULL, f.cik LIMIT 1"""
    )
    return fetch_one(conn, _filing, query, [accession, cik])


def covers_of(conn: Connection, cik: int) -> list[tuple[date, str | None, str | None]]:
    """The day of each stored filing, with the company's name and first ticker on its cover."""
    query = """SELECT filed, structure #>> '{0,company}', structure #>> '{0,tickers,0}'
               FROM filings JOIN parses ON parses.id = parse_id
               WHERE cik = %s AND state = 'stored' AND form <> ALL(%s) ORDER BY filed"""
    return conn.execute(query, [cik, names_of(lambda form: form.is_background)]).fetchall()


def add(conn: Connection, listed: Iterable[Filing]) -> None:
    """Record the filings that are not yet known."""
    conn.cursor().executemany(
        """INSERT INTO filings (cik, accession, form, filed, period_end, document, predecessor)
           VALUES (%s, %s, %s, %s, %s, %s, %s) ON CONFLICT DO NOTHING""",
        [[*(getattr(f, name) for name in _LISTED_COLUMNS), f.predecessor] for f in listed],
    )


def correct(conn: Connection, listed: Sequence[Filing]) -> None:
    """Take EDGAR's full word for the filings that came from a feed or from disk."""
    columns = [[getattr(f, name) for f in listed] for name in _LISTED_COLUMNS]
    conn.execute(
        """UPDATE filings f SET form = l.form, filed = l.filed, document = l.document,
                                period_end = coalesce(l.period_end, f.period_end)
           FROM unnest(%s::bigint[], %s::text[], %s::text[], %s::date[], %s::date[], %s::text[])
                AS l (cik, accession, form, filed, period_end, document)
           WHERE (f.cik, f.accession) = (l.cik, l.accession)
             AND (f.form, f.filed, f.document) <> (l.form, l.filed, l.document)""",
        columns,
    )


def mark_seen(conn: Connection, listed: Sequence[Filing]) -> list[Filing]:
    """Remember these accessions, fetched or not, and return those never seen before."""
    first_seen = conn.execute(
        """INSERT INTO seen_accessions (cik, accession)
           SELECT * FROM unnest(%s::bigint[], %s::text[]) ORDER BY 1, 2
           ON CONFLICT DO NOTHING RETURNING cik, accession""",
        [[f.cik for f in listed], [f.accession for f in listed]],
    )
    by_key = {(f.cik, f.accession): f for f in listed}
    return [by_key[cik, accession] for cik, accession in first_seen]


def is_seen(conn: Connection, listed: Filing) -> bool:
    query = "SELECT true FROM seen_accessions WHERE (cik, accession) = (%s, %s)"
    return bool(fetch_value(conn, query, [listed.cik, listed.accession]))


def mark_awaited(conn: Connection, listed: Iterable[Filing]) -> None:
    """Note that EDGAR should have these, so that a gap in one is not taken for final."""
    conn.cursor().executemany(
        """UPDATE filings SET awaited_since = coalesce(awaited_since, now())
           WHERE (cik, accession) = (%s, %s)""",
        [(f.cik, f.accession) for f in listed],
    )


def mark_announced(conn: Connection, found: Iterable[Filing]) -> None:
    """Note that a poll has found these, so that they are news, and awaited."""
    conn.cursor().executemany(
        """UPDATE filings SET announced_at = now(), awaited_since = coalesce(awaited_since, now())
           WHERE (cik, accession) = (%s, %s)""",
        [(f.cik, f.accession) for f in found],
    )


def just_announced(conn: Connection, cik: int) -> set[str]:
    """The accessions that a poll has found in the last day."""
    query = """SELECT accession FROM filings
               WHERE cik = %s AND announced_at > now() - interval '1 day'"""
    return {accession for (accession,) in conn.execute(query, [cik])}


def awaited(conn: Connection, newer_than: timedelta, cik: int | None = None) -> list[Filing]:
    """Those with a gap that were announced, filed or sent wrong that recently."""
    query = (
        _SELECT
        + """WHERE f.gap <> '' AND f.cik = coalesce(%s, f.cik)
               AND coalesce(f.awaited_since, f.filed) > now() - %s ORDER BY f.cik, f.accession"""
    )
    return fetch_all(conn, _filing, query, [cik, newer_than])


def mark_spoilt(conn: Connection, spoilt: Filing) -> None:
    """Until it is read again, say that its parse is not of the filing."""
    conn.execute(
        """UPDATE filings SET gap = 'What was downloaded is not the whole document.',
                              awaited_since = now()
           WHERE (cik, accession) = (%s, %s)""",
        [spoilt.cik, spoilt.accession],
    )


def mark_stored(conn: Connection, cik: int, accession: str, parse_id: int, gap: str = "") -> None:
    conn.execute(
        """UPDATE filings f SET state = 'stored', parse_id = p.id, gap = %s,
                  period_end = coalesce(f.period_end, p.period_end)
           FROM parses p WHERE p.id = %s AND f.cik = %s AND f.accession = %s""",
        [gap, parse_id, cik, accession],
    )
    conn.execute(
        "INSERT INTO company_parses (parse_id, cik) VALUES (%s, %s) ON CONFLICT DO NOTHING",
        [parse_id, cik],
    )
    _mark_duplicates(conn, cik, parse_id)


def _mark_duplicates(conn: Connection, cik: int, parse_id: int) -> None:
    """The earliest filing of a document stands for the rest, and EDGAR's copy for a local one.

    Of two local copies of a report, such as one saved from a browser, a whole one is kept.
    """
    conn.execute(
        """UPDATE filings f SET state = 'duplicate'
           WHERE cik = %(cik)s AND state = 'stored'
             AND (parse_id = %(parse)s OR form = ANY(%(periodic)s)) AND EXISTS (
               SELECT FROM filings e WHERE e.cik = f.cik AND e.state = 'stored' AND (
                   e.parse_id = f.parse_id
                   AND (e.accession ^@ %(local)s, e.filed, e.accession)
                     < (f.accession ^@ %(local)s, f.filed, f.accession)
                   OR f.accession ^@ %(local)s
                   AND (e.accession ^@ %(local)s, e.gap <> '', e.filed, e.accession)
                     < (true, f.gap <> '', f.filed, f.accession)
                   AND (e.form, e.period_end) = (f.form, f.period_end)
                   AND f.form = ANY(%(periodic)s)))""",
        {
            "cik": cik,
            "parse": parse_id,
            "local": LOCAL_PREFIX,
            "periodic": [f.name for f in FORMS if f.is_periodic],
        },
    )


def mark_gap(conn: Connection, cik: int, accession: str, reason: str) -> None:
    """A filing that an older parser could read keeps that parse."""
    conn.execute(
        """UPDATE filings SET state = 'gap', gap = %s
           WHERE cik = %s AND accession = %s AND parse_id IS NULL""",
        [reason, cik, accession],
    )


def _filing(state: str, outline: list[list[Any]] | None, **columns: Any) -> Filing:
    items = tuple(
        ItemOutline(item, title, SectionStatus(status), reason, words)
        for item, title, status, reason, words in outline or ()
    )
    return Filing(state=FilingState(state), outline=items, **columns)
