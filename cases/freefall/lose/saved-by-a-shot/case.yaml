description: Shooting the stone in row 14 makes the next shift safe, until another stone gets there.
behaviours: [no-early-loss]
