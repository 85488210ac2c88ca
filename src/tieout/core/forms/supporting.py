"""Proxy statements, letters to and from the SEC's staff, and notices of late filing."""

from functools import partial

from tieout.core.forms.spec import FormRole, FormSpec, ItemSpec, Lookback, Theme

_supporting = partial(
    FormSpec, reader="whole", lookback=Lookback.FILED_IN_YEARS, is_background=True, is_polled=False
)

FORM_PROXY = _supporting(
    name="DEF 14A",
    title="Proxy statement",
    role=FormRole.SUPPORTING,
    printed_as="14A",
    has_pay_table=True,
)
FORM_STAFF_LETTER = _supporting(
    name="UPLOAD",
    title="SEC letter",
    role=FormRole.STAFF_LETTER,
    text_document="TEXT-EXTRACT",
)
FORM_REPLY = _supporting(name="CORRESP", title="Reply to the SEC", role=FormRole.REPLY)


def _late_notice(report: str) -> FormSpec:
    return _supporting(
        name=f"NT {report}",
        title="Notice of late filing",
        role=FormRole.CURRENT,
        reader="late_notice",
        items=(ItemSpec("NOTICE", "Late filing", theme=Theme.LATE_FILING, is_grave=True),),
        printed_as="12B-25",
        delays=report,
    )


LATE_NOTICES = tuple(map(_late_notice, ("10-K", "10-Q", "20-F")))
