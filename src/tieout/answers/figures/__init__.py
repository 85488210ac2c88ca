"""Works out expressions over everything that is stored about a company."""
