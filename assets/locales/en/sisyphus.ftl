## Both action games

best-result = Best { $result }
new-best = A new best!
run-ends-about = This run ends here. Your best results are kept.

## Sisyphus

sisyphus = Sisyphus
sisyphus-about = Push the boulder up the mountain, from morning into the night. Lose it, and it rolls back down.
sisyphus-1 = The Hammers
sisyphus-1-about = Watch their rhythm, and keep off the red.
sisyphus-1-done = The last hammer swings behind you.
sisyphus-2 = The Rockfall
sisyphus-2-about = Arrows show where each rock will roll.
sisyphus-2-done = The canyon is quiet, and the sun is going down.
sisyphus-3 = The Ice
sisyphus-3-about = Ice falls on the rings, and the road is slippery.
sisyphus-3-done = The boulder is at the top. Tomorrow it will be at the foot again.
sisyphus-move = Move
sisyphus-move-about = Walk with W A S D or the left stick, and look with the mouse or the right stick. Space, or a gamepad's lower button, jumps.
sisyphus-push = Push
sisyphus-push-about = Walk into the boulder to take hold of it, and step aside to steer. It is heavy, so start and stop early. Stand still to brace against it.
sisyphus-wards = Wards
sisyphus-wards-about = Each pair of braziers that the boulder passes lights a ward. It can never roll back through one.
sisyphus-hazards = Hazards
sisyphus-hazards-about = Red means danger: stripes under a hammer, arrows before a rock, and a ring that fills before ice falls on it.
sisyphus-fall = Falls
sisyphus-fall-about = Whatever falls off the road comes back a little lower. The clock runs on.
sisyphus-keys = { $steer }  walk     Mouse  look     { $jump }  jump
sisyphus-height = Height
sisyphus-metres = { $metres } m
sisyphus-gone = The boulder has fallen. Be ready to catch it!
sisyphus-below = The boulder is { $metres } m down the road
sisyphus-above = The boulder is { $metres } m up the road
sisyphus-ward-lit = A ward is lit. The boulder cannot roll back past it.
sisyphus-stage-time = This stage: { $time }
sisyphus-whole-time = The whole climb: { $time }
sisyphus-whole-best = Your best for all three in a row: { $time }
sisyphus-summit = The summit!
sisyphus-again = Begin again at the foot
