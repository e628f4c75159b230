## The F3 profiler

profiler = Profiler
profiler-rate = { $rate } frames a second
profiler-frozen = Frozen
profiler-frame = Frame, ms
profiler-update = Rules and UI, ms
profiler-worst = worst
profiler-mean = mean
profiler-last = last
profiler-at-once = groups
profiler-freeze = Freeze
profiler-resume = Resume
profiler-step = Step
profiler-save = Trace
profiler-clock-gpu = GPU time, ms
profiler-clock-gl = ms, without drawing
profiler-clock-cpu = CPU ms; no GPU timer
tile-changed = tile changed
tile-awake = tile awake

## Reloading shaders

shaders-reloaded = Shaders reloaded
shaders-kept = A shader has an error, so the old one is still running.

## The graphics check

doctor = Check graphics
doctor-about = Tests that the sand is right on each graphics adapter, and how fast it is.
doctor-running = Every adapter is running hard scenes against the exact rule. This takes about a minute, and has taken { $seconds } s so far.
doctor-exact = All is well
doctor-wrong = Something is wrong
doctor-failed = The check could not be run. Try “sand-bingo doctor” in a terminal.
doctor-adapter-exact = Exact, and up to { $ratio } times as fast as the plain rule.
doctor-adapter-wrong = Not every check passed. Please send us the report.
doctor-software = This is no graphics card, and cannot show every fault of one.
doctor-copy = Copy the report
doctor-save = Save the report
doctor-share-about = One page for a bug report, with nothing personal in it.
doctor-copied = The report is on the clipboard.
