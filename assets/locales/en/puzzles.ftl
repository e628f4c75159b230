## The kinds of puzzle

build-puzzles = Build puzzles
build-puzzles-about = Draw with a few materials, press Run, and watch.
make-build = Build editor
make-build-about = Make a build puzzle, and share it as one file.
best-pixels = { $pixels } pixels
pouring-puzzles = Pouring puzzles
pouring-puzzles-about = Little sand, and one good way to spend it.
hint-next-words = (Hint again says more, and costs no star.)
hint-next-place = (Hint again shows where to pour, for two stars at most.)

## The player's own

own-puzzles = Your puzzles
own-puzzles-about = Those that you have made or been given.
own-open = Open a puzzle file
own-open-about = Or drop one on the window. It then stays in this list, with what the editors save.
own-maker = By { $maker }
own-yours = Made by you
own-given = Given to you
own-unsolved = Not solved
own-damaged = Cannot be read

## The daily puzzle

back-to-calendar = Back to the calendar
daily-month = { $month ->
        [1] January
        [2] February
        [3] March
        [4] April
        [5] May
        [6] June
        [7] July
        [8] August
        [9] September
        [10] October
        [11] November
       *[12] December
    } { $year }
# Seven words, from Monday.
daily-weekdays = Mo Tu We Th Fr Sa Su
daily-new = New today
daily-today = Solve it today to add to your streak.
daily-past = Past days earn stars, but add to no streak.
daily-future = Come back on the day.
daily-par = Par: { $grains } grains
daily-par-coming = Par: working it out
daily-streak = { $days ->
        [0] No streak yet
        [1] Streak: 1 day
       *[other] Streak: { $days } days
    }
daily-streaks = Days in a row: { $days }. Your longest: { $most }.
daily-copy = Copy the result
daily-copy-short = Copy
daily-copy-about = Once today's puzzle is solved, this copies your result as one line that gives nothing away.
daily-copied = Copied: { $line }
daily-line = Sand Bingo { $date } { $stars } { $grains } grains
daily-line-par = par { $par }
daily-line-hint = with a hint
daily-line-streak = { $days } days in a row

## The pouring puzzles: a name, a caption that states the goal, and the steps of the hint

stage-first-pour = First Pour
stage-first-pour-about = Fill the goblet.
stage-first-pour-hint-1 = Hold the button over the board. Every way leads to the goblet.
stage-first-pour-hint-2 = Half a cell is enough. Let go as soon as the ring fills.

stage-two-cups = Two Cups
stage-two-cups-about = Fill both cups.
stage-two-cups-hint-1 = You can let go, move, and pour again.
stage-two-cups-hint-2 = The ledge keeps a whole heap for itself. Pour beside it.

stage-under-the-eaves = Under the Eaves
stage-under-the-eaves-about = Fill the two cups under the roofs.
stage-under-the-eaves-hint-1 = Sand slides down any slope, a roof's too.
stage-under-the-eaves-hint-2 = The gutter must fill before anything passes it. Sand from the roof lands beyond it.

stage-fountain = Fountain
stage-fountain-about = Fill all four bowls of the fountain.
stage-fountain-hint-1 = A full bowl spills over its lower rim.
stage-fountain-hint-2 = Spilling is dear. The crack in the roof lets you start again at the third bowl.

stage-sorting-office = Sorting Office
stage-sorting-office-about = Deliver sand to all three bins.
stage-sorting-office-hint-1 = Let the ghost try each way before you pour.
stage-sorting-office-hint-2 = No bin is filled from straight above. All three ways begin near the middle.

stage-staircase = Staircase
stage-staircase-about = Score 150 on the stairs.
stage-staircase-hint-1 = Five cells score only 100. Where could a sixth be?
stage-staircase-hint-2 = Flood the lower steps until the floor is yours, and fill the high step last.

stage-sunny-side = Sunny Side
stage-sunny-side-about = Make a line, with no cups to help.
stage-sunny-side-hint-1 = The slope asks for more sand than you have. The ghost shows only what one heap would do.
stage-sunny-side-hint-2 = Low and wide is cheapest: five small heaps side by side on the floor.

stage-keystone = Keystone
stage-keystone-about = Score 300 on the aqueduct.
stage-keystone-hint-1 = A line bursts as soon as it has five cells. A longer one scores more.
stage-keystone-hint-2 = Fill both ends by their ramps, and the middle last.

stage-candelabra = Candelabra
stage-candelabra-about = Score 350 with the candle and its bar.
stage-candelabra-hint-1 = There are four gaps, and sand for three. Lines that cross each score in full.
stage-candelabra-hint-2 = Leave the deep socket. Fill the candle's top and the right gap, and the crossing last.

stage-crossroads = Crossroads
stage-crossroads-about = Score both diagonals.
stage-crossroads-hint-1 = The middle cell bursts only once, so both lines must close together.
stage-crossroads-hint-2 = The neck shares evenly, but the left foot is deeper. Give it a head start by its ramp.

