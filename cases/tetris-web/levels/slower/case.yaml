description: The pieces can be made to fall more slowly.
rule: slower
behaviours: [slower]
