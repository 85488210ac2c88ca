# The first company's review by the SEC's staff, and its proxy statement.
- form: UPLOAD
  filed: 2026-03-10
  paragraphs:
    - "1. You report a backlog of $612 million. Please tell us whether it includes orders that
      customers have cancelled, and how much of it you expect to fill within a year."
    - "2. You give three causes for the fall in the operating income of Pumps. Please quantify each."
- form: CORRESP
  filed: 2026-03-19
  paragraphs:
    - "Response to comment 1: the backlog included $41 million of cancelled orders. We have today
      amended the report, which now gives a backlog of $571 million."
    - "Response to comment 2: we will quantify each material cause in future filings."
- form: UPLOAD
  filed: 2026-04-06
  paragraphs:
    - We have completed our review of your filing.
- form: DEF 14A
  filed: 2026-04-09
  pay:
    # The summary compensation table's total, and the compensation actually paid, in dollars.
    2025: [6140000, 4385000]
    2024: [5720000, 7960000]
    2023: [5180000, 6410000]
