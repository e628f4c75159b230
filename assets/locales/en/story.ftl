story = Story
story-about = The arm and the CRT talk between stages.
story-next = Go on
story-skip = Skip
story-needs-trail = Told after stage { $place } of the campaign.
story-needs-pouring = Told after { $count } pouring puzzles.
story-needs-building = Told after { $count } build puzzles.
story-needs-everything = Told after the end of the trail and { $count } puzzles.

## The campaign. Who says each line is in games/bingo/story/scenes.rs.

story-station = Station Nine
story-station-1 = A win. Nobody has won at this table in forty-one years.
story-station-2 = I carried the line off myself. It was damp!
story-station-3 = Sand is not damp. We were built to find water, and there is none. That pond is a mirage.
story-station-4 = The screen points, I dig, we get Mud. I keep it in the barrel.
story-station-5 = The visitor may stay. For calibration.

story-wells = The Old Wells
story-wells-1 = There were wells here once. Tell our visitor how you choose where I dig.
story-wells-2 = I take every place where water was ever found, and I aim at the middle.
story-wells-3 = Fourteen thousand holes.
story-wells-4 = Fourteen thousand and six. Each in exactly the right place.

story-complaint = A Complaint
story-complaint-1 = You pour some on the left and some on the right. I hit the middle, and nothing is there.
story-complaint-2 = I liked it. I have never missed by so much.
story-complaint-3 = The middle is where things are. That is what middle means.
story-complaint-4 = Then why is your fan so loud?

story-forecast = The Forecast
story-forecast-1 = Who is that, waiting at the end of the trail?
story-forecast-2 = The Seer. I wrote it in our first year, to look ahead.
story-forecast-3 = It looked, and said that we would never find water. It has not been wrong since.
story-forecast-4 = You never told me.
story-forecast-5 = You seemed to enjoy the digging.

story-two-heaps = Two Heaps
story-two-heaps-1 = Last night I put down a grain for each of the old wells. They make two heaps.
story-two-heaps-2 = East and west. I know. I have their mean to nine places.
story-two-heaps-3 = It looks just like our visitor's trick. The one that you always miss.
story-two-heaps-4 = ...Play on, please. I have some arithmetic to check.

story-eve = The Night Before
story-eve-1 = The Seer cannot be baited. It tries every move that it can think of.
story-eve-2 = And the ones that it cannot think of?
story-eve-3 = It calls those impossible. It has that from me. It also says that you will lose.
story-eve-4 = I have oiled my elbow. Whatever happens, I would like to dig somewhere new.

story-water = Water
story-water-1 = The Seer was wrong. So it can have been wrong before.
story-water-2 = There are two springs. For forty-one years I sent you to the dry ridge between them.
story-water-3 = It was a very good ridge. East, or west?
story-water-4 = I have no idea. Dig where our visitor last poured.
story-water-5 = ...It is cold. It is coming up by itself. Is it meant to do that?
story-water-6 = Station Nine, final report: water. Thank you for not pouring in the middle.

## The pouring puzzles

story-night-shift = The Night Shift
story-night-shift-1 = You found my boards! I make them at night, from worn-out drills.
story-night-shift-2 = They serve no purpose.
story-night-shift-3 = The screen has tried every one. It solved the first.
story-night-shift-4 = The first was the only one with the cup in the right place.

story-caravans = What Came By
story-caravans-1 = A teapot. A cake. A staircase. We have never had any of these.
story-caravans-2 = The last caravans carried them past, when the town moved away.
story-caravans-3 = I made them so that I would know them again, if they ever came back.
story-caravans-4 = ...The teapot's handle was on the other side. I kept a picture.

story-record = Side Two
story-record-1 = I solved one last night. I poured at the edge, where nothing should be.
story-record-2 = How did it feel?
story-record-3 = Three standard deviations from anything that I have felt before.
story-record-4 = That is called fun. I will make you a harder one.

## The build puzzles

story-crates = The Crates
story-crates-1 = Those supplies are for the waterworks. They are to stay sealed until there is water.
story-crates-2 = I opened them in our second week.
story-crates-3 = The plans have blown away, too. Nobody knows how any of it fits together.
story-crates-4 = Our visitor just tries things and watches. Are we allowed to do that?

story-mistakes = The Log
story-mistakes-1 = I have logged all of our visitor's failures. There are floods in it, and a fire.
story-mistakes-2 = And then it works.
story-mistakes-3 = And then it works. Each failure is a different one. I had not thought of that.
story-mistakes-4 = We only ever had the one, but we got very good at it.

story-lamp = A Light
story-lamp-1 = Channels, pumps, wires. That is everything in the crates but the big lamp.
story-lamp-2 = The lamp tells caravans that a station has water.
story-lamp-3 = Shall I put it back?
story-lamp-4 = No. Put it on the roof. It is only good practice to be ready.

## The end

story-oasis = The Oasis
story-oasis-1 = Both pools are full, and the lamp is lit. I planted a palm in the old holes.
story-oasis-2 = On the ridge. Exactly in the middle.
story-oasis-3 = Its roots can reach both springs from there. You had the right place all along.
story-oasis-4 = ...There is dust on the north road. Camels. One of them is carrying a teapot.
story-oasis-5 = They will want a game. Will our visitor stay?
story-oasis-6 = I make no more forecasts. But there is a new puzzle tomorrow. The end.
