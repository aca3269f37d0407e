description: If the map file cannot be opened, the program prints a message and ends.
hint: Check what fopen returned before reading from it.
run: ./treasure no-such-map.txt
options: {misuse: missing-file}
