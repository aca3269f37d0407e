description: A player who starts next to the snake and steps away is safe.
behaviours: [no-early-bite]
