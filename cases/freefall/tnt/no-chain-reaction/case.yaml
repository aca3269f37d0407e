description: TNT caught in a blast disappears without exploding.
