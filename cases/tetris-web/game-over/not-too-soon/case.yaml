description: It goes on while there is room.
rule: not-too-soon
behaviours: [not-too-soon]
