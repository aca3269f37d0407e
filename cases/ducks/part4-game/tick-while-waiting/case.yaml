description: A tick changes nothing while the duck waits and the wall stands.
behaviours: [tick-launch, tick-blocks]
