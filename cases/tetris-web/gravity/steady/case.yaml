description: It falls at a constant speed.
rule: steady
behaviours: [steady]
