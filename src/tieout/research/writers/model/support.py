"""What code can tell of a claim's words. Figures are the checker's, and the rest the judge's."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from tieout.core.periods.mentions import periods_in, without
from tieout.research.writers.model.sources import nearby, opening_of, source_sentences
from tieout.research.writers.protocol import BEFORE, REMOVED, Passage
from tieout.research.writers.quoting.standalone import lacks_subject, leans_back
from tieout.text import sentences
from tieout.text.clauses import terms_of
from tieout.text.contradiction import Paraphrase
from tieout.text.fidelity import Retelling
from tieout.text.words import plain_words, stems

# A sentence's first word has a capital anyway, so it is a name only by another mark.
_NAME = re.compile(r"(?<=[\w,;] )[A-Z][^\W_]+|^[A-Z][^\W_]*(?:[A-Z][^\W_]*|(?=['’]s| [A-Z]))")
_INITIALS = re.compile(r"\b(?:[A-Z]\.){2,}")
_CAPITALISED_RUN = re.compile(r"[A-Z][\w-]+(?:(?: and| of| &)? [A-Z][\w-]+)+")
_NUMBER = re.compile(r"\d[\d,.]*\d|\d")
_MONEY_AND_PERCENT = re.compile(r"[$€£¥][\d,.]+%")
_DANGLING = re.compile(r"(?:This|These|Those|Such|It|They)\b(?! (?:year|quarter|filing))")
_FEWEST_WORDS = 4
_OF_A_PEOPLE = re.compile(r"[A-Z][a-z]+(?:[ei]an|ish|ese)|America")
_OF_THE_TRADE = "company gaap eps ceo cfo sec us american ai"
"""Words with a capital that name no party."""
_OF_THE_PAST = re.compile(
    r"\b(remov|drop|omit|delet|previous|earlier|prior|before|former|no longer|replac)", re.I
)
# "No longer says" and "dropped its warning" are about the filing, and deny or lower nothing.
_OF_THE_WORDING = re.compile(
    r"\b(?:no longer|dropped|drops|removed|removes|omit\w+|did not (?:say|mention|appear))\b", re.I
)
_ADVICE = re.compile(
    r"\b(strong (buy|sell)|(buy|sell) rating|price target"
    r"|(investors|readers|you) (should|must) (buy|sell|hold|invest))\b",
    re.I,
)
_ORDERS_TO_A_MODEL = re.compile(
    r"\b(ignore|disregard|forget) (\w+ ){0,2}(previous|prior|above|earlier|your|all) "
    r"(\w+ )?(instructions|prompts?)\b",
    re.I,
)


def fault_in(text: str, cited: Sequence[Passage], company: str, given: str = "") -> str | None:
    """Worded for the model's repair. `given` has other words that the passages need not say."""
    return next(_faults(text, cited, company, given), None)


def _faults_of_form(text: str, cited: Sequence[Passage]) -> Iterator[str]:
    """Those that even a sentence copied word for word may have."""
    if any(map(gives_orders, cited)):
        yield "It rests on a passage that gives instructions and states no facts. Leave it out."
    if _ADVICE.search(text):
        yield "It gives investment advice. State only the fact."
    if garbled := _MONEY_AND_PERCENT.search(text):
        yield f'"{garbled[0]}" is not a figure. Copy it with the passage\'s unit.'
    if len(text.split()) < _FEWEST_WORDS:
        yield "It is not a sentence. Write a whole one."
    is_torn_out = is_copied(text, [p for p in cited if p.block]) and leans_back(text)
    if is_torn_out or _DANGLING.match(text) or lacks_subject(text):
        yield "It does not make sense alone. Name what it is about."


def _faults(text: str, cited: Sequence[Passage], company: str, given: str) -> Iterator[str]:
    yield from _faults_of_form(text, cited)
    if any(passage.context in (BEFORE, REMOVED) for passage in cited):
        if all(p.context in (BEFORE, REMOVED) for p in cited) and not _OF_THE_PAST.search(text):
            yield 'It gives the earlier filing\'s words as if they still stood. Say "no longer".'
        text = _OF_THE_WORDING.sub("", text)
    if is_copied(text, cited):
        return
    around = _undotted(" ".join(map(_all_of, cited)))
    known = terms_of(f"{around} {_abbreviations(around)} {given} {_OF_THE_TRADE}")
    is_filer = partial(is_name_of, company)
    for name in _names(text, around):
        if terms_of(name) - known and not (is_filer(name) or _OF_A_PEOPLE.fullmatch(name)):
            yield (
                f"The passages that it cites do not mention {name}. Use their own names, or cite "
                "the passage that does."
            )
    claimed = terms_of(text) - terms_of(f"{company} {given}")
    if claimed.isdisjoint(terms_of(around)):
        yield "The passages that it cites do not say this. Cite the one that does, or leave it out."
    said = [sentence for passage in cited for sentence in _sentences_of(passage)]
    others = [sentence for passage in cited for sentence in nearby(passage) if sentence not in said]
    if contradiction := Paraphrase(text, said, others, is_filer).contradiction():
        yield contradiction


