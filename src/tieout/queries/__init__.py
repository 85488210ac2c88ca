"""The one read service, behind the commands, the site, the JSON routes, the Python API and MCP.

Nothing is imported here: `shapes` and `captions` also serve plain files, which need no database.
"""
