description: Everything that was allocated is freed after a loss.
behaviours: [nothing-left, bulk-freed, history-freed]
