"""Apps' webhooks, and delivering to them."""
