description: A score is shown, and rises when a row is cleared.
rule: scores
behaviours: [scores]
