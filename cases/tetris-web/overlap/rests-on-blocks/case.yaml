description: A falling piece stops on stored blocks.
rule: rests-on-blocks
behaviours: [rests-on-blocks]
