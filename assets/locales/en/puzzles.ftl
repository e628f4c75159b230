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
stage-two-cups-hint-2 = The gutters and the trays each keep a heap. The long chute passes them all.

stage-under-the-eaves = Under the Eaves
stage-under-the-eaves-about = Fill the two cups under the roofs.
stage-under-the-eaves-hint-1 = Sand slides down any slope, a roof's too.
stage-under-the-eaves-hint-2 = A gutter must fill before anything passes it. Each side of the big roof leads past one.

stage-fountain = Fountain
stage-fountain-about = Fill all four bowls of the fountain.
stage-fountain-hint-1 = A full bowl spills over its lower rim.
stage-fountain-hint-2 = Only the second bowl needs a spill. The crack leads to the third, and the roof's end to the fourth.

stage-sorting-office = Sorting Office
stage-sorting-office-about = Deliver sand to all three bins.
stage-sorting-office-hint-1 = Let the ghost try each way before you pour.
stage-sorting-office-hint-2 = Two ways begin right of the middle. For the left bin, the top left ramp misses the sack.

stage-staircase = Staircase
stage-staircase-about = Score 300 at the foot of the stairs.
stage-staircase-hint-1 = One row at a time is too dear, and Mud's line costs points. Which lines can go together?
stage-staircase-hint-2 = Fill the hollow by the post first. Then pour just right of the peak, to close three lines at once.

stage-sunny-side = Sunny Side
stage-sunny-side-about = Score 500 between the slope and the house.
stage-sunny-side-hint-1 = The row by the roof is cheap, and wastes the heap. What if all that sand slid left?
stage-sunny-side-hint-2 = Fill the dip left of the roof, short of a line. Then pour on the slope, to burst the diagonal along it.

stage-keystone = Keystone
stage-keystone-about = Score 350 on the aqueduct.
stage-keystone-hint-1 = Mud cuts the long row short. A line beneath it would sink it.
stage-keystone-hint-2 = Fill both ends, which bursts the lower row. Close the long row in the middle, last.

stage-candelabra = Candelabra
stage-candelabra-about = Score 400 among the candles.
stage-candelabra-hint-1 = Fill a line's far end before the gap that closes it. What will the first line leave?
stage-candelabra-hint-2 = Fill the first socket from the left, and the second. Once that row has gone, fill the fourth, and the middle last.

stage-crossroads = Crossroads
stage-crossroads-about = Score 300 under the signpost.
stage-crossroads-hint-1 = The long diagonal is not enough. A row can cross the post too, and leave a diagonal behind.
stage-crossroads-hint-2 = Add a little under the right sign, short of a line. Then level the left side up, for a row of six.

stage-layer-cake = Layer Cake
stage-layer-cake-about = Set off three lines in one cascade in the cake. Mud's count too.
stage-layer-cake-hint-1 = The right edge sets off two lines. See where your top layer is too thin afterwards.
stage-layer-cake-hint-2 = Fill the valley in the middle first. Then burst the column at the right edge.

stage-teapot = Teapot
stage-teapot-about = Pour three lines from the pot in one cascade.
stage-teapot-hint-1 = The diagonal alone sets off nothing. What must be gone, and what must be waiting?
stage-teapot-hint-2 = Fill the spout two cells high, and let that row burst. Then fill the lid's opening two cells high.

stage-fault-line = Fault Line
stage-fault-line-about = Set off three lines in one cascade in the valley. Mud's count too.
stage-fault-line-hint-1 = The diagonal sets off two lines. See where your bottom row breaks off afterwards.
stage-fault-line-hint-2 = Lay a thick coat on Mud's slope, right of the bucket. Then close the diagonal from the left slope.

stage-chain-works = Chain Works
stage-chain-works-about = Set off three lines in one cascade. Mud's count too.
stage-chain-works-hint-1 = The loft's diagonal only sets the stage. Mud needs a pit to slide into, and you need a slope over it.
stage-chain-works-hint-2 = Burst the loft's diagonal. Thicken the foot of the right heap, then build a column by the loft's edge.

stage-deep-seam = Deep Seam
stage-deep-seam-about = Score 250 in the pit.
stage-deep-seam-hint-1 = The diagonal alone only breaks even. What keeps the sand that sinks from making one long row?
stage-deep-seam-hint-2 = Heap sand by the left wall until Mud's tip there is buried. Then close the diagonal just right of the peak.

