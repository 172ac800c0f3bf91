"""Settings, the command, gunicorn and the embedded Redis: the one place that wires things up."""
