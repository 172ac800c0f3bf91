"""Games with their undo line, players, results and rankings. Pure: time is passed in, in epoch ms."""
