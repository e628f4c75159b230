
## Build puzzles: goals and endings

build-untitled = Untitled
build-goal-fill = { $material }: fill { $cells ->
        [one] the cell
       *[other] { $cells } cells
    }
build-goal-line = { $material }: { $points } points in lines
build-goal-clear = { $material }: clear it away
build-goal-light = Light { $cells ->
        [one] the lamp
       *[other] { $cells } lamps
    }
build-goal-keep = { $material }: keep it whole
build-goal-keep-out = { $material }: keep it out
build-goal-dark = Leave { $cells ->
        [one] the fenced lamp
       *[other] { $cells } fenced lamps
    } dark
build-won = Solved!
build-broken-keep = { $material } inside the red fence was lost.
build-broken-keep-out = { $material } got inside the red fence.
build-broken-dark = A fenced lamp lit.
build-too-little = { $material }: too little is left.
build-still = Nothing more is happening.
build-out-of-time = Time is up.
build-lost = { $cause } Draw on the board to change it.

## The screen

build-tool-line = Line
build-tool-pen = Pen
build-tool-move = Move
build-tool-erase = Erase
build-clear = Clear
build-run = Run
build-stop = Stop
build-hurry = Hurry
build-change = Change it
build-show-solution = Show me
build-seconds = { $seconds } s
build-points = { $points } points
build-pixels = { $pixels } pixels drawn
build-stars-next = Draw at most { $pixels } for another star.
build-at-most = ≤ { $pixels }
build-help-draw = Drag to draw, but not in hatched cells. The right button erases. { $key } runs it.
build-help-draw-touch = Drag to draw, but not in hatched cells. Then press Run.
build-help-keys = Hold { $draw } and move to draw. { $run } runs it.
build-help-turn = Choose it again to turn it.
build-help-move = Drag a stroke to move it, or one end of a line.
build-help-erase = Click a stroke to take it back.
build-help-run-out = There is no more of that. Erase or shorten a stroke.
build-help-running = { $key } hurries. Draw at any time to change it.
build-help-hold = So far so good. Now it must stay so to the end. { $key } hurries.
build-result = You drew { $pixels } pixels.
build-stars-assisted = After Show me, two stars are the most. To try for three, clear the drawing and come back.
build-result-lines = Your lines score { $points }.
build-best = Your best before: { $pixels }.
build-use-less = Use less
build-proof-taken = This is now the puzzle's solution. Three stars allow { $pixels } pixels.
build-leave-about = Your drawing and your stars are kept.
build-rules-draw = Draw
build-rules-draw-about = You have so many pixels of each material. They go only where the board is empty and not hatched. Solids stay where you put them, and the rest falls.
build-rules-run = Run
build-rules-run-about = The same drawing always gives the same run. Draw at any time to stop it and change something. A faint trail shows where things went.
build-rules-goals = Goals
build-rules-goals-about = Half a cell fills it, and five cells in a line score. All goals must be met together for half a second. With a red fence, all must hold to the end.
build-rules-stars = Stars
build-rules-stars-about = Solving earns one star, and drawing less earns two or three. The hint is free. After Show me, two stars are the most.
build-rules-keys = Keys
build-rules-keys-about = 1 to 6 choose a material, Tab a tool, and Ctrl+Z undoes. The arrows or the stick move a pointer that reaches every button.

## The editors

editor-notes = Words
editor-name = Name
editor-maker = Made by
editor-caption = Caption: the goal, and not the idea
build-editor-pick = Pick
build-editor-close = Hatch
build-editor-goals = Goals
build-editor-budget = Budget
build-editor-new = New
build-editor-solve = Solve it
build-editor-cells = { $cells ->
        [one] 1 cell
       *[other] { $cells } cells
    }
build-editor-add-goal = Add a goal: { $material }
build-editor-add-supply = Add: { $material }
build-editor-seconds = Run for { $seconds } s
build-kind-fill = Fill
build-kind-line = Line
build-kind-clear = Clear
build-kind-light = Light
build-kind-keep = Keep
build-kind-keep-out = Keep out
build-kind-dark = Dark
build-editor-close-help = Drag over the cells where the player may not draw.
build-editor-cells-help = Drag over the cells of this goal. { $goal }
build-editor-needs-goal = Draw a scene. Then choose a material and add a goal for it.
build-editor-needs-cells = One of the goals has no cells yet.
build-editor-needs-budget = Under Budget, add what the player may draw with.
build-editor-needs-proof = Solve it yourself. That proves it, and sets the stars.
build-editor-proven = Proven, and ready to save. Three stars allow { $pixels } pixels.
build-editor-checking = Running the solution, and an empty drawing...
build-editor-idle-wins = This puzzle is won with nothing drawn. Change it before you save it.
build-editor-proof-fails = The stored solution no longer wins. Solve it again.
build-editor-too-busy = The scene would be too detailed for its file. Erase some of it first.
build-editor-other-file = This is not a build puzzle. The other editor opens pouring puzzles and stages.

## The chapters and their puzzles. A caption states the goal, and the hint the idea.

build-chapter-ramps = Ramps
build-chapter-pressure = Pressure
build-chapter-heat = Heat
build-chapter-blasts = Blasts
build-chapter-wind = Wind
build-chapter-circuits = Circuits
build-chapter-together = All together

build-first-ramp = First Ramp
build-first-ramp-about = Fill the cup with water.
build-first-ramp-hint = Water runs down any slope, and flies a little way off its end.

