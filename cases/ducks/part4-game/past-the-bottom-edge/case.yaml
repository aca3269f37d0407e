description: A duck that passes the bottom edge goes back to waiting.
behaviours: [tick-launch]
