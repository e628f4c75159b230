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
rules-pour-about-touch = Hold a finger on the board to pour 800 grains. Move as you pour, and stop and start as you like.
rules-own = Own cells
rules-own-about = Fill half of a cell and it is yours. Two bars show the race. An owned cell has a token: round for you, a diamond for Mud.
rules-lines = Make lines
rules-lines-about = Five cells across, down or diagonally score 100, and 50 for each one more. They burst, and what falls in may score again.
rules-bait = Bait the bot
rules-bait-about = It drops Mud around the middle of your pour, as widely as you poured. A little sand far away draws it off. Its lines count against you.
rules-win = Win
rules-win-about = Get far enough ahead, or be in the lead when the board is full.

## Choosing a game

tutorial = Tutorial
tutorial-about = Five pours teach you everything. It takes a minute or two.
campaign = Campaign
campaign-about = A trail of stages, from a gentle dawn to the master of the desert.
quick-game = Quick game
quick-game-about = An empty board and a bot of your choice.
custom-stage = Custom stage
custom-stage-about = Build your own opponent, or open a stage file.
replays = Saved games
replays-about = Go on with a game, or watch the replay of any that you have played.
terms = { $blocks } × Mud, { $grains } grains a turn. Lead by { $target }.
locked = Locked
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
stage-versus-about = Two people, at one computer or over the network.
stage-quick-easy = Easy
stage-quick-easy-about = Two thin blocks. A good place to learn the sand.
stage-quick-medium = Medium
stage-quick-medium-about = Two tall blocks, and more Mud than you have sand.
stage-quick-hard = Hard
stage-quick-hard-about = A third block lands in the middle of your pour. Bait it.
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
stage-caravan-about = Three small blocks, and one in the middle of your pour.
stage-terraces = Terraces
stage-terraces-about = Each step is just five cells wide.
stage-pillars = Pillars
stage-pillars-about = Stone breaks up the low rows. Build upward.
stage-mudflat = Mudflat
stage-mudflat-about = The bot has a head start on the floor.
stage-three-sisters = Three Sisters
stage-three-sisters-about = Three dunes, and three blocks that outweigh your pour.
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

stage-lesson-own = Lesson 1 of 5
stage-lesson-line = Lesson 2 of 5
stage-lesson-cascade = Lesson 4 of 5
stage-lesson-bait = Lesson 5 of 5
lesson-own = Move the funnel into the gold frame and hold the button until it is empty. Fill half of a cell, and the cell is yours.
lesson-own-passed = A round token marks each cell that you own. The little bars show how near the others are.
lesson-own-failed = Keep the funnel in one place inside the gold frame, until the sand fills half of a cell.
lesson-line = You own four cells in a row. Pour into the gap to make it five.
lesson-line-passed = Five in a line score 100: across, down or diagonally. Each cell more adds 50.
lesson-line-failed = The gap is still open. The pale pile shows where the sand will land.
lesson-cascade = A line bursts, and what lies above falls in. Pour everything into the well, and watch.
lesson-cascade-passed = That was a cascade: the falling sand made a second line. There is no limit to them.
lesson-cascade-failed = The well needs nearly all of your sand for the second line.
lesson-bait = The bot aims around the middle of all that you pour. Pour most of your sand in the frame, and the last 150 grains at the far right. Its Mud will miss your pile.
lesson-bait-passed = A few grains far away threw off its aim. You are ready for the desert.
lesson-bait-failed = The Mud must miss your sand. Pour most of it in the frame, and only the last 150 grains at the far right. The outlines show where the Mud will fall.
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
waiting-for-sand = Waiting for sand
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
hint-first-touch = Hold a finger on the board to pour. Own five cells in a line to score.
hint-thinking = Looking ahead...
hint-given = Start in the ring and follow any arrow. The gold pile is what it would make.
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
hint-bot-touch = The bot takes aim.
restart = Restart
restart-about = This game is kept as a replay.
leave-lesson-about = The tutorial can be started again at any time.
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
campaign-done = That was the end of the trail. Only the trials remain!
next-stage = Next stage
play-again = Play again
back-to-map = Back to the map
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

