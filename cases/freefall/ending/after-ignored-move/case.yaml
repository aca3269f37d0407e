description: The program stops when the input ends after a move that changes nothing.
hint: 'When the input runs out, scanf reads nothing: check its result before acting on a command.'
