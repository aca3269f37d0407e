description: An I stands up and lies down as it turns.
seed: 92
