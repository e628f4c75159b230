## The title screen

tagline = Pour five in a line. Mind the bot.
play = Play
sandbox = Sandbox
credits = Credits
credits-design = The game's design is from SandBingo by yangchang-n.
credits-making = Every model, sky and sound is made in code, under the MIT licence.
credits-fonts = Fonts: Fredoka, Lilita One and Pretendard, under the SIL Open Font License.
credits-libraries = Built in Rust on wgpu, winit, egui, glam, kira, gilrs and Fluent.
rules = How to play
rules-pour = Pour
rules-pour-about = Hold the mouse button or your pouring key to pour 800 grains. Move as you pour, and stop and start as you like.
rules-own = Own cells
rules-own-about = Fill half of a cell and it is yours. Two bars show the race. An owned cell has a token: round for you, a diamond for Mud.
rules-lines = Make lines
rules-lines-about = Five cells across, down or diagonally score 100, and 50 for each one more. They burst, and what falls in may score again.
rules-bait = Bait the bot
rules-bait-about = It drops Mud on both sides of your mean, as far out as you spread (σ). Its lines count against you.
rules-win = Win
rules-win-about = Get far enough ahead, or be in the lead when the board is full.

## Choosing a game

tutorial = Tutorial
tutorial-about = Four pours teach you everything. It takes a minute or two.
campaign = Campaign
campaign-about = Fourteen stages, from a gentle dawn to the master of the desert.
quick-game = Quick game
quick-game-about = An empty board and a bot of your choice.
custom-stage = Custom stage
custom-stage-about = Build your own opponent, or open a stage file.
replays = Saved games
replays-about = Go on with a game, or watch the replay of any that you have played.
terms = { $blocks } × Mud, { $grains } grains a turn. Lead by { $target }.
locked = Locked
skipped = Skipped
best-points = { $points } points
best-duel = { $score }, round { $rounds }
with-undo = { $result } (assisted)
blocks = Blocks
block-height = Height
cells = { $count } cells
target = Target
aim = Aim
aim-statistics = By statistics
aim-oracle = Looks ahead
open-stage = Open a stage file
open-stage-about = A TOML file. You can also drop one on the window.
open-replay = Open a replay file
open-replay-about = For older games, and other people's.
replay-about =
    { $when }
    { $score } in round { $round }
given-up = Given up

## Stages

stage-seven-days = Seven Days
stage-seven-days-about = Endless. Each week ends in a heavier raid. Score all you can before you fall 500 behind.
stage-daily = Daily board
stage-daily-about = One board for everyone, new each day.
stage-versus = Versus
stage-versus-about = Two people at one computer. The first line wins.
stage-quick-easy = Easy
stage-quick-easy-about = Two thin blocks. A good place to learn the sand.
stage-quick-medium = Medium
stage-quick-medium-about = Two tall blocks, and more Mud than you have sand.
stage-quick-hard = Hard
stage-quick-hard-about = A third block lands right on your mean. Bait it.
stage-quick-oracle = Oracle
stage-quick-oracle-about = As much Mud as Medium, but it tries its moves before it makes one.
stage-first-light = First Light
stage-first-light-about = Someone has made a start for you.
stage-old-dunes = Old Dunes
stage-old-dunes-about = Two hills in layers. Look for what lies buried.
stage-dry-well = Dry Well
stage-dry-well-about = Narrow walls fill up fast.
stage-easy = Apprentice
stage-easy-about = The Easy bot, on an empty board.
stage-caravan = Caravan
stage-caravan-about = Three small blocks, and one of them on your mean.
stage-terraces = Terraces
stage-terraces-about = Each step is just five cells wide.
stage-pillars = Pillars
stage-pillars-about = Stone breaks up the low rows. Build upward.
stage-mudflat = Mudflat
stage-mudflat-about = The bot has a head start on the floor.
stage-three-sisters = Three Sisters
stage-three-sisters-about = Three blocks that outweigh your pour.
stage-medium = Journeyman
stage-medium-about = The Medium bot. Every grain has to count.
stage-oracle = The Seer
stage-oracle-about = It cannot be baited: it looks ahead.
stage-sandstorm = Sandstorm
stage-sandstorm-about = Five flakes of Mud, spread wide.
stage-four-winds = Four Winds
stage-four-winds-about = Mud from every quarter.
stage-hard = Master
stage-hard-about = The Hard bot, with half as much again as you. Few ever beat it.

