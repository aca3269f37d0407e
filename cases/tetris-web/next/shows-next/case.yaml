description: The next piece is shown beside the board.
rule: shows-next
behaviours: [shows-next]
