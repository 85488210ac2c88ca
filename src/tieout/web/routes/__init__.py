"""Routes for programs. `web.app` lists them."""
