"""How many contradictions with no figure the model writer publishes, and how many true claims.

    python -m benchmarks.words FILE [FOLDER...] [--host URL --model NAME]

Each line of FILE has `file`, `claim`, `true`, `kind` and `evidence`. The claim cites every sentence
of its evidence, and gets no repair. The FOLDERs hold the filings, which give the company's name and
the headings; by default they are those beside FILE's own folder. Without `--host`, the judge
approves everything, its controls too, so the score is that of code alone. With it, one call judges
a filing's claims.
"""

import argparse
import gzip
import json
import sys
from collections import Counter, namedtuple
from contextlib import closing
from itertools import groupby
from pathlib import Path

from tieout.filings.models import Filing
from tieout.inference import hosts, prompts
from tieout.inference.completions import answer_in
from tieout.inference.providers import Request
from tieout.parsing import parse
from tieout.parsing.models import Block, BlockKind
from tieout.research.models import Citation, Claim, Subject
from tieout.research.writers.model import judge, sources, support
from tieout.research.writers.protocol import Passage

_JUDGE_TOKENS, _JUDGE_WINDOW = 4096, 16_384
Undated = namedtuple("Undated", "label")


def parsed_filing(name, folders):
    path = next((folder / name for folder in folders if (folder / name).exists()), None)
    if path is None:
        sys.exit(f"No folder has {name}. Name the folders of filings after FILE.")
    content = path.read_bytes()
    return parse(gzip.decompress(content) if path.suffix == ".gz" else content)


def cited_by(row, parsed):
    evidence = row["evidence"]
    found = (block for block in parsed.blocks if evidence[-80:] in block.text)
    path = next((block.path for block in found), ())
    block = Block(0, BlockKind.PARAGRAPH, evidence, path=path)
    cover = parsed.cover
    day = cover.filed or cover.signed or cover.period_end
    # A loose exhibit has no date, and goes by its form alone.
    filing = Filing(0, "", cover.form, day, cover.period_end) if day else Undated(cover.form)
    citation = Citation("", 0, 0, evidence)
    whole = Passage(evidence, (citation,), " › ".join(path), filing, Subject.OVERVIEW, block)
    return list(sources.by_sentence([whole]))


def vetted(text, cited, company):
    """Code's fault, or else the case for the judge."""
    for basis in support.bases(text, cited):
        if not (fault := support.fault_in(text, basis, company)):
            return None, (Claim(text, ()), [*basis, *support.further(text, basis, cited)])
    return fault, None


def objections(cases, company, options):
    if not (options.host and cases):
        numbers = range(1, len(cases) + len(judge.CONTROLS))
        approved = [{"claim": number, "verdict": "supported"} for number in numbers]
        return judge.objections(json.dumps({"verdicts": approved}), cases, company) if cases else []
    prompt = judge.prompt(prompts.load().text("judge"), company, cases)
    request = Request(options.model, prompt, _JUDGE_TOKENS, 0.2, _JUDGE_WINDOW)
    with closing(hosts.connect(options.host)) as host:
        completion = host.server_for(options.model).complete(request)
    return judge.objections(answer_in(completion, request, judge.judgements), cases, company)


def faults(rows, parsed, options):
    """For each of one filing's claims, why it would not be published."""
    company = parsed.cover.company or "the company"
    by_code = [vetted(row["claim"], cited_by(row, parsed), company) for row in rows]
    by_judge = iter(objections([case for _, case in by_code if case], company, options))
    return [fault or next(by_judge) for fault, _ in by_code]


def main(options):
    rows = [json.loads(line) for line in options.file.read_text().splitlines() if line.strip()]
    folders = options.folders or sorted(options.file.resolve().parent.parent.iterdir())
    made, published = Counter(), Counter()
    for name, group in groupby(sorted(rows, key=lambda r: r["file"]), lambda r: r["file"]):
        claims = list(group)
        found = faults(claims, parsed_filing(name, folders), options)
        for row, fault in zip(claims, found, strict=True):
            made.update([row["true"], row["kind"]])
            published.update([] if fault else [row["true"], row["kind"]])
            if options.verbose and row["true"] == bool(fault):
                print(f"{row['kind']}: {row['claim']}\n    {fault or 'Published.'}")
    for key, label in ((False, "Contradictions published"), (True, "Faithful claims kept")):
        print(f"{label}: {published[key]} of {made[key]}, {published[key] / (made[key] or 1):.0%}")
    for kind in sorted({row["kind"] for row in rows if not row["true"]}):
        print(f"  {kind}: {published[kind]} of {made[kind]} published")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", type=Path)
    parser.add_argument("folders", type=Path, nargs="*")
    parser.add_argument("--host", help="of the judge, written as OPENAI_API_HOST is")
    parser.add_argument("--model", default="google/gemma-4-e4b")
    parser.add_argument("--verbose", action="store_true", help="list each claim that went wrong")
    main(parser.parse_args())
