# The first company's insiders, called by their roles. `held` is before the first trade.
# The codes are Form 4's: P a purchase, S a sale, F shares withheld for tax.
- cik: 9900201
  role: Chief Executive Officer
  title: CEO
  held: 212000
  trades:
    - {day: 2026-03-02, code: F, shares: -9400, price: 41.80}
    - {day: 2026-08-03, code: P, shares: 12000, price: 47.15}
- cik: 9900202
  role: Chief Financial Officer
  title: CFO
  held: 38500
  trades:
    - {day: 2026-08-04, code: P, shares: 3000, price: 47.60}
- cik: 9900203
  role: Lead Independent Director
  held: 14200
  trades:
    - {day: 2026-08-06, code: P, shares: 5000, price: 48.05}
- cik: 9900204
  role: General Counsel
  title: Secretary
  held: 29000
  trades:
    - {day: 2026-05-15, code: S, shares: -2500, price: 44.30, planned: true}