## The ghost and the review

rules-ghost = Read the ghost
rules-ghost-about = The pale pile shows where the rest of your sand would land. A ring is a sure cell, and ? a doubtful one. Corners frame the cell that a line lacks.
stage-lesson-ghost = Lesson 3 of 5
lesson-ghost = The pale pile is the ghost: it shows where your sand will land. Move the funnel until the ghost fills the marked cup, then pour.
lesson-ghost-passed = A ring marks a cell that you are sure to win, and a question mark one that could go either way. The ring fills once you have poured enough.
lesson-ghost-failed = The cup has a roof. Look for the place where a ring appears in the cup before you pour.
bingo-long = { $cells } IN A LINE!
bingo-lines = BINGO ×{ $lines }!
review = Review
review-working = Going through the game...
review-round = Round
review-go-on = Play from here
review-decisive = This round decided the game.
review-score = The score went from { $before } to { $after }.
review-same-score = The score stayed at { $score }.
review-better = The gold pour was worth about { $gain } points more, counting open lines.
review-best = No clearly better pour was found.
review-end = End
review-win =
    { $lines ->
        [1] This line won the game.
       *[other] These lines won the game.
    }

    Your greatest gain came in round { $round }.
review-winning-pour = This pour won the game.
review-played = Your pour
review-suggested = A better pour

## The map

more-games = More games
title-bingo = The tutorial, the campaign and quick games
title-puzzles = Puzzles to build and to pour, and one new each day
title-sandbox = Play with sand, with no rules
map-practice = Practice
map-trials = Trials
campaign-stars = A star for a win, a second with no undo, and a third for a quick one.
best-so-far = Your best: { $result }
stars-par = Win within { $rounds } rounds for a third star.
stage-bridge = The Bridge
stage-bridge-about = A second floor, on piers that cut the ground in two.
stage-hourglass = Hourglass
stage-hourglass-about = Most of what falls goes through one neck, Mud too.
stage-canyon = Canyon
stage-canyon-about = Both slopes lie ready for a diagonal.
stage-pegboard = Pegboard
stage-pegboard-about = Nothing falls straight. Trust the ghost.
stage-boulder = The Boulder
stage-boulder-about = One great block, in the middle of your pour. Be elsewhere.
stage-pyramid = The Pyramid
stage-pyramid-about = Two valleys. Build in one, and send the bot to the other.
stage-organ = Organ Pipes
stage-organ-about = Sand stays in its pipe, so lines can stand upright.
stage-hailstorm = Hailstorm
stage-hailstorm-about = Eight small blocks that cover half the board.

## Puzzles

puzzles = Puzzles
chapter-funnels = Funnels and ledges
chapter-lines = Diagonals and long lines
chapter-cascades = Cascades
chapter-buried = Buried sand
chapter-mud = Clearing Mud
chapter-bait = Baiting the bot
goal-points = Score { $points }
goal-cascade = Make a cascade of { $depth }
goal-cells = Fill the marked cells
goal-no-mud = Leave Mud no cell
puzzle-task = { $pours ->
        [1] { $goal }, with { $grains } grains.
       *[other] { $goal }, in { $pours } pours of { $grains }.
    }
cells-left = { $count } left
pour-number = Pour { $pour } of { $pours }
grains-for-stars = { $stars ->
        [0] grains left
        [1] grains left
       *[other] left for { $stars } stars
    }
