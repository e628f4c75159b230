## Chess: a new game

chess = Chess
chess-white = White
chess-black = Black
chess-arm = Arm
chess-continue-about = Go on with the game on the table.
chess-new-game = New game
chess-new-game-about = With the options below. Any earlier game is kept as PGN.
chess-side = You play
chess-side-about = White moves first. The arm plays the other side.
chess-level = Level
chess-level-1 = Rusty
chess-level-1-about = Its mind wanders, and it leaves pieces lying about.
chess-level-2 = Keen
chess-level-2-about = It takes what you leave, and now and then slips.
chess-level-3 = Steady
chess-level-3-about = It sees forks and pins, and gives nothing away.
chess-level-4 = Sharp
chess-level-4-about = It looks about three moves ahead.
chess-level-5 = Master
chess-level-5-about = All that it has. It never misses a mate in three.
chess-level-engine-about = Sets the engine's time, and its skill if it has such a setting.
chess-opponent = Opponent
chess-opponent-about = The built-in search, or a UCI engine.
chess-built-in = Built in
chess-removals = Removals
chess-removals-about = How often you may simply take one of the arm's pieces away.
chess-position = Position
chess-position-about = Type a FEN, or leave it empty for the usual start.
chess-usual = Usual
chess-from-fen = From a FEN
chess-use = Use it
chess-from-pgn = From a PGN
chess-paste = Paste FEN or PGN
chess-paste-about = Takes a position or a game from the clipboard. So does Ctrl+V.
chess-open-file = Open FEN or PGN
chess-open-file-about = A file with a position or with games. You can also drop it on the window.
chess-pgn-game = Game
chess-pgn-after = After
chess-pgn-after-about = Step through the game, and play on from any move.
chess-arguments = Arguments
chess-arguments-about = What the engine is started with, such as --uci.
chess-open-quote = A quotation mark is not closed.
chess-open-engine = Choose an engine
chess-open-engine-about = Any program that speaks UCI can drive the arm.
chess-no-such-file = There is no such file.

## Chess: in a game

chess-to-move = { $side } to move
chess-take-back = Take back
chess-take-back-about = Your last move, and the answer to it.
chess-remove = Remove { $count }
chess-remove-piece = Remove a piece
chess-removals-left = Removals left in this game: { $count }
chess-removed = { $piece } removed
chess-resign = Resign
chess-resign-about = The arm wins this game.
chess-view = View
chess-copy-fen = Copy FEN
chess-copy-fen-about = Copies the position. So does Ctrl+C.
chess-copy-pgn = Copy PGN
chess-copy-pgn-about = Copies the whole game. So does Ctrl+Shift+C.
chess-copied-fen = Copied the position as FEN
chess-copied-pgn = Copied the game as PGN
chess-restart-about = With the same options. This game is kept as PGN.
chess-other-terms-about = Choose your side, the level or a position.
chess-export = Export PGN
chess-export-about = For other chess programs to read.
chess-see-board = See the board
chess-promote = Promote to
chess-queen = Queen
chess-rook = Rook
chess-bishop = Bishop
chess-knight = Knight
chess-check = Check!
chess-checkmate = Checkmate
chess-stalemate = Stalemate
chess-resigned = You resign
chess-by-checkmate = { $side } gives checkmate.
chess-by-resignation = You resigned.
chess-by-stalemate = Stalemate: no move, and no check.
chess-by-repetition = The same position came three times.
chess-by-fifty-moves = Fifty moves passed with no capture and no pawn's move.
chess-by-material = Neither side has enough left to give mate.
chess-help-first = Click a piece and then a square, drag it, or use the arrows and Enter.
chess-help-remove = Pick one of the ringed pieces to remove. Esc cancels.
chess-help-check = Your king is in check, and that piece cannot help.
chess-help-stuck = That piece has no move.
chess-refused = That is against the rules.
chess-refused-wait = Wait until the pieces are down.
chess-refused-not-its = Pick one of the arm's pieces.
chess-refused-king = A king cannot be removed.
chess-refused-exposes = That would leave its king in check on your move.
chess-refused-unplayable = The game could not go on without that piece.

## Chess: how to play

chess-rules-move = Move a piece
chess-rules-move-about = Click it and then a square, drag it, or use the arrows and Enter. The keys for Hint, Undo, Skip and View work here too.
chess-rules-marks = Read the board
chess-rules-marks-about = Dots are moves and rings are captures. Gold squares are the last move, and a red star is check. The monitor's score is White's lead in pawns.
chess-rules-special = Special moves
chess-rules-special-about = Castle by moving the king two squares. A pawn may take one that has just passed it, and on the last rank becomes the piece that you choose.
chess-rules-draws = Win or draw
chess-rules-draws-about = Checkmate wins. Stalemate, a third repetition, fifty quiet moves or too few pieces draw the game at once.
chess-rules-removal = Removal
chess-rules-removal-about = A handicap. On your move, press Remove on the monitor and pick any of the arm's pieces but its king. It is then still your move.

