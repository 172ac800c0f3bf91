"""The kinds of contest: base.py says what each supplies, and kinds.py lists them."""
