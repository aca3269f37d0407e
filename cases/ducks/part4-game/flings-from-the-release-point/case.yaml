description: The duck is flung from where the button is let go, not from the last drag.
behaviours: [mouse-launch]
