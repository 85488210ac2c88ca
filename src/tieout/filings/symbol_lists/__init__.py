"""Lists of companies as people keep them: plain text, a CSV or a workbook."""
