description: The blocks can be made smaller.
rule: smaller
behaviours: [smaller]
