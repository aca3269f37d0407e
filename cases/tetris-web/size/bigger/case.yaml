description: The blocks can be made bigger.
rule: bigger
behaviours: [bigger]
