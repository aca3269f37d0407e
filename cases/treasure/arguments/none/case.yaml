description: With no argument, the program prints a message and ends.
run: ./treasure
options: {misuse: no-argument}
behaviours: [no-argument]
