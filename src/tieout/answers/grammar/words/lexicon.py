"""The words that the grammar knows, beside measures, periods and a company's own names.

Phrases are written as the catalogue's are, with `[optional]` words and `(either|or)` choices. A
word with `~` after it has its regular endings too. A word belongs among the fillers only if no
question's answer could turn on it.
"""

from tieout.answers.grammar.tokens import TokenKind as K
from tieout.text.direction import BETTER, FALLS, RISES

_SHARE = (
    "(percent|percentage|pct|%|share|proportion|fraction|portion|slice|chunk|piece|bite|part|cents)"
)
_GO = "(go~|went|gone)"
_COME = "(come~|came)"
_TAKE = "(take~|took|taken)"
_GIVE = "(give~|gave|given)"
_STATEMENTS = (
    "balance (sheet|sheets), p&l, 10 [-] (k|q), 10k, 10q, annual (report|filing), financials, "
    "filing, filings, xbrl [data], (earnings|press) release, "
    "(income|earnings|cash flow|cash flows|p&l|profit and loss|financial) (statement|statements), "
    "(statement|statements) of (income|operations|earnings|cash flows|cash flow|"
    "financial position|financial condition|profit and loss)"
)
_FILLERS = (
    # Words that only hold a sentence together.
    "a, an, the, is, are, am, was, were, be, been, being, do, does, did, has, have, had, having, "
    "it, its, they, their, them, there, here, of, in, for, at, on, upon, during, within, that, "
    "this, these, those, throughout, so, then, all, both, any, also, still, well, would, "
    "can, could, should, when, as (of|at), i, me, we, (for|help) us, you, itself, own, about, "
    "around, some, "
    # The speaker's manners.
    "exact, precise, inclusive, someone, somebody, um, uh, (per|according to) (the|its|their), "
    "double check, er, erm, alright, "
    "(next|last|another) one, [the] same, back in, registrant, issuer, "
    "know, help [me] [with], terms, in cash terms, (by|on) itself, "
    "please, pls, plz, thanks, thank you, thx, ok, okay, hey, hi, again, actually, effectively, "
    "really, just, simply, exactly, precisely, roughly, approximately, approx, ballpark, quick, "
    "quickly, asap, offhand, signed, sign included, going by,  kindly, like, look~, "
    "(kind|sort) of, anyway, ultimately, "
    # The whole company, as it reports.
    "company, firm, the business, inc, corp, corporation, co, consolidated, overall, as a whole, "
    "in full, "
    "(company|firm|group) wide, companywide, worldwide, global, globally, [us|u s] gaap [basis], "
    "unadjusted, actual, headline, plain, raw, attributable to, "
    "(not|no|rather than|instead of|do not use|ignore|without) [any|the] (adjusted|non gaap), "
    "attributable to [the] parent, "
    # A figure, and its time.
    "amount, amounts, value, values, figure, figures, level, levels, size, balance, balances, "
    "number, numbers, line [item|items], metric, reading, result, money, worth, outstanding, "
    "fiscal, financial year, [full|entire|whole] year, years, period, periods, span, window, "
    "stretch, [the] course of, basis, (in|on) (hand|the books|its books|their books), "
    "position, pile, (balance sheet|reporting) date, time, (carrying|book) amount, "
    "carrying value, (in|into) the bank, "
    # Verbs that say no more than that a company has a figure.
    "report~, record~, post~, book~, (hold~|held), carry~, achieve~, log~, listed, lists, "
    "(shows|showed|"
    "shown|showing), disclose~, stated, register~, notch~ [up], printed, manage~ to, (see|saw), "
    f"{_COME} to, amount~ to, equal to, work~ out (to|at), (tied|locked) up, (sit~|sat) [on], "
    "parked, (run~|ran) [at], clock~ [in], put~ up, rack~ up, chalk~ up, tally~, hit, reach~, "
    "turn~ in, exit~, maintain~, operate~ at, "
    # The steps of a calculation.
    "take, taking, (that|this) (sum|total|difference), to get (it|this|that|there), "
    "(do|does) (you|that|it) (get|give|leave), "
    "(start|begin) with"
)

