"""The Redis that Scorpion runs for itself when it is given none."""
