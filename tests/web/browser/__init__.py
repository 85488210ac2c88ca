"""A package, so that its tests share one site and one browser, which end with the last."""
