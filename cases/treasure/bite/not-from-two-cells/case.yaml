description: "Two cells away, the player is safe: the snake takes one random step."
behaviours: [no-early-bite]
