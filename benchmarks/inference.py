"""Where model calls go, what they cost, and how much of a real model's writing is dropped.

    python -m benchmarks.inference calls CORPUS
    python -m benchmarks.inference drops

calls  Imports every filing below the folder CORPUS and writes each company's report with the
       packaged stages and the default threshold. The models are the tests' loopback servers: a
       llama.cpp with a window of 131,072 and an Anthropic. Both count four characters to a token
       and answer with the first sentence of as many passages as they may. It runs with no key,
       again with nothing changed, and then from nothing with a key. A company with five 10-Ks
       before its latest 10-Q is first researched without that 10-Q, to see what it adds.
drops  Reads the audit in the store that the settings name, after a real model has written in it
       with `tieout research COMPANY --model NAME`.
"""

import io
import os
import sys
from contextlib import redirect_stderr

from benchmarks.corpus import clear_environment, filings_by_company, first_sentences, new_home
from tests.support import model_servers as servers
from tieout import logs
from tieout.cli.research import write_report
from tieout.db import fetch_value
from tieout.errors import TieoutError
from tieout.filings import companies
from tieout.inference import store as audit
from tieout.research.store import Coverage
from tieout.research.writers.model import replies
from tieout.runtime.settings.general import Settings, read
from tieout.runtime.store import open_store


def research(settings, db, cik, new_filings=()):
    """The tokens that it took."""

    def tokens():
        return sum(row.prompt_tokens + row.output_tokens for row in db.run(audit.usage, cik).rows)

    before = tokens()
    for found in new_filings:
        db.run(found.save)
    try:
        with redirect_stderr(io.StringIO()):  # The command's lines of progress.
            write_report(settings, db, db.run(companies.company, cik), Coverage(), ask_edgar=False)
    except TieoutError as error:
        print(error)
    return tokens() - before


def research_in_steps(settings, db, cik, filings):
    forms = [found.filing.form for found in filings]
    latest = max((at for at, form in enumerate(forms) if form == "10-Q"), default=0)
    if forms[:latest].count("10-K") >= 5:
        first = research(settings, db, cik, filings[:latest])
        added = research(settings, db, cik, [filings[latest]])
        name = filings[latest].company.name
        print(f"One new 10-Q of {name}: {added:,} of {first:,} tokens, {added / first:.1%}")
    research(settings, db, cik, filings)


def print_share(db, label):
    usage = db.run(audit.usage)
    failed = db.run(fetch_value, "SELECT count(*) FROM jobs WHERE status = 'failed'")
    print(f"{label}: {usage.local_share:.2%} of {usage.calls} calls local, {failed} failed jobs")


def calls(corpus):
    clear_environment()
    filings = filings_by_company(corpus)
    with new_home() as settings, servers.llama_cpp() as local, servers.anthropic() as outside:
        local.answer = outside.answer = first_sentences
        os.environ["OPENAI_API_HOST"] = local.url
        with open_store(settings) as db:
            print(f"{sum(map(len, filings.values()))} filings of {len(filings)} companies")
            for cik, own in filings.items():
                research_in_steps(settings, db, cik, own)
            print_share(db, "With no key")

            made = len(local.chats)
            for cik in filings:
                research(settings, db, cik)
            print(f"A second run: {len(local.chats) - made} calls")

            db.run(lambda conn: conn.execute("TRUNCATE model_calls, slots"))
            os.environ.update(ANTHROPIC_API_KEY="a-stand-in", ANTHROPIC_BASE_URL=outside.url)
            os.environ["TIEOUT_OVERFLOW"] = "anthropic"
            for cik in filings:
                research(settings, db, cik)
            print_share(db, "With a key")


def drops():
    answered = """SELECT user_prompt, reply FROM model_calls
                  WHERE ending = 'answered' AND stage ~ '^l[1-4]_' AND reply !~ '"verdicts"' """
    totals = """SELECT sum((result->>'dropped')::int), count(*),
                       count(*) FILTER (WHERE result->>'writer' = 'model')
                FROM jobs WHERE result ? 'dropped'"""
    with open_store(read(Settings)) as db:
        rows = db.run(lambda conn: conn.execute(answered).fetchall())
        dropped, pieces, by_model = db.run(lambda conn: conn.execute(totals).fetchone())
    faults = [prompt.count("\nFault: ") for prompt, _ in rows]
    first_replies = [reply for (_, reply), count in zip(rows, faults, strict=True) if not count]
    made = sum(len(replies.proposals(reply)) for reply in first_replies)
    if not made:
        sys.exit("No model has made a claim in this store.")
    print(f"{made} claims in {len(rows)} calls; {sum(faults)} failed the first check")
    print(f"Refused in the end, by code or by the judge: {dropped}, {dropped / made:.1%}")
    print(f"Pieces that stayed the model's: {by_model} of {pieces}")


if __name__ == "__main__":
    logs.configure("error")
    match sys.argv[1:]:
        case ["calls", folder]:
            calls(folder)
        case ["drops"]:
            drops()
        case _:
            sys.exit(__doc__)
