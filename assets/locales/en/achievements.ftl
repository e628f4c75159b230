achievements = Achievements
achievements-duels = Duels
achievements-building = Build puzzles, and your own
achievements-earned = You have earned { $count } achievements. The title screen leads to them.
achievement-earned = ★ { $title }: { $about }
achievement-done = Earned
achievement-not-yet = Not yet

## Duels

achievement-first-win = Damp Sand
achievement-first-win-about = Win a stage of the trail.
achievement-halfway = No Turning Back
achievement-halfway-about = Win half the stages of the trail.
achievement-trails-end = Unforeseen
achievement-trails-end-about = Beat the Seer, at the end of the trail.
achievement-starry-trail = Desert Sky
achievement-starry-trail-about = Earn three stars on every stage of the trail.
achievement-trial = Against the Wind
achievement-trial-about = Win one of the three trials.
achievement-long-line = Horizon
achievement-long-line-about = Score a line of eight cells or more against one of the game's bots.
achievement-crossing = Two Birds
achievement-crossing-about = Score two lines at once against one of the game's bots.
achievement-avalanche = Avalanche
achievement-avalanche-about = Score on the third step of a cascade against one of the game's bots.
achievement-comeback = Out of the Mud
achievement-comeback-about = Beat one of the game's bots after falling 100 behind.
achievement-long-week = A Long Week
achievement-long-week-about = Make 1000 points in Seven Days.

## Pouring puzzles

achievement-chapter = Got the Idea
achievement-chapter-about = Solve a whole chapter of pouring puzzles past the first.
achievement-every-pour = The Last Grain
achievement-every-pour-about = Solve every pouring puzzle.
achievement-thrift = Waste Not
achievement-thrift-about = Earn three stars on 15 pouring puzzles.
achievement-daily = Fresh Tracks
achievement-daily-about = Solve a daily puzzle.
achievement-on-par = On Par
achievement-on-par-about = Solve a daily puzzle within the solver's par, with no hint.
achievement-streak = Seven Sunrises
achievement-streak-about = Solve the daily puzzle seven days in a row.

## Build puzzles

achievement-builder = It Works!
achievement-builder-about = Solve three build puzzles.
achievement-every-idea = Every Trade
achievement-every-idea-about = Solve a build puzzle in every chapter.
achievement-every-build = Chief Engineer
achievement-every-build-about = Solve every build puzzle.
achievement-elegant = Less Is More
achievement-elegant-about = Earn three stars on 12 build puzzles.
achievement-homemade = Homemade
achievement-homemade-about = Solve a puzzle that you made or were given, under Your puzzles.

## The sandbox

achievement-curious = What If?
achievement-curious-about = Discover 10 reactions in the sandbox.
achievement-chemist = Chemist
achievement-chemist-about = Discover 40 reactions in the sandbox.
achievement-alchemist = Alchemist
achievement-alchemist-about = Discover 80 reactions in the sandbox.
achievement-inventor = New Element
achievement-inventor-about = Make and save a material of your own in the sandbox.
