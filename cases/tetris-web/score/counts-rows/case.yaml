description: It is the number of rows, or that times the level.
rule: counts-rows
behaviours: [counts-rows]
