description: The game ends when the blocks reach the top.
rule: tops-out
behaviours: [tops-out]
