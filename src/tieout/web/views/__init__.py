"""What pages show, worked out from the store's types. Nothing here knows HTTP or HTML."""
