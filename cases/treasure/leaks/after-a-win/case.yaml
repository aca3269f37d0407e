description: Everything that was allocated is freed after a win.
behaviours: [nothing-left, bulk-freed, history-freed]
