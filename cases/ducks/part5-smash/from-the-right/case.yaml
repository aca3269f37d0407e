description: A duck that flies leftwards smashes too.
