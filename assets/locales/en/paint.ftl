paint = Paint War

paint-solo = Play against bots
paint-solo-about = You and three bots, on this computer.
paint-host = Host a game
paint-host-about = Up to three friends take the bots' seats, even in the middle of a match.
paint-join = Join a game
paint-join-about = Take a seat in a friend's game, or on a server.
paint-bots = Bots
paint-bots-about = How fast they walk, and how often they lay mines and steal yours.
paint-skill-0 = Easy
paint-skill-1 = Normal
paint-skill-2 = Hard
paint-base = Teleport
paint-base-about = How far it goes at level 1, in the games that you start.
paint-tiles = { $tiles ->
        [one] 1 tile
       *[other] { $tiles } tiles
    }
paint-start-hosting = Start
paint-start-hosting-about = The match starts at once. You can start a new one from the pause menu when all are in.
paint-reach = Open to
paint-reach-about = Other computers join with your address on the network, and this UDP port.
paint-reach-here = This computer
paint-reach-all = The network
paint-port = Port
paint-port-about = The UDP port to listen on.
paint-password = Password
paint-password-about = It is not saved, and never crosses the network.
paint-password-to-host = Password, if any
paint-name = Your name
paint-name-about = What the others see: up to 16 characters.
paint-address = Address
paint-address-about = The host's name or number, with :PORT after it unless the port is 25050.
paint-connect = Connect
paint-connect-about = You take over from a bot.
paint-connecting = Connecting…
paint-none = None
paint-done = Done

paint-lesson = Learn to steal
paint-lesson-about = A short lesson on stealing a mine by teleport, and then a match.
paint-lesson-walk = Walk with { $keys } to paint. Follow the arrows to your rival's mine.
paint-lesson-teleport = The gold square means a steal. Press { $key } to teleport over the mine!
paint-lesson-clear = It is yours now, and will paint for you. Step off its dots before it bursts.
paint-lesson-done = Well stolen! Lay your own mines with { $key }. Here come the bots.
paint-skip-lesson = Skip the lesson

paint-rules-claim = Claim tiles
paint-rules-claim-about = Walk on bare tiles to paint them. Only paint joined to your home counts, and paint that is cut off fades in 3 seconds.
paint-rules-mines = Lay mines
paint-rules-mines-about = Lay one outside the homes, and it bursts in a cross after 5 seconds. It paints over anyone's tiles, breaks crates, roots players and sets off other mines.
paint-rules-teleport = Teleport
paint-rules-teleport-about = Flash through walls, crates and mines to the white square. You cannot land in a home. It goes farther at levels 3 and 5.
paint-rules-steal = Steal
paint-rules-steal-about = Teleport over someone's mine and it is yours, fuse and all. You gain experience, and can teleport again in a second.
paint-rules-win = Win
paint-rules-win-about = Be first to 500 tiles, or ahead when the clock runs out. Each level makes you faster, and brings more mines or longer blasts.

paint-bot-0 = Dot (bot)
paint-bot-1 = Dash (bot)
paint-bot-2 = Criss (bot)
paint-bot-3 = Spike (bot)
paint-player = Player { $number }
paint-level = Level { $level }
paint-mines = Mines
paint-teleport = Teleport { $tiles }
paint-goal = First to { $score } tiles wins
paint-go = Paint!
paint-zones = Paint your own quarter: { $seconds }
paint-zones-open = The whole arena is open!
paint-overtime = A tie! The next to lead wins
paint-stalled = Waiting for the server…
paint-steal = Steal!
paint-stolen = Stolen!
paint-robbed = Robbed!
paint-level-up = Level up!
paint-hosting = Hosting on port { $port }
paint-goes-on = The match goes on

paint-new-match = New match
paint-new-match-about = This match ends with no winner.
paint-leave = Leave the game
paint-leave-solo = This match is not kept.
paint-leave-guest = A bot takes your seat.
paint-leave-host = This ends the game for everyone.
paint-wins = { $name } wins
paint-result = { $name }: { $score } tiles · level { $level } · { $thefts } stolen
paint-next-match = Next match in { $seconds }
paint-disconnected = Disconnected

# These are also the command line's messages, so they start in lower case.
paint-full = the server is full. Try again when a player has left.
paint-waiting-for-seat = the server is full. Waiting a few seconds, in case a player has dropped out.
paint-wrong-password = the password is wrong. Ask the host for it.
paint-needless-password = the server has no password, so it cannot prove that it is the one you mean. To join it anyway, give no password.
paint-version = the server speaks version { $theirs } of the protocol, and this program version { $ours }. Update the older of the two.
paint-no-answer = no server answered. Check the address and the port, and that the host's firewall lets UDP in.
paint-lost = the connection to the server was lost. Check the network and join again.
paint-closed = the host has ended the game.
paint-long-password = the password is too long. It may have { $most } characters.
paint-bad-address = '{ $given }' is not an address. Write it like 192.168.0.7 or myhost:25050.
paint-bad-port = a port is a number from 1 to 65535.
paint-unknown-host = no computer called '{ $host }' was found. Check its spelling, or use its number.
paint-port-in-use = port { $port } is in use. Choose another, or stop the program that has it.
paint-no-socket = cannot use the address { $address }: { $cause }. It must be one of this computer's, with a port above 1023.
paint-no-thread = cannot start the game's network: { $cause }
