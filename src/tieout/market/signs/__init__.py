"""Reasons to look closer at a company, and the scores behind them."""
