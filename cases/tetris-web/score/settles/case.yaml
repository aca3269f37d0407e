description: The blocks above a cleared row move down.
rule: settles
behaviours: [settles]
