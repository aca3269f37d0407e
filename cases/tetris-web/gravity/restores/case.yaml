description: With gravity off, the down key turns it on again.
rule: restores
behaviours: [restores]
