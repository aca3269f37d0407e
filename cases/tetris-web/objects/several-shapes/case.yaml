description: There is more than one shape.
rule: several-shapes
behaviours: [several-shapes]
