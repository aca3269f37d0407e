description: One row and two columns away, the player is safe.
behaviours: [no-early-bite]
