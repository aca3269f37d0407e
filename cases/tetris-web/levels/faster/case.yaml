description: The pieces can be made to fall faster.
rule: faster
behaviours: [faster]
