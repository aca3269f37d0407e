description: TNT caught in a blast disappears without exploding.
behaviours: [no-chain]
