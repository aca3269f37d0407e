description: Three random pieces are laid from left to right. A row that they fill is deleted.
seed: 37
