"""What `scorpion serve` and gunicorn need around the application."""
