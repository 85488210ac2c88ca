"""What a query found, as a reader gets it: in a terminal, as Markdown, as a spreadsheet or HTML."""
