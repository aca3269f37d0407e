description: Over many moves in the open, the snake goes in all eight directions.
rule: directions
points: 10
limits: {cpu: 10s, output: 8MiB}
behaviours: [eight-directions]
