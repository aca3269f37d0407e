description: All seven tetrominoes come.
rule: seven-shapes
behaviours: [seven-shapes]
