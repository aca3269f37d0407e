description: With two arguments, the program prints a message and ends.
args: [map.txt]
options: {misuse: two-arguments}
behaviours: [too-many]