build-fair-shares = Fair Shares
build-fair-shares-about = Fill both cups.
build-fair-shares-hint = A stream that lands on a level plank runs off both ends.

build-umbrella = Umbrella
build-umbrella-about = Keep the lava from the houses.
build-umbrella-hint = One stray drop is enough. The higher the roof, the further the lava flies.

build-five-tall = Five in a Row
build-five-tall-about = Make a line of sand, five cells long.
build-five-tall-hint = A line may stand upright, and the pillar is one wall that you need not draw.

build-four-spouts = Four Spouts
build-four-spouts-about = Fill the far cup and the near one.
build-four-spouts-hint = A jet is as fast as its spout is deep, and it weakens as the tank empties.

build-fountain = Fountain
build-fountain-about = Fill the basin beside the fountain.
build-fountain-hint = Knock the jet sideways, and then catch what falls.

build-water-tower = Water Tower
build-water-tower-about = Fill the pool and the tank upstairs, and keep the cellar dry.
build-water-tower-hint = Joined vessels share one level. Let the pool have only what spills over a high wall, and waste little behind it.

build-skimmer = Skimmer
build-skimmer-about = Get oil into the cup, and no water.
build-skimmer-hint = What sinks lifts the rest, and the whole jet is too much. It droops as it weakens, so catch only the end of it.

build-snowmelt = Snowmelt
build-snowmelt-about = Fill the cup with water, and no snow.
build-snowmelt-hint = Metal carries heat only a little way. Take the snow to the stove, and the water back.

build-ice-tray = Ice Tray
build-ice-tray-about = Make a line of ice from one end of the tray to the other.
build-ice-tray-hint = Cold spreads through metal and not through wall. The middle needs its own.

build-dewfall = Dewfall
build-dewfall-about = Fill the cup with water, and keep the steam off the washing.
build-dewfall-hint = Steam runs up a ceiling, and slips out under any low edge. Shut it in at the pot, and chill it over the cup.

build-glassworks = Glassworks
build-glassworks-about = Make a line of glass in the marked cells.
build-glassworks-hint = It sets on whatever it touches, so touch it only for a moment, and steeply.

build-piggy-bank = Piggy Bank
build-piggy-bank-about = Get the savings into the bowl.
build-piggy-bank-hint = Powder needs a shelf, and the best shelf is one that burns away.

build-cannon = Cannon
build-cannon-about = Land the sand in the far bin.
build-cannon-hint = Close the breech, and let the gun load before it fires. A long fuse waits, unless flames jump its bends.

build-spillway = Spillway
build-spillway-about = Water the valley, and keep the house dry.
build-spillway-hint = All the water above the breach comes out. Lay a small charge high up, on a shelf of fuse.

build-powder-keg = Powder Keg
build-powder-keg-about = Knock out the foot of the tower.
build-powder-keg-hint = Let a heap grow against the tower before any of it reaches the heater.

build-drift = Snowdrift
build-drift-about = Fill the far cup with snow.
build-drift-hint = A thick fan blows harder than a long one, and an early push carries furthest.

build-windbreak = Windbreak
build-windbreak-about = Get the snow into the barn.
build-windbreak-hint = Shelter the snow until it has fallen below the eaves. Then let the wind have it.

build-winnow = Winnowing
build-winnow-about = Sort the sand and the ash into their cups.
build-winnow-hint = The same wind moves ash further than sand. Put an edge between the two streams.

build-blowtorch = Catherine Wheel
build-blowtorch-about = Burn the firework, and keep its smoke from the house.
build-blowtorch-hint = A small fan behind the torch, level with its flames, lights it. A taller one just under the house blows the smoke back.

build-scrapyard = Scrapyard
build-scrapyard-about = Light the headlamp, and not the alarm on the roof.
build-scrapyard-hint = The dynamite cuts off the alarm, but only after three delays. Turn most of the water away, so the sensor gets wet later.

build-tripwire = No Battery
build-tripwire-about = Keep the lighthouse lit, and the boat whole.
build-tripwire-hint = The sensor sparks while powder lies against it. Hold all the powder on a dead wire, and lead the live one round.

build-two-wrongs = Two Wrongs
build-two-wrongs-about = Light all three lamps at once.
build-two-wrongs-hint = A gate that nothing feeds is a battery. Use the lowest to silence the first, and to feed the middle lamp alone.

build-bath-night = Bath Night
build-bath-night-about = Fill the bath, and keep the house dry.
build-bath-night-hint = The sensor speaks too late. Let the gate run the pump, and the battery stop the gate through a few delays.

build-meltwater = Meltwater
build-meltwater-about = Make a line of water in the trough.
build-meltwater-hint = Blow it over first, and melt it on the way down.

build-acid-test = Acid Test
build-acid-test-about = Light the lamp, and keep the house whole.
build-acid-test-hint = The battery is what keeps the gate quiet. Cut that wire, and let no drop reach the other.

build-trapdoor = Trapdoor
build-trapdoor-about = Send each sand to its own cup.
build-trapdoor-hint = A fuse is a ramp until it burns. Its length is your clock.

build-doorbell = Safecracker
build-doorbell-about = Get the sand out of the safe and into the cup.
build-doorbell-hint = No blast breaks iron, but it carries sparks. The safe is your wire to a charge at its window.

build-full-house = Full House
build-full-house-about = Make a line of sand in each tower, and a line of water in the hall.
build-full-house-hint = A roof of fuse shares out the sand, and must burn before the water comes. Its own flames can light a wick.
