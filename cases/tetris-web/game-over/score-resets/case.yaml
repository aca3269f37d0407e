description: The new game does not keep the old score.
rule: score-resets
behaviours: [score-resets]
