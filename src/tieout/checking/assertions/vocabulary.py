"""The closed classes of words that give a sentence about figures its shape.

What a figure measures is an open class: it comes from the metric catalogue and from the filing.
"""

from tieout.text.direction import BETTER, FALLS, RISES, WORSE
from tieout.text.words import word_set

DETERMINERS = word_set(
    "a an the its our their his her this that these those each every all any both"
)
PREPOSITIONS = word_set("of in on at for to from by with into under over within through across via")
AUXILIARIES = word_set("is are was were be been being has have had having do does did")
FUNCTION_WORDS = (
    DETERMINERS
    | PREPOSITIONS
    | AUXILIARIES
    | word_set(
        """
        and or but as it we us they them there which who whose where when while whereas than so
        also still then again already however meanwhile now just only even yet about around
        approximately approx roughly nearly almost some more less least fewer circa c ca excess
        close shy north upwards above below versus vs compared comparison compares against relative
        respectively between since during out off back such other's s per plus minus including
        include includes included inclusive well very much far after what whom nil
        here let you your my i me re ve ll itself monday tuesday wednesday thursday friday
        """
    )
)

HEDGES = word_set("about around approximately roughly nearly almost some just only c ca")
BEFORE_A_RATE = {"lost": "fell", "shed": "fell", "gave up": "fell", "gave back": "fell"}
BEFORE_A_SUM = {"raised": "issued"}
"""Words with another meaning there: to lose 5% is no loss, and to raise $5 million is no rise."""
BEFORE_A_FORECAST = word_set("prior earlier original initial old")
"""There they mean one that has been replaced."""
COUNTING = word_set("one two three four five six seven eight nine ten twelve first same")
EPITHETS = word_set(
    "company maker giant parent owner group chain retailer operator firm conglomerate lender"
)
"""With the words that lead up to them, they are only the company: "the soda maker"."""
SCOPING = word_set("in for at within across under on from among outside excluding ex of to by over")
"""A phrase that opens a sentence with one of these may narrow its figure: "In Brazil,"."""

IRREGULAR_VERBS = word_set(
    """
    came stood ran made took saw spent paid sold bought brought held sat hit kept gave got went left
    put set sent met began drew won led built drove became threw rang ate lost said swung cost owed
    stands sits runs makes represents accounts remains comes totals holds carries implies calls
    """
)

LIGHT_WORDS = word_set(
    """
    total net overall aggregate combined together alone company firm group business segment division
    unit category line item figure level number amount balance value basis percent percentage rate
    ratio point dollar million billion thousand worth mark fiscal year period quarter end ended
    ending close closed finish exit report reportable post deliver book record recognize generate
    bring brought make made account represent equal run ran carry hold held show say said note
    disclose see saw take took taken log produce achieve land sit sat clock rang ring incur
    contribute add came come stood stand reach hit top cross pass surpass exceed went go got get put
    set kept keep gave give remain stay flat steady stable unchanged strong solid robust healthy
    modest new all-time whopping mere hefty management board director inc corp corporation
    incorporated co ltd plc holdings filing result performance following table follows related
    relate associated attributable provide use swung swing turn threw throw ate eat absorb call
    change worldwide global consolidated companywide firmwide full entire whole range midpoint
    approximate time day compound cagr annually quarterly yearly pace clip annualized
    supply comprise constitute consist reflect serve operate have chain retailer insurer chipmaker
    maker giant annual people person individual count month last mid left
    own world lender drugmaker automaker carrier airline common outstanding
    """
)
"""They may be part of a measure's name, but add nothing to it: "Boeing delivered", "total"."""

FLOWING = word_set(
    """
    brought bringing generated generating produced provided providing contributed contributing
    added adding delivered supplied threw made gave took ate absorbed absorbing used using
    """
)
"""Light words that still say which way money went."""

WHOLE_WORDS = word_set(
    "total consolidated companywide firmwide overall worldwide global group groupwide"
)
"""They say that a figure is the whole company's, whatever part was spoken of before."""

UP = RISES | word_set(
    "bumped advanced accelerated accelerating stretched swollen larger wider faster lengthened"
)
DOWN = FALLS | word_set(
    "shaved knocked smaller narrower slowed moderated reducing reduce reduces cutting hurt dented"
    " dragged shortened slide"
)
MOVEMENTS = (UP | DOWN | BETTER | WORSE) - {"favorable", "unfavorable"}

NEGATIVE_WORDS = word_set(
    "loss losses lost lose losing deficit negative outflow outflows burn burned burnt unfavorable"
    " unfavourable adverse negatively adversely unfavorably drag headwind headwinds release"
    " released releases"
)
POSITIVE_WORDS = word_set(
    "gain gains profit profits income earnings earned surplus positive inflow inflows favorable"
    " favourable positively favorably tailwind tailwinds build built"
)

