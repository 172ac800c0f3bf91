"""How any request is served, whatever its route."""
