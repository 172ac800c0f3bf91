"""What `scorpion bot` is made of."""
