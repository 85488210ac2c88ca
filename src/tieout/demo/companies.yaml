# Both companies are invented. Amounts and share counts are in millions.
# A filing's place in its list gives its accession, which stores hold: add new ones at the end.
- cik: 9900101
  name: Larkmoor Water Systems (Invented) Inc.
  ticker: XMPLA
  industry: PUMPS & PUMPING EQUIPMENT [3561]
  story: larkmoor.j2
  segments: [Pumps, Monitoring]
  filings:
    - {form: 10-K, filed: 2024-02-22, periods: [FY2023, FY2022, FY2021]}
    - form: 10-K
      filed: 2025-02-20
      periods: [FY2024, FY2023, FY2022]
      as_first_reported:
        {cost_of_revenue: 735.7, Pumps_income: 172.3, tax: 37.6, inventory: 187.5, payables: 170.3}
    - {form: 10-K, filed: 2026-02-26, periods: [FY2025, FY2024, FY2023]}
    - {form: 10-K/A, filed: 2026-03-19, periods: [FY2025]}
    - {form: 8-K, filed: 2026-04-28, periods: [Q1-2026, Q1-2025]}
    - {form: 10-Q, filed: 2026-05-05, periods: [Q1-2026, Q1-2025]}
  further_releases:
    - {form: 8-K, filed: 2025-02-12, periods: [Q4-2024, Q4-2023]}
    - {form: 8-K, filed: 2026-02-18, periods: [Q4-2025, Q4-2024]}
    - {form: 8-K, filed: 2026-07-28, periods: [Q2-2026, Q2-2025]}
  periods:
    FY2021: [2021-01-01, 2021-12-31]
    FY2022: [2022-01-01, 2022-12-31]
    FY2023: [2023-01-01, 2023-12-31]
    FY2024: [2024-01-01, 2024-12-31]
    FY2025: [2025-01-01, 2025-12-31]
    Q1-2025: [2025-01-01, 2025-03-31]
    Q1-2026: [2026-01-01, 2026-03-31]
  opening:
    {cash: 96.4, receivables: 131.2, inventory: 128.7, plant: 284.5, goodwill: 212.0,
     payables: 124.6, debt: 300.0, paid_in: 161.3, retained: 266.9}
  inputs:
    Pumps_revenue:      [742.3, 801.6, 868.4, 921.7, 894.2, 226.8, 219.5]
    Monitoring_revenue: [118.5, 149.2, 196.9, 262.4, 351.8,  78.1, 103.6]
    Pumps_income:       [128.4, 132.7, 158.3, 166.1, 128.9,  37.9,  31.6]
    Monitoring_income:  [  4.1,  10.6,  22.5,  43.7,  71.3,  15.2,  24.1]
    cost_of_revenue:    [559.1, 622.4, 676.8, 741.9, 786.3, 189.6, 199.4]
    research:           [ 38.2,  43.9,  52.6,  63.8,  76.4,  18.2,  20.7]
    selling:            [158.7, 171.3, 188.2, 204.5, 226.9,  53.4,  57.8]
    impairment:         [    0,     0,     0,     0,     0,     0,     0]
    interest:           [ 11.2,  12.8,  15.9,  14.6,  17.3,   3.6,   4.9]
    tax:                [ 21.1,  22.6,  29.9,  36.2,  32.4,   9.2,   9.3]
    basic_shares:       [ 52.4,  52.1,  51.7,  51.2,  50.6,  50.9,  50.2]
    diluted_shares:     [ 53.0,  52.7,  52.3,  51.9,  51.1,  51.5,  50.7]
    depreciation:       [ 31.4,  33.2,  35.8,  39.1,  43.6,  10.3,  11.8]
    stock_pay:          [  9.3,  10.8,  12.7,  15.4,  18.1,   4.3,   4.8]
    capex:              [ 36.9,  41.5,  47.2,  58.6,  84.7,  16.4,  22.9]
    borrowed:           [    0,     0,     0,     0,  90.0,     0,     0]
    repaid:             [ 10.0,  10.0,  20.0,  25.0,  15.0,     0,   5.0]
    buybacks:           [ 22.0,  30.5,  41.3,  55.2,  68.4,  17.5,   8.6]
    dividends:          [ 21.0,  22.9,  24.8,  27.6,  30.4,   7.6,   8.0]
    receivables:        [139.8, 156.1, 171.4, 188.9, 203.7, 193.2, 209.3]
    inventory:          [137.2, 168.9, 172.6, 181.3, 224.8, 190.7, 218.1]
    payables:           [133.5, 147.8, 155.2, 168.9, 182.4, 165.1, 177.6]
  quarters:
    # Only releases give these, with no balance sheet or cash flow.
    periods:
      Q4-2023: [2023-10-01, 2023-12-31]
      Q4-2024: [2024-10-01, 2024-12-31]
      Q4-2025: [2025-10-01, 2025-12-31]
      Q2-2025: [2025-04-01, 2025-06-30]
      Q2-2026: [2026-04-01, 2026-06-30]
    inputs:
      Pumps_revenue:      [222.0, 236.9, 214.6, 231.4, 238.7]
      Monitoring_revenue: [ 54.3,  72.5,  98.2,  84.6, 112.9]
      Pumps_income:       [ 40.8,  43.0,  25.7,  37.2,  39.4]
      Monitoring_income:  [  7.1,  13.2,  20.9,  16.8,  27.5]
      cost_of_revenue:    [174.9, 192.8, 199.7, 197.3, 214.8]
      research:           [ 13.9,  17.0,  19.9,  18.9,  21.6]
      selling:            [ 48.6,  53.1,  59.8,  55.6,  59.3]
      impairment:         [    0,     0,     0,     0,     0]
      interest:           [  3.9,   3.5,   5.0,   3.9,   4.8]
      tax:                [  7.9,   9.8,   6.6,   9.3,  11.8]
      basic_shares:       [ 51.5,  51.0,  50.3,  50.7,  50.0]
      diluted_shares:     [ 52.1,  51.7,  50.8,  51.2,  50.5]
      depreciation:       [  9.2,  10.1,  11.5,  10.7,  12.1]
      stock_pay:          [  3.3,   4.0,   4.7,   4.5,   4.9]
      one_offs:           [  0.6,   0.5,   7.4,   3.1,   1.9]
      recurring_revenue:  [131.2, 183.6, 251.9, 214.8, 292.7]
      subscribers:        [  610,   770,   985,   860,  1120]
      renewal_rate:       [   97,    96,    88,    93,    90]

