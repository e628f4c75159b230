
## Versus with a friend: the menu

remote = With a friend
remote-about = Play these options over the network, against a desktop or a browser.
remote-go-back = Go back to your game
remote-go-back-about = Your seat waits for two minutes after you drop out.
remote-make = Make a room
remote-make-about = You get a link to send. The first to open it plays you, and anyone later watches.
remote-join = Join a room
remote-join-about = Paste the link that your friend sent.
remote-join-verb = Join
remote-link = The room's link
remote-name = Your name
remote-name-about = What the others see: up to 16 characters.
remote-no-name = None
remote-relay = Relay
remote-relay-about = The server that both players connect to, such as wss://example.org. A friend on another network needs one.
remote-this-site = This site
remote-open-to = Open to
remote-this-computer = This computer
remote-this-computer-about = Only another window on this computer can join.
remote-the-network = The network
remote-the-network-about = Anyone on your network who has the link can join. The game is not encrypted.
remote-done = Done
remote-bad-link = that is not a room's link. One looks like https://example.org/4ty8w2k0qmzc7d1hx9ra.
remote-bad-relay = that is not a relay's address. Give one such as wss://example.org or 192.168.0.7:25051, or none.
remote-no-network = this computer is not on a network.

## The room

remote-connecting = Connecting
remote-waiting = Waiting for a friend
remote-send-link = Send this link to your friend:
remote-reach-computer = The relay runs in this window, and only this computer can reach it. For a friend elsewhere, go back and change Open to, or name a relay.
remote-reach-loopback = This link works only on this computer.
remote-reach-network = The relay runs in this window. Anyone on your network can reach it, if the firewall lets TCP port { $port } through. The internet cannot, unless your router forwards that port.
remote-reach-relay = Anyone who has the link and can reach { $relay } can join.
remote-copy = Copy the link
remote-copy-about = Whoever opens it now can watch. This menu does not stop the game.
remote-copied = The link is copied
remote-link-button = Link
remote-menu = Menu
remote-leave = Leave the room
remote-leave-about = You cannot come back to your seat. The game so far is kept under Saved games.
remote-unwatch-about = The link lets you watch again.
remote-their-turn = Waiting for { $name }
remote-watching = You are watching. { $name } to pour
remote-reconnecting = The connection is lost. Trying again for { $time }
remote-away = { $name } has dropped out. Their seat waits for { $time }
remote-with-draws = { $score }, { $draws } drawn
remote-with-watchers = { $score }  ·  { $count } watching
remote-rematch = Rematch
remote-rematch-asked = Waiting for { $name } to agree.
remote-rematch-wanted = { $name } wants a rematch.

## What stops a game

remote-stopped = Stopped
remote-no-game = No game
remote-replay-kept = The game so far is kept under Saved games.
remote-other-version = a player's program speaks version { $theirs } of remote Versus, and this one version { $ours }. Update the older of the two.
remote-broken-rules = { $name } sent moves that the rules do not allow.
remote-mismatch = after turn { $turn } the sand here is not the same as for { $name }. One of the two programs is faulty or has been changed.
remote-left = { $name } has left.
remote-absent = { $name } did not come back within two minutes.
remote-unreachable = cannot reach a relay at { $relay }: { $cause }. Check the address, and that the relay is running.
remote-lost = the relay at { $relay } has not answered for two minutes.
remote-not-a-relay = what answers at { $relay } is not a relay of Sand Bingo.
remote-relay-version = the relay speaks version { $theirs } of its protocol, and this program version { $ours }. Update the older of the two.
remote-relay-full = the relay is full. Try again later.
remote-room-full = the room has as many watchers as it can take.
remote-log-full = the room's log is full. Make a new room.
remote-no-room = the room has closed.
remote-replaced = your seat is now played from another window.
remote-refused = the relay refused what this program sent.
