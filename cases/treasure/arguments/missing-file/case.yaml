description: If the map file cannot be opened, the program prints a message and ends.
run: ./treasure no-such-map.txt
options: {misuse: missing-file}
behaviours: [missing-file]
