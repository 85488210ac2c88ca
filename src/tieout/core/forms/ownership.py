"""What a company's directors, officers and large holders own, and how that changes."""

from dataclasses import replace

from tieout.core.forms.spec import FormRole, FormSpec, Lookback

FORM_4 = FormSpec(
    name="4",
    title="Statement of changes in beneficial ownership",
    role=FormRole.OWNERSHIP,
    reader="ownership",
    lookback=Lookback.FILED_SINCE_YEARS_BEGAN,
    is_background=True,
)
# Neither of these has news of a trade, so the daily index is soon enough.
FORM_3 = replace(
    FORM_4, name="3", title="Initial statement of beneficial ownership", is_polled=False
)
FORM_5 = replace(
    FORM_4, name="5", title="Annual statement of changes in beneficial ownership", is_polled=False
)
