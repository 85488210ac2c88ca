"""Standard statements from XBRL facts. Each value names its filing, or its formula."""
