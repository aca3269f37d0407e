description: Capital letters are not commands.
