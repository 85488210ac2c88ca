"""The SEC's EDGAR over HTTP, within its fair-access rules."""
