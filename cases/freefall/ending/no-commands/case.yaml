description: With no commands, the program prints the map once and stops.
hint: 'When the input runs out, scanf reads nothing: check its result before acting on a command.'