FORECASTS = word_set(
    """
    expect expects expected expecting expectation expectations anticipate anticipates anticipated
    guide guides guided guiding guidance outlook forecast forecasts forecasting forecasted projects
    projected projecting target targets targeted targeting plan plans planning planned
    budgeted budgets intend intends
    aims aiming will should sees seen goal reaffirmed reaffirms reiterated reiterates
    """
)
SUPPOSITIONS = word_set("would could might if hypothetical")
DENIALS = word_set("not never neither nor failed fails missed didn't wasn't weren't hasn't isn't")
NEGATIONS = DENIALS | {"no", "none", "aren't", "don't", "doesn't", "haven't"}
BOOKED = word_set("booked recorded recognized recognised incurred took spent paid charged expensed")
"""They say that an amount is in the accounts already."""
REVISING = {
    **dict.fromkeys(word_set("raise raises raising lifts lifting boosts increases increasing"), 1),
    **dict.fromkeys(word_set("cut cuts cutting lowers lowering reduces reducing trims"), -1),
}
"""Before a word of forecast, as in a headline, they say which way it is moved."""

TURNING = word_set("with as but while since so whereas though although ;")
"""After a clause with a verb, they open another: "Debt is low, with $5 million due"."""
COMPARING = word_set("versus vs compared compares against from")
"""They bring in the earlier figure."""
JOINING = word_set("and or while whereas but although though versus vs compared compares against")
INCLUDING = word_set("including includes included include comprising comprised consisting")
ASIDES = word_set(
    """
    due driven because reflecting reflects primarily mainly largely mostly partially partly offset
    helped thanks led owing resulting despite amid fueled fuelled which outpacing beating ahead
    marking underscoring although though when whose meaning leaving
    """
)
"""They bring in a reason or a remark, which is not part of what the figure measures."""

SYNONYMS = {
    "profit": "earnings, income, earned, earn, earns, loss, lost, lose, gain, margin, made",
    "cost": "expense, charge, spend, spent, outlay, expenditure, bill",
    "@buybacks": "repurchase, bought back, buy back, buying back, buys back",
    "@per_share": "per share, a share, per common share, per ordinary share, per-share, apiece,"
    " for each share",
    "employee": "headcount, workforce, staff, associates, workers, employed, employs, team members,"
    " full-time equivalent, colleagues, on the payroll",
    "member": "membership",
    "comprise": "made up, make up, makes up, making up, ate up, racked up, rang up, added up,"
    " gave up, gave back, balance sheet, income statement, cash flow statement",
    "impairment": "impaired, write-down, wrote down, written down, writedown, write-off, wrote off,"
    " written off, writeoff, charge-off",
    "@revenue": "took in",
    "aftertax": "after tax",
    "pretax": "before tax",
    "previous": "previously, formerly",
    "maturity": "falls due, fall due, falling due, comes due, coming due",
    "notes": "bonds",
    "megawatt": "mw",
    "gigawatt": "gw",
    "us": "united states, u.s., usa, domestic, stateside",
    "america": "american",
    "europe": "european",
    "asia": "asian",
    "china": "chinese",
    "japan": "japanese",
    "canada": "canadian",
    "uk": "united kingdom, u.k.",
    "international": "overseas, abroad, offshore, foreign, non-us, non-u.s., outside the us,"
    " outside the u.s., outside the united states, outside of the united states,"
    " outside of the u.s., outside of the us",
    "currency": "fx, foreign exchange, foreign currency, exchange rate, forex",
    "noncontrolling": "minorities, minority interest, noncontrolling interest,"
    " non-controlling interest",
    "ecommerce": "e-commerce, online",
    "acquisition": "acquire, acquired, takeover, m&a",
    "purchase": "bought, buy, buying",
    "sale": "sold, sell, divest, divestiture, disposal, disposition",
    "paid": "pay, payment, payout",
    "repayment": "repay, repaid, paid down, paid off, retired, redeem, redemption",
    "issue": "issuance",
    "additional": "extra, incremental, further",
    "onetime": "one-time, one-off, one-timer, non-recurring, nonrecurring",
    "delivery": "deliver, delivered, deliveries",
    "share": "stock, common stock",
    "obligation": "commitment",
    "authorization": "authorize, authorise, authorisation, authority, approve, approval",
    "available": "unused, capacity, headroom, left, remaining, remain, untapped, yet be purchased",
    "advertising": "ad, ads",
    "impact": "effect, drag, headwind, tailwind",
    "excluding": "exclude, ex, stripping out, strip out, backing out, leaving out,"
    " not including, not counting",
    "shareholder": "stockholder, shareowner, owners, holders",
    "debt": "borrowings, indebtedness",
    "revolving": "revolver",
    "drawn": "drew, draw",
    "operation": "operating, operating activities",
    "companywide": "company-wide, firm-wide, group-wide",
}
"""The term that each word or phrase stands for."""

NEVER_STEMMED = word_set(
    """
    goods marketing bookings billings ratings securities international production associates billed
    authorities minority
    """
)
"""Words whose stem means something else."""
