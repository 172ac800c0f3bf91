"""The runs of `scorpion bot`, over HTTP or offline. None of it is public."""
