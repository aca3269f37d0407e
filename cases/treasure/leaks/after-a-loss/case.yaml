description: Everything that was allocated is freed after a loss.
