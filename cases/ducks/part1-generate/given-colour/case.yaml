description: Every block has the colour that gen-blocks was given.
hint: Pass the colour on in the recursive call.
