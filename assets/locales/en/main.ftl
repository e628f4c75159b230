## Words used everywhere

back = Back
cancel = Cancel
on = On
off = Off
open = Open
save = Save
replace = Replace
create = Create
leave = Leave
start = Start
continue = Continue
quit = Quit
menu = Menu
pause = Pause
paused = Paused
resume = Resume
undo = Undo
speed = Speed
title-screen = Title screen
oasis = Oasis
mud = Mud
you = You
bot = Bot
seconds = { $count } seconds
minutes = { $count } minutes
sound-on = Sound on
sound-off = Sound off

## Files

open-file = Open a { $kind } file
save-file = Save as { $kind }
open-file-help = Click a file, use the arrows, type a path, or drop a file on the window.
save-file-help = Type a name or a path.
file-exists = That file exists. Replace it?
cannot-list = Cannot list this folder: { $cause }
saved-file = Saved { $file }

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

## Settings

settings = Settings
settings-display = Display
settings-world = Table and sky
settings-sound = Sound
settings-access = Access
settings-keys = Keys
language = Language · 언어
language-about = By default the game follows your system.
language-auto = System
language-en = English
language-ko = 한국어
fullscreen = Full screen
fullscreen-about = F11 does the same.
resolution = Resolution
resolution-about = The window's size. Full screen uses the desktop's.
vsync = Vsync
vsync-about = Waits for the display, so that the picture never tears.
quality = Quality
quality-about = Low renews the scenery less often. The board is always sharp.
quality-auto = Automatic
quality-low = Low
quality-medium = Medium
quality-high = High
adapter = Adapter
adapter-about = The graphics card to use from the next start.
adapter-auto = Fastest
flat-view = Flat view
flat-view-about = The board alone, with no table or arm.
day-length = Length of a day
day-length-about = How fast the sun moves. Seven Days keeps its own time.
sun-stands = Sun stands still
animation = Animation
animation-about = The speed of the arm and the hand. It never changes a game.
animation-slow = Slow
animation-normal = Normal
animation-fast = Fast
animation-off = Off
crt-effects = CRT effects
crt-effects-about = The monitor's curve and scan lines.
volume = Volume
volume-about = Everything that you hear.
music = Music
music-about = The tune alone.
mute = Mute
mute-about = There is a key for it too.
ui-scale = UI scale
ui-scale-about = Larger menus and text leave less room for the board.
patterns = Patterns
patterns-about = Stripes the Mud, so that no colour has to be told from another.
reduced-motion = Reduced motion
reduced-motion-about = No sparks or flashes, and nothing flies across the table.
look-speed = Look speed
look-speed-about = How fast the mouse and the right stick turn the view in Sisyphus.
invert-look = Invert look
invert-look-about = Pushing forward looks down.
press-a-key = Press the new key. The arrows, Enter, Esc, F3 and F11 keep their jobs.
usual-keys = Back to the usual keys
key-up = Up
key-up-about = Also the arrow, the D-pad or the left stick.
key-left = Left
key-left-about = { key-up-about }
key-down = Down
key-down-about = { key-up-about }
key-right = Right
key-right-about = { key-up-about }
key-pour = Pour, jump, lay a mine
key-pour-about = Also Enter, or a gamepad's lower button or right trigger.
key-pause = Pause
key-pause-about = Also Esc, or a gamepad's Start.
key-hint = Hint
key-hint-about = Also a gamepad's upper button.
key-undo = Undo
key-undo-about = Also a gamepad's left button.
key-skip = Skip the animation
key-skip-about = Also a gamepad's right shoulder.
key-view = Table or flat view
key-view-about = Also a gamepad's left shoulder.
key-mute = Mute
key-mute-about = Also a gamepad's Select.
key-teleport = Teleport
key-teleport-about = In Paint War. Also a gamepad's left button or left trigger.
key-fire = Fire
key-fire-about = In Flight Shooter. Also a gamepad's lower button or right trigger.
key-missiles = Missiles
key-missiles-about = In Flight Shooter. Also a gamepad's left button or left trigger.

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

## The sandbox

wall = Wall
erase = Erase
brush = Brush
brush-width = { $width } wide
time = Time
run = Run
step = Step
speed-of = speed { $speed }
schedule = Schedule
bands = Bands
bands-about = The exact rule, as in the game.
tiles = Tiles
tiles-about = The classic way; not exact.
field = Field
new = New
view = View
show-all = Show it all
new-field = New field
field-limits = Width and height, each a number from 1 to { $most }
nothing-to-undo = There is nothing to undo.
sandbox-leave = Leave the sandbox?
sandbox-leave-about = The field is not kept unless you save it.
sandbox-paused = paused
sandbox-settled = settled
sandbox-moving = { $moving } of { $tiles } tiles moving
sandbox-status = { $width } × { $height } at { $zoom }%, step { $step }, { $state }
scene-churn = Churn
scene-rain = Rain
scene-tower = Tower
scene-trickle = Trickle
scene-funnels = Funnels
scene-empty = Empty
help-brush = Keys 1 to 4 choose the brush.
help-size = Keys [ and ] size the brush.
help-speed = The comma and the full stop change the speed.
help-pause = Space pauses and runs.
help-step = N runs a single step.
help-schedule = T switches between the exact bands and the classic tiles.
help-undo = Ctrl+Z goes back to before the last stroke or new field.
help-new = Ctrl+N starts a built-in scene of any size.
help-open = Ctrl+O opens a PNG. You can also drop one on the window.
help-save = Ctrl+S saves the field as a PNG.
help-fit = F shows the whole field. Plus and minus zoom.
help-leave = Esc leaves the sandbox.
help-mouse = The left button draws, the right one pans and the wheel zooms. F3 shows the awake tiles.
device-renewed = The graphics device was lost and has been started again.
sandbox-renewed = The field is as it was when it last stood still, or was opened or saved.
