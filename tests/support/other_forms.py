"""Small invented filings of a foreign filer, and letters of the SEC's staff."""

from tests.support.documents import heading, item, page, submission, table

INCOME = table(
    ["", "2023", "2024", "2024"],
    ["", "NT$", "NT$", "US$"],
    ["Net revenue", "$9,000", "$9,600", "$300"],
    ["Cost of revenue", "5,000", "5,120", "160"],
    ["Gross profit", "4,000", "4,480", "140"],
    ["Income tax expense", "800", "960", "30"],
    ["Net income", "3,200", "3,520", "110"],
)
QUARTER = (
    heading("Example Ltd reports first quarter 2025 results"),
    "Taipei, April 17, 2025. Example Ltd today gave its results for the quarter ended March 31,"
    " 2025.",
    heading("Consolidated Statements of Income"),
    "(in millions of euros)",
    table(
        ["", "Q1/25", "Q1/24"],
        ["Revenue", "2,600", "2,100"],
        ["Gross profit", "1,200", "1,000"],
        ["Net income", "900", "700"],
        ["Dividend per share in CHF", "0.51", "0.48"],
    ),
)
PDF = b"<PDF>\nbegin 644 filename1\nM)5!$1BTQ\nend\n</PDF>"


def foreign_annual(year=2024, *more_risks):
    return page(
        "FORM 20-F",
        f"For the fiscal year ended December 31, {year}",
        "Example Ltd",
        "(Exact name of Registrant as specified in its charter)",
        item("1", "Identity of Directors, Senior Management and Advisers", "Not applicable."),
        item(
            "3",
            "Key Information",
            heading("B. Capitalization and Indebtedness"),
            "Not applicable.",
            heading("D. Risk Factors"),
            heading("Earthquakes could halt our plants.", "font-style:italic;font-weight:700"),
            "All of our plants stand on one island, where earthquakes are frequent and severe.",
            *more_risks,
        ),
        item(
            "4",
            "Information on the Company",
            heading("A. History and Development of the Company"),
            *(
                f"In {1990 + n}, we opened an office in another town on the coast."
                for n in range(12)
            ),
            heading("B. Business Overview"),
            "We are a manufacturer of precision lenses for cameras and medical instruments.",
        ),
        item("4A", "Unresolved Staff Comments", "None."),
        item("5", "Operating and Financial Review and Prospects", "Lenses sold well. " * 40),
        item(
            "8",
            "Financial Information",
            heading("Legal Proceedings"),
            "A rival has sued us over two patents on coatings.",
            heading("Dividend Policy"),
            "We pay a dividend each year.",
        ),
        item("16I", "Disclosure Regarding Foreign Jurisdictions", "Not applicable."),
        item("16K", "Cybersecurity", "A committee oversees it."),
        item("17", "Financial Statements", "See Item 18."),
        item(
            "18",
            "Financial Statements",
            heading("Consolidated Statements of Income"),
            "Years ended December 31",
            "(In millions of New Taiwan Dollars or U.S. Dollars)",
            INCOME,
        ),
        item("19", "Exhibits", "None."),
    )


def foreign_current(*parts):
    return page(
        "FORM 6-K",
        "Example Ltd",
        "(Translation of registrant’s name into English)",
        "Indicate by check mark whether the registrant files annual reports on Form 20-F.",
        *parts,
    )


def late_notice(report="10-Q"):
    boxes = (f"{'☒' if f == report else '☐'} Form {f}" for f in ("10-K", "20-F", "10-Q"))
    return page(
        "FORM 12b-25",
        "NOTIFICATION OF LATE FILING",
        f"(Check one): {' '.join(boxes)}",
        "For Period Ended: March 31, 2025",
        "Example Corp",
        "Full Name of Registrant",
        heading("PART III — NARRATIVE"),
        "State below in reasonable detail why the report could not be filed in time.",
        "The audit committee needs more time to finish its review of rebates.",
        heading("PART IV — OTHER INFORMATION"),
        "Example Corp has caused this notification to be signed on its behalf.",
        "Date: May 12, 2025",
    )


def extract(day, body, about="Form 10-K for the fiscal year ended December 31, 2023"):
    """As EDGAR lays out a PDF's text: indented, and cut at the margin."""
    indent = " " * 56
    return (
        f"\n                    {day}\n\n       Ms. Example\n\n{indent}Re: Example Corp\n"
        f"{indent}{about[:17]}\n{about[18:]}\n\n       Dear Chief Financial Officer:\n\n{body}\n\n"
        "              Please contact us with any questions.\n\n"
        "                 Sincerely,\n\n                 Division of Corporation Finance\n"
    ).encode()


def staff_letter(accession, filed, text=None, reviewing=None):
    documents = [("LETTER", PDF), *([("TEXT-EXTRACT", text)] if text else [])]
    whole = submission(*documents, accession=accession, filed=filed.replace("-", ""))
    reference = f"PUBLIC REFERENCE ACCESSION NUMBER:\t\t{reviewing}\n" if reviewing else ""
    whole = whole.replace(b"SUBMISSION TYPE:\tLETTER", b"SUBMISSION TYPE:\tUPLOAD")
    return whole.replace(b"</SEC-HEADER>", f"{reference}</SEC-HEADER>".encode())


def reply(day, about="Form 10-K for the fiscal year ended December 31, 2023", says="We agree."):
    return page(
        day,
        "Securities and Exchange Commission",
        "Division of Corporation Finance",
        "Re: Example Corp",
        about,
        "Ladies and Gentlemen:",
        says,
        *["More follows."] * 8,
    )


QUESTIONS = (
    "       Results of Operations, page 22\n\n"
    "   1.                                                   Please tell us why rebates\n"
    "are not deducted from revenue. Address the following:\n"
    "            who receives them;\n            and when they are paid.\n"
    "       Note 2, page 35\n\n"
    "   2.                                                   Please quantify each cause."
)
ALL_DONE = (
    "              We have completed our review of your filing. We remind you of your duties."
)