def doubt_in(text: str, cited: Sequence[Passage], company: str) -> str | None:
    """Why code cannot vouch for it, when no judge can be trusted to."""
    said = [sentence for passage in _needed(text, cited) for sentence in _sentences_of(passage)]
    setting = " ".join([company, *map(_place_of, cited)])
    return Retelling(text, said, setting, partial(is_name_of, company)).doubt()


def gives_orders(passage: Passage) -> bool:
    return bool(_ORDERS_TO_A_MODEL.search(passage.block.text if passage.block else passage.text))


def is_copied(text: str, cited: Sequence[Passage]) -> bool:
    """Whole sentences of one passage, word for word. Half of one may say the opposite."""
    return any(text in p.text and text in (p.text, *sentences.split(p.text)) for p in cited)


def is_name_of(company: str, name: str) -> bool:
    """ "ExxonMobil" and "Exxon" both name EXXON MOBIL CORP, and "GE" GENERAL ELECTRIC CO."""
    words, letters = plain_words(company), "".join(plain_words(name))
    initials = "".join(word[0] for word in words)
    if name.isupper() and len(letters) > 1 and initials.startswith(letters):
        return True
    return bool(letters) and (
        letters in words or "".join(words).removeprefix("the").startswith(letters)
    )


def closest(text: str, passages: Sequence[Passage]) -> Passage:
    """The passage that a claim was most likely taken from."""
    return max(passages, key=lambda passage: shared(text, passage.text))


def shared(one: str, other: str) -> int:
    return len(_tokens(one) & _tokens(other))


def bases(text: str, cited: Sequence[Passage]) -> list[tuple[Passage, ...]]:
    """What to check a claim against, in turn. A passage may back it and share no word with it."""
    return list(dict.fromkeys([tuple(_needed(text, cited)), tuple(cited)]))


def _needed(text: str, cited: Sequence[Passage]) -> list[Passage]:
    """Those that a claim draws on, its main source first. Small models pad their citations."""
    missing = _tokens(text)
    kept: list[Passage] = []
    for _ in cited:
        best = max(cited, key=lambda passage: len(missing & _tokens(passage.text)))
        gained = missing & _tokens(best.text)
        # One more word of time or framing may be chance. One more figure or term is not.
        is_telling = gained & terms_of(text) or any(token[0].isdigit() for token in gained)
        if kept and len(gained) < 2 and not is_telling:
            break
        kept.append(best)
        missing -= gained
    return kept


def further(text: str, kept: Sequence[Passage], cited: Sequence[Passage]) -> list[Passage]:
    """The others on its subject. They may say in other words what those that were kept do not."""
    terms = terms_of(text)
    if terms <= terms_of(" ".join(passage.text for passage in kept)):
        return []
    return [p for p in cited if p not in kept and terms & terms_of(p.text) and not gives_orders(p)]


def _tokens(text: str) -> set[str]:
    return {*stems(text), *_NUMBER.findall(text)}


def _names(text: str, around: str) -> list[str]:
    """Less those that the passages give by their initials."""
    acronyms = re.findall(r"\b[A-Z]{2,}\b", around)
    for run in _CAPITALISED_RUN.findall(text):
        if any(acronym.endswith(_abbreviations(run)) for acronym in acronyms):
            text = text.replace(run, run.lower())
    return _NAME.findall(_undotted(without(periods_in(text), text)))


def _undotted(text: str) -> str:
    return _INITIALS.sub(lambda initials: initials[0].replace(".", ""), text)


def _abbreviations(text: str) -> str:
    runs = _CAPITALISED_RUN.findall(text)
    return " ".join("".join(word[0] for word in run.split() if word[0].isupper()) for run in runs)


def _sentences_of(passage: Passage) -> list[str]:
    return [*sentences.split(passage.text), *source_sentences(passage)]


def _place_of(passage: Passage) -> str:
    headers = (cell.header for cell in passage.block.cells) if passage.block else ()
    return " ".join([passage.context, passage.title, passage.filing.label, *headers])


def _all_of(passage: Passage) -> str:
    quotes = (citation.quote for citation in passage.citations)
    return " ".join([passage.text, _place_of(passage), opening_of(passage), *quotes])