stage-layer-cake = Layer Cake
stage-layer-cake-about = Burst two layers, one after the other.
stage-layer-cake-hint-1 = When a line bursts, all above it drops by one row.
stage-layer-cake-hint-2 = The top layer will land beside the left cup. Fill that, then burst the bottom.

stage-teapot = Teapot
stage-teapot-about = Pour three lines in a row from the pot.
stage-teapot-hint-1 = The pot refills four cells by itself. What refills the fifth?
stage-teapot-hint-2 = Nothing bursts while you still pour. Load the spout for all three in one go.

stage-fault-line = Fault Line
stage-fault-line-about = Set off a cascade inside the mountain.
stage-fault-line-hint-1 = Only part of the mountain will drop. Picture the diagonal afterwards.
stage-fault-line-hint-2 = The pocket at the top right ends that diagonal. Fill it before the tunnel.

stage-chain-works = Chain Works
stage-chain-works-about = Set off all three floors in one cascade.
stage-chain-works-hint-1 = Each chimney drops a cell into another floor's line.
stage-chain-works-hint-2 = Fill the gaps of the upper floors first. The ground floor is the fuse.

stage-deep-seam = Deep Seam
stage-deep-seam-about = Mine both halves of the seam, for 200 points.
stage-deep-seam-hint-1 = Mud's lines count against you. Where will the Mud lie after each half has gone?
stage-deep-seam-hint-2 = The left half drops its Mud level with the right's. Sink the right half first.

stage-tomb = The Tomb
stage-tomb-about = Take the vault, and keep the treasure beside it.
stage-tomb-hint-1 = The vault drops if the cell beneath it bursts. So does the treasure.
stage-tomb-hint-2 = Leave the gallery. A diagonal runs under the vault, up to the two pits on the right.

stage-granary = Granary
stage-granary-about = Score 400 before the store runs out.
stage-granary-hint-1 = The store holds enough for only three lines.
stage-granary-hint-2 = Six cells score 150. Fill the far sack before the near one, at least twice.

stage-drawbridge = Drawbridge
stage-drawbridge-about = Take the gate and the cellar together.
stage-drawbridge-hint-1 = Sand runs across the pit only while it is full. What else sinks with the moat's line?
stage-drawbridge-hint-2 = The cellar sinks by a row too. Fill it two cells high before you burst the moat.

stage-saguaro = Saguaro
stage-saguaro-about = Rid the cacti and their trough of Mud.
stage-saguaro-hint-1 = Burst a stem, and its arm's Mud takes the root's place. Mud bursts at five too.
stage-saguaro-hint-2 = Mud's line must be whole when it closes. Do the middle stem last.

stage-spread-thin = Spread Thin
stage-spread-thin-about = Leave the jam no cell of its own.
stage-spread-thin-hint-1 = Mud that fills less than half a cell owns nothing.
stage-spread-thin-hint-2 = Put sand in the jug first. It falls into the slice before the jam can.

stage-even-keel = Even Keel
stage-even-keel-about = Clear the Mud from all three holds.
stage-even-keel-hint-1 = A short drop leaves Mud between two cells, where it owns neither.
stage-even-keel-hint-2 = One line must sink all three. Fill the right hatch first, by the spar.

stage-steam-engine = Steam Engine
stage-steam-engine-about = Clear the Mud from the boiler and the stack.
stage-steam-engine-hint-1 = Two cells of yours keep two lines of Mud apart. One line must take both.
stage-steam-engine-hint-2 = Leave the low smoke. A diagonal runs from the boiler to the highest puff.

stage-balance-point = Balance Point
stage-balance-point-about = Fill the outer cups, and have the bot fill the third.
stage-balance-point-hint-1 = This bot drops on the balance point of all that you poured.
stage-balance-point-hint-2 = The third cup is nearer the left, so the left cup needs the larger share.

stage-longhorn = Longhorn
stage-longhorn-about = Fill the muzzle with your own sand.
stage-longhorn-hint-1 = The bot aims at the middle of each pour. Where could its Mud do no harm?
stage-longhorn-hint-2 = Share the first pour between the horns, so that the Mud lands on the crown.

stage-wide-berth = Wide Berth
stage-wide-berth-about = Fill the lantern, and have the bot fill both steamers.
stage-wide-berth-hint-1 = The wider you pour, the farther apart its two blocks fall.
stage-wide-berth-hint-2 = Put half in the lantern, and a quarter far out on each side.

stage-pitcher = The Pitcher
stage-pitcher-about = Fill the glass, and the pitcher up to its neck.
stage-pitcher-hint-1 = The pitcher is too deep for your sand alone.
stage-pitcher-hint-2 = One block of Mud helps, and two choke it. Share the first pour with the glass.

stage-gramophone = Gramophone
stage-gramophone-about = Come out 150 ahead of the bot.
stage-gramophone-hint-1 = If Mud's line bursts, your upper row drops into a longer one.
stage-gramophone-hint-2 = Fill your slot, and spend the rest far right, so that the bot drops down the horn.
