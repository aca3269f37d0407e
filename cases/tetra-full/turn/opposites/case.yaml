description: "`a` and `s` undo each other."
seed: 106
