description: A duck that passes the right edge goes back to waiting.
behaviours: [tick-launch]
