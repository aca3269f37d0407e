description: The program stops when the input ends after a shot up an empty column.
hint: 'When the input runs out, scanf reads nothing: check its result before acting on a command.'
