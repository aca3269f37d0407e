description: A turn that would put a brick below the floor does not do so.
rule: floor
behaviours: [floor-blocks-turns]
seed: 146
