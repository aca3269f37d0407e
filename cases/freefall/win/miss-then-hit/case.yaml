description: A shot up an empty column does not win while a stone remains elsewhere.
behaviours: [no-early-win]
