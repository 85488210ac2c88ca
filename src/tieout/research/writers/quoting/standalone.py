"""Whether a sentence can be understood away from the page that it was written for."""

import re

_WHOLE = re.compile(r"[“\"$]?(?:[A-Z\d]|[a-z]+[A-Z]).*[.!][”\")]?$", re.S)
_MOVEMENT = r"(?:increase|decrease|decline|growth|change|improvement|reduction|drop)s?"
_SUBJECTLESS = re.compile(
    rf"(?:The|This|These) (?:[\w$.,%-]+ ){{0,5}}?{_MOVEMENT}\b"
    r"(?! (?:in|of) (?!(?:the )?(?:fiscal|first|second|third|fourth|current"
    r"|absolute|approx|[$€£\d])))"
    r"|Th(?:e|is) (?:business )?segment\b"
)
_LEANS_BACK = re.compile(
    r"(?:This|These|That|Those|Such|It|Its|They|Their|He|She|His|Her|Mrs?\.|Ms\.|Dr\.|Both|Each of"
    r"|However|Also|Additionally|Further(?:more)?|Moreover|Similarly|Likewise|Conversely|Instead"
    r"|Accordingly|Consequently|Therefore|Thus|Nevertheless|Nonetheless|Otherwise|Finally|But|And"
    r"|Specifically|Subsequently|Thereafter|Separately|Sequentially|Meanwhile|Since then|Another"
    r"|(?:Rather|First|Second|Third|In that (?:event|case)),"
    r"|For (?:example|instance)|In (?:addition|particular|response|contrast|turn|doing so),"
    r"|As (?:a result|such|a consequence|another example),|(?:Partially )?[Oo]ffsetting"
    r"|At the same time|On the (?:same day|other hand)|Trial|Of th(?:e|is|ose)"
    r"|Other than|One example"
    r"|Other (?:\w+ )?(?:factors|risks|competitors)|(?:\S+ ){1,4}(?:also|subsequently|then|similar)"
    r"|(?:One|Two|Three|Some) (?:of the \w+s(?=,)|is|are)"
    r"|The (?:remain(?:der|ing)|former|latter|foregoing|same|rest|ultimate|charge|platform"
    r"|segment)s?)(?![\w-])"
)
_REFERS_BACK = re.compile(
    r"\b(?:(?:these(?! (?:\w+ ){0,3}financial statements)"
    r"|those(?! (?:that|who|of|in|with|related))|such(?! as| that))\b"
    r"|this (?!(?i:annual|quarterly|current|report|form|item|year|quarter|time))"
    r"|(?<![Tt]he )(?<!of )[Pp]laintiffs(?! in )"
    r"|(?:that|the same) (?:date|time|period|year|day)\b(?! (?:in|of|last|a year|one year))"
    r"|foregoing|aforementioned|thereof)"
)
# A demonstrative this far into a sentence, after a list, mostly refers to that list.
_OWN_ANTECEDENT = 90
# "The order", unless the sentence says which: "the order of June 3", "an order... and the order".
_DEFINITE = re.compile(
    r"\b[Tt]he (?:(?:relevant|alleged) (\w+)|(?:(?:[A-Z]\w+ ){0,2}[A-Z]\w+[’']s )?"
    r"(?:amended |consolidated |district |trial |proposed )?"
    r"(order|decision|ruling|judgment|verdict|appeal|court|lawsuit|suit|complaint|case|action"
    r"|litigation|matter|inquiry|investigation|proceeding|settlement|parties|plaintiff|defendant|agreement"
    r"|transaction|acquisition|disposition|merger|sale(?!s)|rule|incident|charge|program|facility|project"
    r"|development|amendment))s?\b"
    r"(?! (?:of|that|to|which|with|between|against|by|for|filed|described|in the)\b)"
)
_POINTS_AWAY = re.compile(
    r"\b(?:following (?:table|chart|graph|discussion|section|summar|is|are|represents)|as follows"
    r"|(?:table|chart|graph|discuss\w+|describ\w+|noted|mentioned|listed|shown|forth|see) "
    r"(?:\w+ ){0,3}(?:above|below|elsewhere|herein)"
    r"|(?:above|below)[.,)]|in the (?:table|chart)"
    r"|refer to(?! as)|below (?:is|are)|the above"
    r"|see [“\"(]?(?:note|item|part|the|also|our)|(?:notes?|item|exhibit) \d|part i+\b"
    r"|(?:further|additional|more) (?:information|detail|discussion)|www\."
    r"|incorporated (?:\w+ )?by|discussion and analysis)"
)


def is_whole(sentence: str) -> bool:
    return _WHOLE.match(sentence) is not None


def lacks_subject(sentence: str) -> bool:
    """As in "The increase was due to...". A heading can supply what increased."""
    return _SUBJECTLESS.match(sentence) is not None


def leans_back(sentence: str) -> bool:
    """Whether it needs the sentence before it: "As a result, ...", "We appealed the order"."""
    if _LEANS_BACK.match(sentence) or lacks_subject(sentence):
        return True
    if reference := _REFERS_BACK.search(sentence):
        before = sentence[: reference.start()]
        noun = sentence[reference.end() :].lstrip()[:5]
        is_long_list = len(before) >= _OWN_ANTECEDENT and len(re.findall(r"\D, ", before)) >= 2
        follows_a_list = is_long_list and reference[0] != "that date"
        if not follows_a_list and not (noun.isalpha() and noun in before):
            return True
    return any(
        (named[1] or named[2])[:5] not in sentence[: named.start()].lower()
        for named in _DEFINITE.finditer(sentence)
    )


def points_away(sentence: str) -> bool:
    """Whether it sends the reader to a table, a note or another page."""
    return _POINTS_AWAY.search(sentence.lower()) is not None
