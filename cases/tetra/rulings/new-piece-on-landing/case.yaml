description: With no pile, a piece that lands is replaced by a new one.
rule: landing