count-for-stars = { $grains } { grains-for-stars }
grains-used-count = { $grains } grains used
grains-used = grains used
up-to = up to { $grains }
best-grains = { $grains } grains
retry = Retry
hint-puzzle = Lines burst once you let go. Less sand earns more stars. { $key } starts again.
hint-puzzle-touch = Lines burst once you let go. Less sand earns more stars.
hint-puzzle-bot = The bot answers when the funnel is empty. { $key } starts again.
hint-puzzle-bot-touch = The bot answers when the funnel is empty.
leave-puzzle-about = Your stars are kept.
solved = Solved!
out-of-sand = Out of sand
result-puzzle = You used { $grains } grains.
result-unsolved = The goal is not met, and the funnel is empty.
stars-next = Use at most { $grains } for another star.
stars-after-hint = With a place shown, two stars are the most.
next-puzzle = Next puzzle
stage-daily-puzzle = Daily puzzle
stage-daily-puzzle-about = New each day. Find the way to each marked cell.

## The bot's plan, and the third star

habit-middle = The bot drops its block on the middle of your pour.
habit-sides = The bot drops to each side of your pour's middle. Pour wide, and it drops wide.
habit-across = The bot spreads its blocks around your pour's middle. Pour wide, and it drops wide.
habit-oracle = The bot ignores your pour. It tries many drops, and takes the best.
plan-hits = The bot will drop right on your pour
plan-misses = The bot will drop away from your pour
plan-some = { $hits } of its { $blocks } blocks will hit your pour
limit-ahead = ★★★ for a win by round { $rounds }
limit-passed = ★★ at most, past round { $rounds }
limit-assisted = ★ at most, after an undo

## Versus

versus-board = Board
versus-board-about = Stone changes where the sand can go. Every board starts empty.
versus-open = Open floor
versus-first-line = First line
versus-lead = Lead by { $lead }
versus-target-about = The first line wins, or play on until one side is this far ahead.
versus-first = First move
versus-first-about = The first turns are small, so that going first is no great gain.
versus-in-turn = In turn
versus-start = At this computer
versus-start-about = { $side } pours first.
versus-reset = Clear the tally
versus-change = Change the options
versus-tally = Oasis { $oasis } : { $mud } Mud{ $draws ->
        [0] { "" }
       *[other] , { $draws } drawn
    }
goal-versus-lead =
    A lead of
    { $target } wins
result-versus-lead = Oasis made { $oasis } points and Mud { $mud }, in { $round } rounds.

## The editor

editor = Editor
pouring-editor = Pouring editor
editor-about = Draw a puzzle or a stage, and share it as one file.
editor-back = Back to the editor
editor-wall = Wall
editor-eraser = Eraser
editor-ruler = Ruler
editor-mark = Mark
editor-brush = Brush
editor-rectangle = Box
editor-fill = Fill
editor-size = Brush { $size }
editor-redo = Redo
editor-brush-help = Drag on the board to draw. The right button erases.
editor-brush-help-touch = Drag on the board to draw.
editor-rectangle-help = Drag a box. Its corners snap to half cells.
editor-fill-help = Click to fill all that is joined to that spot. Close a cup with wall first.
editor-ruler-help = Drag a straight wall. Sand slides off any that is as steep as a diagonal.
editor-mark-help = Click a cell to want Oasis there, again for Mud, and again for neither.
editor-goal = Goal
editor-goal-cells = Cells
editor-goal-points = Points
editor-goal-cascade = Cascade
editor-goal-no-mud = No Mud
editor-goal-duel = Beat a bot
editor-depth = Depth
editor-grains = Grains
editor-pours = Pours
editor-blocks = Bot blocks
editor-no-bot = No bot
editor-try = Try it
editor-solve = Ask the solver
editor-clear = New board
editor-needs-marks = Draw a board, then mark the cells to fill or choose another goal.
editor-already-met = The board meets this goal already. Change the board or the goal.
editor-solving = The solver is searching...
editor-solved = Solved. Three stars allow { $three } grains.
editor-unsolved = The solver found no way that a hand could follow.
editor-duel = Of { $games } games, a player with the ghost won { $ghost } and random pours { $random }.
