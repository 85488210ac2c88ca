"""The same line followed across a company's filings: any row, its segments and its KPIs."""
