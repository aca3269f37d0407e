description: The up key turns gravity off.
rule: suspends
behaviours: [suspends]