KEYWORDS: dict[tuple[K, str], str] = {
    (K.ASK, ""): "what, whats, "
    "how (negative|big|large|high|low|small|thin|fat|wide|heavy|hefty|steep|"
    "steeply|sharp|sharply|deep|strong|strongly|sizable), "
    "tell, (tell|give|get|send|remind|show|say|quote|explain to) (me|us), let me know, inform me, "
    "which (is|was|were|are) the, "
    "how (do|would|can|should) (i|you|we) (get|calculate|compute|find|work out), "
    "show [me], (i|we) (need|want|would like) [to (know|see)], (i|we) have to, need, "
    "(do|would) you know, "
    "(can|could|may) i (get|have|see), (pull|look) up, pull, send [over], grab, fetch, any idea, "
    "curious, "
    "wondering, looking for, confirm, (can|could|would) you check",
    (K.ASK, "order"): "calculate, compute, find, (work|figure) out, determine, derive, list, "
    "chart, plot, provide, state, express, quantify, extract, identify, retrieve, obtain, give",
    (K.ASK, "how much"): "how much, how far",
    (K.ASK, "how"): "how",
    (K.ASK, "count"): "how many, number of, count",
    (K.ASK, "times"): "how many times [over], [by] what (factor|multiple), "
    "[expressed] (as a multiple|in turns|in times)",
    (K.ASK, "where"): "where (is|was|were|are|did|does|do), wheres",
    (K.FILLER, ""): _FILLERS,
    (K.FILLER, "left"): "left [over], leftover, remain~",
    (K.FILLER, "both ends"): "(beginning|opening|start) and (ending|closing|end) [of] [the] [year]",
    (K.FILLER, "with"): "with, if",
    (K.FILLER, "level"): f"(stand~|stood), land~, {_COME} (in|out), (end~|wind~|wound) up, "
    "(shake~|shook) out, finish~, settle~",
    (K.FILLER, "both terms"): "[both] (current|short term) (and|plus|+) (noncurrent|non current|"
    "long term) [portion|portions] [combined|together], including [the] current portion",
    (K.FILLER, "portion"): f"{_COME} from, {_GO} (to|toward|towards|into|on), (make~|made) up, "
    "account~ for, represent~, constitute~, comprise~, convert~ [to|into], turn~ into, "
    "(eat~|ate|eaten) [up], consume~, absorb~, swallow~ [up], soak~ up, (use~) up, "
    f"{_TAKE} up, (keep~|kept), became, survive~ as, (drop~|flow~|fall~|fell) [through] to, "
    f"derived from, {_GO} out as",
    (K.VERB, "spend"): "(spend~|spent), invest~, outlay, outlays, (shell~|lay~|laid) out, "
    "fork~ (out|over), (plow~|plough~|pour~|sink~|sank|sunk|put~|pump~|funnel~|reinvest~) [back] "
    "(into|in|toward|towards), devote~ to, allocate~ to, deploy~, dedicate~ to, used (for|on|to), "
    "(go~|went) out (on|for), outflow, outflows, burn~ on",
    (K.VERB, "pay"): "(pay~|paid) [out], payment, payments, remit~, hand~ (out|over), dole~ out",
    (K.VERB, "expense"): "expense~, incur~, charge~, cost, costs, bill, tab, budget, set~ aside, "
    "accrue~, provision~",
    (K.VERB, "earn"): "earn~, netted, clear~",
    (K.VERB, "make"): "(make~|made), generate~, generation, produce~, (throw~|threw|thrown) off, "
    "deliver~, recognize~, recognise~, (get~|got), churn~ out, (spin~|spun|kick~) off, yield~, "
    "pocket~, provided by, inflow",
    (K.VERB, "bring in"): f"(bring~|brought|pull~|{_TAKE}|rake~|haul~) in, (ring~|rang) up, "
    "contribute~, contribution",
    (K.VERB, "sell"): "(sell~|sold), dump~, unload~",
    (K.VERB, "buy"): "(buy~|bought), purchase~",
    (K.VERB, "lose"): "(lose~|lost), loss, losses",
    (K.VERB, "owe"): "owe~ [under]",
    (K.VERB, "return"): f"return~, distribute~, distributions, payout, payouts, (hand~|{_GIVE}|"
    f"{_GO}|send~|sent|get~|got|pay~|paid) back",
    (K.VERB, "buy back"): "(buy~|bought) back, repurchase~ (its|their) own, repurchased, "
    "repurchasing, retiring",
    (K.NOUN, "holders"): "[common|ordinary] (shareholder|shareholders|stockholder|stockholders), "
    "investors, owners",
    (K.NOUN, "members"): "members, membership, enrollment, subscribers",
    (K.NOUN, "capital"): "capital",
    (K.NOUN, "stock"): "[common] (stock|shares)",
    (K.NOUN, "suppliers"): "suppliers, vendors, trade creditors",
    (K.NOUN, "operations"): "[its|their] [day to day|everyday|regular|ordinary|core] "
    "(operations|operating activities), running the business, (day to day|everyday|core) business",
    (K.NOUN, "taxes"): "tax, taxes, taxman, tax man",
    (K.NOUN, "interest"): "interest",
    (K.NOUN, "rate"): "[effective] rate",
    (K.NOUN, "per share"): "(per|a|for each) [common|diluted] share, [fully] diluted per share",
    (K.NOUN, "per basic share"): "per basic share",
    (K.NOUN, "diluted"): "[fully] diluted",
    (K.NOUN, "basic"): "basic",
    (K.NOUN, "pretax"): "before [paying] [any] [income] (tax|taxes), pretax, pre tax",
    (K.NOUN, "after tax"): "after [paying] [income] (tax|taxes), after everything [was paid], "
    "after [paying] (all|every) [the|its] (expenses|expense|costs|bills) [and taxes], post tax",
    (K.NOUN, "net"): "net, "
    "net of (accumulated depreciation|depreciation|allowance|allowances|cash acquired)",
    (K.NOUN, "business"): "business, arm, franchise, side",
    (K.LATEST, ""): "latest, most recent, most recently, currently, now, right now, today, "
    "recently, lately, these days, at present, last reported",
    (K.LATEST, "current"): "current",
    (K.OPENING, ""): "beginning, opening, start, starting",
    (K.CLOSING, ""): "end, ended, ending, close, closed, closing, wrap~ up, (close~|closed) out",
    (K.ADJUSTED, ""): "non gaap [basis], adjusted [basis], adj",
    (K.USING, ""): "using, use, counting [only], based on, from the formula",
    (K.FROM, ""): "from, across",
    (K.SINCE, ""): "since",
    (K.BETWEEN, ""): "between",
    (K.TO, ""): "to, through, thru, until, till, up to, into, →, via, in the form of",
    (K.AND, ""): "and, &, as well as",
    (K.BY, ""): "by",
    (K.VERSUS, ""): "versus, vs, v, against, (compare~|comparison) [to|with], than, or, "
    "stack~ up [against|to]",
    (K.VERSUS, "relative"): "relative to, in relation to",
    (K.EACH, ""): "each, trend~, history, over time, respectively, breakdown, split, "
    "(break~|broken) (down|out), year by year",
    (K.EACH, "annual"): "annual, annually, yearly, per annum, a year, per year",
    (K.PLUS, ""): "plus, +, add~ [back|in], added to",
    (K.MINUS, ""): "minus, less, -, −, subtract~, deduct~, net of, (take~|back~|strip~) (away|out),"
    " after (subtracting|deducting|removing|taking out|backing out)",
    (K.MINUS, "after"): "after [covering|funding|paying [for]]",
    (K.MINUS, "from"): "(subtracted|deducted) from",
    (K.TIMES, ""): "times, multiply~, multiplied by, *, ×, x",
    (K.OVER, ""): "over, divide~, divided by, /, ÷, per dollar of, as a multiple of",
    (K.POWER, ""): "^, * *, [raised] to the power of",
    (K.SHARE_OF, ""): f"[expressed] [as] [a] {_SHARE} of, how much of, as [a] {_SHARE} to, "
    "[for|of|per|out of|on|from] (each|every) dollar [of|in], mix of, "
    "(which|what) (percent|percentage|part) from",
    (K.SHARE_OF, "multiple"): "what multiple of",
    (K.RATIO, ""): "ratio, multiple",
    (K.COVER, ""): "[enough to] cover~",
    (K.COVER, "by"): "covered by",
    (K.GAP, ""): "gap, spread, difference, excess",
    (K.MARGIN, ""): "[%] margin, intensity, on the dollar",
    (K.OPEN, ""): "⟨",
    (K.CLOSE, ""): "⟩",
    (K.MOVE, ""): ", ".join(sorted((RISES | BETTER) - {"gained"}))
    + ", change~, net (change|increase|decrease|movement), move~, movement, shift~, delta, "
    "(swing~|swung), swell~, balloon~, spike~, "
    "(leap~|leapt), rebound~, widen, gain, build, buildup, "
    f"{_GO} up, (pick~|tick~|step~|ramp~) up, differ~, "
    f"[{_GO}] up or down",
    (K.MOVE, "fall"): ", ".join(sorted(FALLS))
    + f", {_GO} down, {_COME} down, shrink, contract, compress, narrow, dip, slide, erode, "
    "tumble, slump, sag, crater, tank, plummet, collapse, dwindle, retreat",
    (K.MOVE, "growth"): "growth [rate|rates], (rate|pace) of growth, (grow~|grew|grown), "
    "how (fast|quickly|rapidly), (rate of|relative) change",
    (K.COMPOUND, ""): "cagr, compound~ [annual|annually|yearly] [rate], annuali(z|s)ed [rate], "
    "(annual|yearly) (rate|pace|clip), geometric [average|mean]",
    (K.AVERAGE, ""): "(average~|mean), typical",
    (K.AVERAGE, "simple"): "(simple|arithmetic|unweighted|straight|plain) (average|mean), "
    "two point average",
    (K.SUM, ""): "in (total|all|aggregate), sum~, combine~, cumulative, cumulatively, aggregate, "
    "altogether, all told, [added|taken|put] together, add~ (up|together) [to], total~ up",
    (K.TOTAL, ""): "total~",
    (K.WHICH, ""): "which [one], who, whose",
    (K.RANK, "most"): "most, highest, largest, biggest, greatest, top, best, strongest, peak~",
    (K.RANK, "least"): "least, lowest, smallest, worst, weakest",
    (K.RANK, "fastest"): "fastest, faster",
    (K.RANK, "slowest"): "slowest, slower",
    (K.RANK, "more"): "extra, additional, higher, larger, bigger, greater, more, wider, better",
    (K.RANK, "fewer"): "lower, smaller, fewer",
    (K.AXIS, "segment"): "[reportable|reporting|operating|business] (segment|segments), division, "
    "divisions, business (unit|units|line|lines)",
    (K.AXIS, "product"): "(product|products) [line|lines|category|categories], category, "
    "categories, [end] (market|markets), market (platform|platforms)",
    (K.AXIS, "geography"): "[geographic] (region|regions), geography, geographies, "
    "geographic (segment|segments|area|areas|market|markets)",
    (K.PERCENT, ""): "share, fraction, proportion, "
    "[units of] (percent|percents|percentage|pct|%|per cent) [terms|wise]",
    (K.ABSOLUTE, "money"): "[us|u s] (dollars|dollar) [terms], usd, $, absolute [terms], cents",
    (K.ABSOLUTE, "points"): "(percentage|basis|%) (points|point), points, bps, bp, pp, pts, ppt",
    (K.SCALE, "3"): "thousands, thousand, $ k",
    (K.SCALE, "6"): "millions, million, ($|usd) (m|mm|mn)",
    (K.SCALE, "9"): "billions, billion, ($|usd) (b|bn)",
    (K.ROUND, ""): "[expressed] as a (decimal|fraction|ratio|plain ratio) [fraction|number], "
    "round~, [to] [the] nearest [whole] [number|day|cent|integer|tenth|hundredth]",
    (K.DEFINE, ""): "define, defining, where, treat, treating, let",
    (K.DEFINE, "call"): "call",
    (K.MEANS, ""): "[which] [is|are|should be|to be] [here] (defined|calculated|computed|measured|"
    "derived|taken) [here] (as|by), =, i e, ie, meaning, means, to mean, is equal to, "
    "is given by, equals, namely, that is, "
    "which (we|i) (define|calculate|compute|measure) as, "
    "which is, in other words, [by which|by that] i mean, [using|use|with] [the|this] "
    "[following] (formula|definition) [is], by (dividing|taking)",
    (K.AS, ""): "as, expressed as",
    (K.STATEMENT, "bare"): _STATEMENTS,
    (K.PURPOSE, ""): "for (my|our), so [that] (i|we), (because|since|as) (i|we)",
    (K.GUIDANCE, ""): "guidance, outlook, guide~, forecast~, expect~, will, project~, projection, "
    "projections, anticipate~, target~, plan~ (to|on)",
    (K.GUIDANCE, "beside"): "management, range, gave, given, giving, provided, offer~, "
    "(say~|said), ahead, going forward, (is|are) calling for",
    (K.GUIDANCE, "revision"): "raise, raises, withdraw, withdrew, withdrawn, pulled, suspend~, "
    "reaffirm~, reiterate~, update~, revise~, original, initial, initially, evolve~",
    (K.OUTCOME, ""): "beat, beats, beaten, miss~, (meet~|met), in line with, live~ up to",
    (
        K.OUTCOME,
        "over",
    ): "exceed~, outstrip~, surpass~, outpace~, outrun~, outran, in excess of, topped, above, "
    "ahead of",
    (K.OUTCOME, "under"): "below, [fall~|fell] short [of], trail~, lag~",
    (K.BOUND, "guidance"): "midpoint, mid point, middle, mid",
    (K.BOUND, "guidance_low"): "(low|lower|bottom) (end|bound), floor, bottom of",
    (K.BOUND, "guidance_high"): "(high|upper|top) (end|bound), ceiling, top of",
    (K.INSIDERS, ""): "insider, insiders, (officers|executives|execs) (and|or) directors, "
    "directors (and|or) (officers|executives)",
    (K.UNKNOWN, ""): "(return|returns) on, [total] (shareholder|stockholder) return, "
    "(take|took|taken) on, (shareholders|stockholders|investors) (earn|make), "
    "common (size|sized), (equity|equities) (research|analyst|investor), "
    "when (do|does|did|is|are|was|were|will)",
    (K.COMMA, ""): "‚",
    (K.COLON, ""): ":, —",
}
"""Of two meanings of one phrase, the later holds."""
