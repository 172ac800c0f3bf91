"""What `scorpion bot` needs of the rules and the solver: offline play, and choosing deals."""
