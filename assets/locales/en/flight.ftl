flight = Flight Shooter
flight-about = Seven waves stand between you and the Scarab. What you shoot down goes back to the sand.
flight-fly = Fly
flight-fly-about = Steer with W A S D, the arrows or the left stick. Only the white dot on your cockpit can be hit.
flight-gun = The gun
flight-gun-about = Hold J, or a gamepad's lower button or right trigger. Bullets fly straight up.
flight-missiles = Missiles
flight-missiles-about = K, or a gamepad's left button or left trigger, launches two. Each turns once, toward the nearest enemy that was there at the launch.
flight-enemies = Enemies
flight-enemies-about = Darts weave, hornets hover and aim, and barges fire rings. A falcon shows its line, and then rams along it.
flight-scoring = Lives and score
flight-scoring-about = You have three lives, and earn one after waves 3 and 6. Quick kills raise the points up to ×5. Each life left at the end is worth 5000.
flight-keys = { $steer }  fly     { $fire }  fire     { $missiles }  missiles
flight-score = Score
flight-wave = Wave { $wave } of { $waves }
flight-wave-1 = Darts out of the morning sun
flight-wave-2 = Hornets take aim. Keep moving.
flight-wave-3 = Falcons ram. Stay off their line.
flight-wave-4 = One more life. Barges ahead!
flight-wave-5 = The nest is stirred up
flight-wave-6 = A convoy at sundown
flight-wave-7 = One more life, for the Scarab's guard
flight-wave-8 = It grows angrier as it burns
flight-boss = The Scarab
flight-won =
    { $lives ->
        [one] The Scarab is sand. You made { $score } points, on your last life.
       *[other] The Scarab is sand. You made { $score } points, with { $lives } lives left.
    }
flight-new-best-from = Your best so far from wave { $wave }.
flight-lost = Shot down
flight-lost-in = You made { $score } points, and reached wave { $wave }.