stage-tomb = The Tomb
stage-tomb-about = Take the two marked cells in the tomb.
stage-tomb-hint-1 = The column sinks the Mud, but some stays in a marked cell. Which side has too little of your sand?
stage-tomb-hint-2 = First pour about 600 grains over the Mud left of the urn. Then close the column right of the urn.

stage-granary = Granary
stage-granary-about = Score 300 in the barn.
stage-granary-hint-1 = The row in the dip is cheap, and spends your sand. A diagonal can drop a longer row into place.
stage-granary-hint-2 = Heap sand on the left peak, for the diagonal. Once the Mud has sunk, a little more makes a row of seven.

stage-drawbridge = Drawbridge
stage-drawbridge-about = Take the three cells of the gate.
stage-drawbridge-hint-1 = Mud's row bursts if one more cell sinks into it. Your own row gets in the way.
stage-drawbridge-hint-2 = Burst the left tower's column, which breaks your row. Then fill the second shaft two cells high, for a diagonal.

stage-saguaro = Saguaro
stage-saguaro-about = Leave Mud no cell in the pot.
stage-saguaro-hint-1 = Mud bursts at five too. Its arch runs off to the left, unless your sand reaches well up that side.
stage-saguaro-hint-2 = Cover the arch's left side right up to its top, about 600 grains. Then close the diagonal at the right rim.

stage-spread-thin = Spread Thin
stage-spread-thin-about = Leave Mud no cell in the wheelbarrow.
stage-spread-thin-hint-1 = Mud that fills less than half a cell owns nothing. A row only lowers it, but a diagonal smears it.
stage-spread-thin-hint-2 = Pour 600 by the handle for the diagonal that falls to the right, then 850 over the wheel for the rising one.

stage-even-keel = Even Keel
stage-even-keel-about = Clear the Mud from the hold.
stage-even-keel-hint-1 = All seven cells of Mud must come level at once. Two diagonals can lower those that lie too high.
stage-even-keel-hint-2 = Fill the first hatch from the left and the last, and then the second.

stage-steam-engine = Steam Engine
stage-steam-engine-about = Leave Mud no cell in the boiler.
stage-steam-engine-hint-1 = The floor's row drops Mud, but one cell short of a line. What could make it spread to the left?
stage-steam-engine-hint-2 = Build a column against the cab, so that Mud slumps into its place. Then close the floor's row.

stage-balance-point = Balance Point
stage-balance-point-about = Fill the outer cups, and have the bot fill the third.
stage-balance-point-hint-1 = This bot drops on the balance point of all that you poured.
stage-balance-point-hint-2 = The bot counts sand where it enters, not where it lands. Fill the left cup from the top of the plank.

stage-longhorn = Longhorn
stage-longhorn-about = Get Mud into the tip of the muzzle, and your sand above it.
stage-longhorn-hint-1 = The bot aims at the middle of each pour, even if none of your sand fell there.
stage-longhorn-hint-2 = First pour on both sides of one horn, and none in it. Then share a pour between the horns, so that the Mud lands on the crown.

stage-wide-berth = Wide Berth
stage-wide-berth-about = Fill the lantern, and have the bot fill both steamers.
stage-wide-berth-hint-1 = The lantern pulls the bot's aim away. But it aims only by what you poured since the last line.
stage-wide-berth-hint-2 = Fill the lantern, and burst the quay. Then pour a little beyond each steamer, and the rest between them.

stage-pitcher = The Pitcher
stage-pitcher-about = Fill the glass and the pitcher's neck with your sand. The belly may hold Mud.
stage-pitcher-hint-1 = The pitcher is too deep for your sand alone.
stage-pitcher-hint-2 = One block of Mud fills the belly, if it is empty. Share the first pour between the glass and the floor at the far left.

stage-gramophone = Gramophone
stage-gramophone-about = Come out 200 ahead of the bot.
stage-gramophone-hint-1 = If Mud's line bursts, your upper row drops into a longer one. How long could it be?
stage-gramophone-hint-2 = Fill the left slot, and spend the rest far right, so that the bot drops down the horn. Then fill the horn, and the other slot last.
