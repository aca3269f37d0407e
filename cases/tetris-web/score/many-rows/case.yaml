description: Several full rows are cleared at once.
rule: many-rows
behaviours: [many-rows]
