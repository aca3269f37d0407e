description: When a piece lands, a new one comes at the top.
rule: lands
behaviours: [lands]
