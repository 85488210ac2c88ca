"""Spreadsheets. `writer` makes the files, and each other module lays one subject out."""
