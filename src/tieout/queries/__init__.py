"""The one read service, behind the commands, the site, the JSON routes, the Python API and MCP.

Nothing is imported here: `shapes` also serves plain files, which need no database.
"""
