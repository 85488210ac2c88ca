"""The research site: pages rendered from the store, and the routes for programs."""
