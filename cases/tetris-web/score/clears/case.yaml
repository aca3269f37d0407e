description: A full row is cleared, and no other.
rule: clears
behaviours: [clears]
