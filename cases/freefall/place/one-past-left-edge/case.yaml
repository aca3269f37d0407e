description: A line that starts in column -1 is ignored, even though most of it would fit.
hint: Check that the whole line fits before placing any of its stones.