- cik: 9900102
  name: Tessaly Cold Storage (Invented) Corp.
  ticker: XMPLB
  industry: PUBLIC WAREHOUSING & STORAGE [4220]
  story: tessaly.j2
  segments: [Warehousing, Transport]
  filings:
    - {form: 10-K, filed: 2025-08-21, periods: [FY2025, FY2024, FY2023]}
    - {form: 10-K, filed: 2026-08-20, periods: [FY2026, FY2025, FY2024]}
  periods:
    FY2023: [2022-07-01, 2023-06-30]
    FY2024: [2023-07-01, 2024-06-30]
    FY2025: [2024-07-01, 2025-06-30]
    FY2026: [2025-07-01, 2026-06-30]
  opening:
    {cash: 31.8, receivables: 44.6, inventory: 3.9, plant: 612.4, goodwill: 88.5,
     payables: 52.7, debt: 385.0, paid_in: 247.2, retained: 96.3}
  inputs:
    Warehousing_revenue: [298.4, 321.7, 347.9, 356.2]
    Transport_revenue:   [121.6, 126.3, 124.8,  93.5]
    Warehousing_income:  [ 63.2,  70.4,  77.6,  68.9]
    Transport_income:    [  8.7,   7.9,   5.1, -47.3]
    cost_of_revenue:     [318.9, 338.2, 356.4, 351.6]
    research:            [    0,     0,     0,     0]
    selling:             [ 46.3,  49.7,  52.8,  55.4]
    impairment:          [    0,     0,     0,  41.7]
    interest:            [ 19.4,  22.6,  24.9,  29.8]
    tax:                 [  8.6,   9.1,   9.4,  -3.2]
    basic_shares:        [ 28.1,  28.3,  28.4,  28.6]
    diluted_shares:      [ 28.4,  28.6,  28.8,  28.6]
    depreciation:        [ 38.5,  40.7,  43.9,  48.2]
    stock_pay:           [  3.1,   3.4,   3.8,   3.6]
    capex:               [ 54.2,  61.8,  97.3,  88.1]
    borrowed:            [ 15.0,  20.0,  55.0,  40.0]
    repaid:              [ 12.0,  12.0,  14.0,  14.0]
    buybacks:            [    0,     0,     0,     0]
    dividends:           [ 11.2,  11.9,  12.5,   6.3]
    receivables:         [ 47.9,  51.2,  54.6,  50.3]
    inventory:           [  4.1,   4.4,   4.7,   4.5]
    payables:            [ 55.3,  57.8,  62.1,  58.9]
