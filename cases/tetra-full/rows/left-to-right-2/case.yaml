description: Three random pieces are laid from left to right. A row that they fill is deleted.
rule: rows-bottom
behaviours: [full-row, shift-down]
seed: 90
