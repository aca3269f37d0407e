description: A line that starts in column -1 is ignored, even though most of it would fit.
behaviours: [past-left]