## Lessons

stage-lesson-own = Lesson 1 of 4
stage-lesson-line = Lesson 2 of 4
stage-lesson-cascade = Lesson 3 of 4
stage-lesson-bait = Lesson 4 of 4
lesson-own = Move the funnel into the gold frame and hold the button until it is empty. Fill half of a cell, and the cell is yours.
lesson-own-passed = A round token marks each cell that you own. The little bars show how near the others are.
lesson-own-failed = The sand is too thin to fill half of any cell. Keep the funnel in one place.
lesson-line = You own four cells in a row. Pour into the gap to make it five.
lesson-line-passed = Five in a line score 100: across, down or diagonally. Each cell more adds 50.
lesson-line-failed = The gap is still open. The dotted line shows where the sand will fall.
lesson-cascade = A line bursts, and what lies above falls in. Pour everything into the well, and watch.
lesson-cascade-passed = That was a cascade: the falling sand made a second line. There is no limit to them.
lesson-cascade-failed = The well needs nearly all of your sand for the second line.
lesson-bait = The bot aims at your mean ± σ. Pour most of your sand in the frame, and the last 150 grains at the far right. Its Mud will miss your pile.
lesson-bait-passed = A few grains far away threw off its aim. You are ready for the desert.
lesson-bait-failed = Build a pile in the frame, then swing far to the right before the funnel is empty. The outlines show where the Mud will fall.
well-done = Well done!
not-quite = Not quite
next-lesson = Next lesson
try-again = Try again
start-campaign = Start the campaign

## In a game

hint = Hint
flat = Flat
table-view = Table
points = points
round = round
round-number = Round { $round }
week-number = Week { $week }
day-of-week = Day { $day } of 7
grains-to-pour = grains to pour
drops =
    drops { $grains }
    grains a turn
watching = Watching where you pour
mean-and-sigma = mean { $mean }   σ { $sigma }
win-at = Win +{ $target }
lose-at = Lose -{ $target }
first-line-wins = The first line wins
goal-versus =
    The first
    line wins
goal-raid =
    { $rounds ->
        [0] RAID NOW
       *[other] RAID IN { $rounds }
    }
    { $grains } grains
your-turn = Your turn
bots-turn = The bot's turn
turn-of-side = { $side } to pour
raid-coming = A raid is coming
raid-now = RAID!
blocked = Blocked
bingo = BINGO!
mud-scores = MUD SCORES
cascade = CASCADE ×{ $depth }
hint-first = Hold the mouse button or { $key } to pour. Own five cells in a line to score.
hint-thinking = Looking ahead...
hint-given = Start in the ring and follow any arrow. The ghost is the likely pile.
hint-raid =
    { $rounds ->
        [0] The week turns: about { $grains } more grains of Mud fall after this pour.
        [1] A raid of about { $grains } grains comes next round.
       *[other] A raid of about { $grains } grains comes in { $rounds } rounds.
    }
hint-nearly-full = The board is nearly full, and then the game ends.
hint-blocked = Blocked: move the funnel to an empty spot
hint-grains = { $grains } grains left to pour
hint-settling = The sand is settling
hint-oracle = The bot is looking ahead...
hint-bot = The bot takes aim. { $key } skips.
restart = Restart
restart-about = This game is kept as a replay.
leave-about = You can continue this game later.

## Results and replays

victory = Victory!
defeat = Defeat
draw = A draw
run-over = Buried
side-wins = { $side } wins!
result-duel =
    The score reached { $score } in round { $round }.
    You made { $oasis } points and the bot { $mud }.
result-full = The board filled up at { $score } in round { $round }.
result-versus = The line came in round { $round }.
result-run = You made { $points } points, and held out to round { $round } in week { $week }.
assisted = Assisted: a round was taken back.
best-before = Your best before: { $result }
campaign-done = That was the last stage. The desert is yours!
next-stage = Next stage
play-again = Play again
choose-another = Choose another
replay = Replay
turn = Turn
turn-of = { $turn } of { $turns }
earlier = Earlier
later = Later
play-on = Play
replay-status = Turn { $turn } at { $speed }.   ← → seek,  ↑ ↓ speed,  Enter pauses
export-gif = Export a GIF
exporting = Exporting...