## Chess: the computer's remarks, each of two short lines at most

chess-says-hello = A game? I have oiled my elbow for this.
chess-says-welcome-back = There you are. I touched nothing, honestly.
chess-says-thinking = Thinking...
chess-says-take-back = I shall pretend I never saw that.
chess-says-resigned = So soon? Thank you for the game.
chess-says-removed = Hey! I was using that.
chess-says-my-queen = My queen! I had just polished her.
chess-says-checked = Check? How rude.
chess-says-draw = A draw. Shall we shake grippers?
chess-says-beaten = Well played. I need a moment to reboot.
chess-says-won = Checkmate. And with one arm, too.
chess-says-mate-ahead = I can see the end from here.
chess-says-doomed = I do not like where this is going.
chess-says-promotion = Time for an upgrade.
chess-says-en-passant = En passant. Yes, it is a real rule.
chess-says-blunder = Were you sure about that one?
chess-says-gift = For me? You are too kind.
chess-says-oops = Hm. That did not go as computed.
chess-says-check = Check. Mind your king.
chess-says-capture = I will take that.
chess-says-collection = One more for my tray.
chess-says-castled = My king prefers the shade.
chess-says-ahead = My circuits are humming.
chess-says-plan = All according to plan.
chess-says-behind = You are better at this than I was told.
chess-says-sand = There must be sand in my gears.
chess-says-quiet = A quiet move. Or is it?
chess-says-your-move = Your move.
chess-says-patient = Take your time. The dunes will wait.
chess-says-even = There is plenty of game left in this.
chess-says-engine-gone = My adviser has left. I shall think for myself.

## Chess: engines that fail

chess-engine-failed = The engine { $engine } { $cause }. The built-in opponent plays on.
chess-engine-failed-saying = The engine { $engine } { $cause }. It last said: "{ $words }". The built-in opponent plays on.
chess-engine-missing = was not found
chess-engine-cannot-start = cannot be started: { $cause }
chess-engine-not-uci = did not answer as a UCI engine does
chess-engine-died = has stopped running
chess-engine-hung = was { $seconds } seconds late with its answer, and was shut down
chess-engine-illegal = played an illegal move, "{ $said }"

## Chess: what can be wrong with a FEN

chess-fen-bad = The FEN is wrong: { $cause }.
chess-fen-empty = it is empty
chess-fen-long = it is over the limit of { $most } characters
chess-fen-fields = it has { $count } fields, and a FEN has 6
chess-fen-ranks = it needs 8 ranks with / between them, and has { $count }
chess-fen-width = rank { $rank } needs 8 squares, and has { $count }
chess-fen-letter = "{ $found }" in rank { $rank } is neither one of KQRBNP nor a number from 1 to 8
chess-fen-no-side = it does not say whose move it is; add w or b
chess-fen-side = the side to move must be w or b, not "{ $found }"
chess-fen-kings = { $side } needs one king, and has { $count }
chess-fen-crowd = { $side } has more than 8 pawns or 16 pieces
chess-fen-pawn = a pawn cannot stand on { $square }
chess-fen-kings-touch = the kings stand next to each other
chess-fen-check = { $side } is in check, but it is the other side's move
chess-fen-checkers = more than two pieces give check
chess-fen-castling = castling must be - or letters from KQkq, not "{ $found }"
chess-fen-castling-moved = castling { $found } needs a king on { $king } and its rook on { $rook }
chess-fen-en-passant = en passant must be - or the square that a pawn has just passed, not "{ $found }"
chess-fen-count = the counts of moves must be numbers from 0 to 65535, not "{ $found }"

## Chess: what can be wrong with a PGN

chess-import-empty = No FEN or PGN was found.
chess-import-long = The text is over the limit of { $most } MiB.
chess-pgn-bad = The PGN is wrong: { $cause }.
chess-pgn-variant = it is of the variant "{ $found }", and only standard chess can be played
chess-pgn-fen = in its FEN tag, { $cause }
chess-pgn-unclosed = a { $found } is never closed
chess-pgn-move = { $number } "{ $found }" is not a legal move, or could mean two
chess-pgn-null-move = The game has a null move at { $number } and is read up to there.
chess-pgn-long = the game is over the limit of { $most } moves
