description: "Ignored lines and commands bring no message: the program prints its two prompts, and then only maps."
behaviours: [only-boards]
