description: A landing or a cleared row has an effect, such as a shake.
rule: effect
behaviours: [effect]
