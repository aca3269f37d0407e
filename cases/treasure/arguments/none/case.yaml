description: With no argument, the program prints a message and ends.
hint: Check argc before using argv[1].
run: ./treasure
options: {misuse: no-argument}
