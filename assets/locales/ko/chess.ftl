## Chess: a new game

chess = 체스
chess-white = 백
chess-black = 흑
chess-arm = 로봇 팔
chess-continue-about = 탁자 위의 대국을 이어서 둡니다.
chess-new-game = 새 대국
chess-new-game-about = 아래 조건으로 시작합니다. 이전 대국은 PGN으로 보관됩니다.
chess-side = 내 기물
chess-side-about = 백이 먼저 둡니다. 상대편은 로봇 팔이 맡습니다.
chess-level = 난이도
chess-level-1 = 녹슨 팔
chess-level-1-about = 자주 딴생각을 하고 기물을 그냥 내줍니다.
chess-level-2 = 신참
chess-level-2-about = 놓친 기물은 가져가지만 가끔 실수합니다.
chess-level-3 = 숙련공
chess-level-3-about = 포크와 핀을 읽고, 기물을 거저 주지 않습니다.
chess-level-4 = 고수
chess-level-4-about = 세 수쯤 앞을 내다봅니다.
chess-level-5 = 명인
chess-level-5-about = 전력을 다합니다. 3수 메이트는 놓치지 않습니다.
chess-level-engine-about = 엔진의 생각 시간과, 설정이 있다면 실력을 정합니다.
chess-opponent = 상대
chess-opponent-about = 로봇 팔의 두뇌 또는 UCI 엔진입니다.
chess-built-in = 내장
chess-removals = 기물 제거
chess-removals-about = 로봇 팔의 기물을 그냥 치울 수 있는 횟수입니다.
chess-position = 시작 배치
chess-position-about = FEN을 입력하세요. 비워 두면 기본 배치입니다.
chess-usual = 기본
chess-from-fen = FEN 배치
chess-use = 사용
chess-from-pgn = PGN 기보
chess-paste = FEN·PGN 붙여넣기
chess-paste-about = 클립보드의 배치나 기보를 가져옵니다. Ctrl+V로도 됩니다.
chess-open-file = FEN·PGN 열기
chess-open-file-about = 배치나 기보가 든 파일입니다. 창에 끌어다 놓아도 됩니다.
chess-pgn-game = 대국
chess-pgn-after = 마지막 수
chess-pgn-after-about = 기보를 한 수씩 넘겨 보고, 원하는 곳에서 이어 둡니다.
chess-arguments = 실행 인자
chess-arguments-about = 엔진을 실행할 때 넘길 인자입니다. 예: --uci
chess-open-quote = 닫히지 않은 따옴표가 있습니다.
chess-open-engine = 엔진 고르기
chess-open-engine-about = UCI를 지원하는 프로그램이면 로봇 팔을 움직일 수 있습니다.
chess-no-such-file = 그런 파일이 없습니다.

## Chess: in a game

chess-to-move = { $side } 차례
chess-take-back = 한 수 무르기
chess-take-back-about = 내 마지막 수와 그 응수를 되돌립니다.
chess-remove = 제거 { $count }
chess-remove-piece = 기물 제거
chess-removals-left = 이 대국에서 남은 제거 횟수: { $count }
chess-removed = { $piece } 제거
chess-resign = 기권
chess-resign-about = 이 대국은 로봇 팔의 승리가 됩니다.
chess-view = 시점
chess-copy-fen = FEN 복사
chess-copy-fen-about = 지금 배치를 복사합니다. Ctrl+C로도 됩니다.
chess-copy-pgn = PGN 복사
chess-copy-pgn-about = 기보 전체를 복사합니다. Ctrl+Shift+C로도 됩니다.
chess-copied-fen = 배치를 FEN으로 복사했습니다
chess-copied-pgn = 기보를 PGN으로 복사했습니다
chess-restart-about = 같은 조건으로 둡니다. 이 대국은 PGN으로 보관됩니다.
chess-other-terms-about = 기물 색, 난이도, 시작 배치를 고릅니다.
chess-export = PGN 내보내기
chess-export-about = 다른 체스 프로그램에서 읽을 수 있습니다.
chess-see-board = 체스판 보기
chess-promote = 승진
chess-queen = 퀸
chess-rook = 룩
chess-bishop = 비숍
chess-knight = 나이트
chess-check = 체크!
chess-checkmate = 체크메이트
chess-stalemate = 스테일메이트
chess-resigned = 기권했습니다
chess-by-checkmate = { $side }의 체크메이트입니다.
chess-by-resignation = 기권했습니다.
chess-by-stalemate = 스테일메이트: 체크가 아닌데 둘 수가 없습니다.
chess-by-repetition = 같은 배치가 세 번 나왔습니다.
chess-by-fifty-moves = 잡힌 기물도 움직인 폰도 없이 50수가 지났습니다.
chess-by-material = 양쪽 모두 메이트할 기물이 부족합니다.
chess-help-first = 기물과 칸을 차례로 클릭하거나, 끌거나, 방향키와 Enter를 쓰세요.
chess-help-remove = 고리가 표시된 기물 중 제거할 것을 고르세요. Esc로 취소합니다.
chess-help-check = 킹이 체크 상태인데 이 기물로는 막을 수 없습니다.
chess-help-stuck = 이 기물은 움직일 수 없습니다.
chess-refused = 규칙에 어긋납니다.
chess-refused-wait = 기물이 놓일 때까지 기다리세요.
chess-refused-not-its = 로봇 팔의 기물을 고르세요.
chess-refused-king = 킹은 제거할 수 없습니다.
chess-refused-exposes = 그러면 내 차례에 상대 킹이 체크 상태가 됩니다.
chess-refused-unplayable = 그 기물이 없으면 대국을 이어 갈 수 없습니다.

## Chess: how to play

chess-rules-move = 기물 움직이기
chess-rules-move-about = 기물과 칸을 차례로 클릭하거나, 끌거나, 방향키와 Enter를 쓰세요. 힌트, 무르기, 건너뛰기, 보기 키도 쓸 수 있습니다.
chess-rules-marks = 체스판 읽기
chess-rules-marks-about = 점은 갈 수 있는 칸, 고리는 잡을 수 있는 기물입니다. 금색 칸은 마지막 수, 붉은 별은 체크입니다. 모니터의 점수는 백의 우세를 폰 단위로 나타냅니다.
chess-rules-special = 특수한 수
chess-rules-special-about = 킹을 두 칸 옮기면 캐슬링입니다. 폰은 방금 옆을 지나간 폰을 잡을 수 있고, 마지막 랭크에서 원하는 기물로 승진합니다.
chess-rules-draws = 승리와 무승부
chess-rules-draws-about = 체크메이트하면 이깁니다. 스테일메이트, 3회 반복, 50수 규칙, 기물 부족은 곧바로 무승부입니다.
chess-rules-removal = 기물 제거
chess-rules-removal-about = 핸디캡입니다. 내 차례에 모니터의 제거를 누르고 킹이 아닌 상대 기물을 고르세요. 그 뒤에도 내 차례입니다.

## Chess: the computer's remarks, each of two short lines at most

chess-says-hello = 한 판 둘까요? 관절에 기름칠은 해 뒀어요.
chess-says-welcome-back = 오셨군요. 정말 아무것도 안 건드렸어요.
chess-says-thinking = 생각 중...
chess-says-take-back = 못 본 걸로 할게요.
chess-says-resigned = 벌써요? 잘 뒀습니다.
chess-says-removed = 앗! 그거 쓰고 있었는데요.
chess-says-my-queen = 내 퀸! 방금 닦아 놨는데.
chess-says-checked = 체크라니, 너무하네요.
chess-says-draw = 무승부네요. 집게로 악수할까요?
chess-says-beaten = 훌륭해요. 잠깐 재부팅 좀 할게요.
chess-says-won = 체크메이트. 한 팔로 이겼네요.
chess-says-mate-ahead = 이제 끝이 보이네요.
chess-says-doomed = 흐름이 영 마음에 안 드네요.
chess-says-promotion = 업그레이드할 시간이에요.
chess-says-en-passant = 앙파상. 네, 진짜 있는 규칙이에요.
chess-says-blunder = 그 수, 확실했나요?
chess-says-gift = 저 주시는 거예요? 고마워라.
chess-says-oops = 음. 계산과 다르네요.
chess-says-check = 체크. 킹을 조심하세요.
chess-says-capture = 이건 가져갈게요.
chess-says-collection = 제 쟁반에 하나 더.
chess-says-castled = 제 킹은 그늘을 좋아해요.
chess-says-ahead = 회로가 콧노래를 부르네요.
chess-says-plan = 모두 계획대로예요.
chess-says-behind = 듣던 것보다 잘 두시네요.
chess-says-sand = 톱니에 모래가 끼었나 봐요.
chess-says-quiet = 조용한 수죠. 과연 그럴까요?
chess-says-your-move = 두실 차례예요.
chess-says-patient = 천천히 하세요. 모래 언덕은 기다려 줘요.
chess-says-even = 아직 갈 길이 멀어요.
chess-says-engine-gone = 조언자가 떠났네요. 직접 생각할게요.

## Chess: engines that fail

chess-engine-failed = 엔진 { $engine }: { $cause }. 내장 상대가 이어서 둡니다.
chess-engine-failed-saying = 엔진 { $engine }: { $cause }. 마지막 출력: "{ $words }". 내장 상대가 이어서 둡니다.
chess-engine-missing = 찾을 수 없습니다
chess-engine-cannot-start = 실행할 수 없습니다 ({ $cause })
chess-engine-not-uci = UCI 엔진처럼 응답하지 않습니다
chess-engine-died = 실행이 멈췄습니다
chess-engine-hung = 응답이 { $seconds }초 늦어 종료했습니다
chess-engine-illegal = 규칙에 어긋난 수 "{ $said }"을(를) 뒀습니다

## Chess: what can be wrong with a FEN

chess-fen-bad = FEN이 잘못되었습니다: { $cause }.
chess-fen-empty = 비어 있습니다
chess-fen-long = { $most }자 제한을 넘습니다
chess-fen-fields = 필드가 6개여야 하는데 { $count }개입니다
chess-fen-ranks = /로 나눈 랭크가 8개여야 하는데 { $count }개입니다
chess-fen-width = { $rank }랭크는 8칸이어야 하는데 { $count }칸입니다
chess-fen-letter = { $rank }랭크의 "{ $found }"은(는) KQRBNP도 1부터 8까지의 수도 아닙니다
chess-fen-no-side = 누구 차례인지 없습니다. w나 b를 덧붙이세요
chess-fen-side = 둘 차례는 w나 b여야 하는데 "{ $found }"입니다
chess-fen-kings = { $side }의 킹은 하나여야 하는데 { $count }개입니다
chess-fen-crowd = { $side }의 폰이 8개 또는 기물이 16개를 넘습니다
chess-fen-pawn = 폰은 { $square }에 놓일 수 없습니다
chess-fen-kings-touch = 두 킹이 맞닿아 있습니다
chess-fen-check = { $side }이 체크 상태인데 상대 차례입니다
chess-fen-checkers = 셋 이상의 기물이 체크하고 있습니다
chess-fen-castling = 캐슬링은 - 또는 KQkq의 글자여야 하는데 "{ $found }"입니다
chess-fen-castling-moved = 캐슬링 { $found }에는 { $king }의 킹과 { $rook }의 룩이 필요합니다
chess-fen-en-passant = 앙파상은 - 또는 폰이 방금 지나간 칸이어야 하는데 "{ $found }"입니다
chess-fen-count = 수 카운터는 0부터 65535까지의 수여야 하는데 "{ $found }"입니다

## Chess: what can be wrong with a PGN

chess-import-empty = FEN이나 PGN을 찾지 못했습니다.
chess-import-long = 텍스트가 { $most } MiB 제한을 넘습니다.
chess-pgn-bad = PGN이 잘못되었습니다: { $cause }.
chess-pgn-variant = 변형 체스 "{ $found }"의 기보입니다. 표준 체스만 둘 수 있습니다
chess-pgn-fen = FEN 태그: { $cause }
chess-pgn-unclosed = 닫히지 않은 { $found } 괄호가 있습니다
chess-pgn-move = { $number } "{ $found }"은(는) 둘 수 없거나 뜻이 둘인 수입니다
chess-pgn-null-move = { $number }에 차례를 넘기는 수가 있어 그 앞까지만 읽었습니다.
chess-pgn-long = 대국이 { $most }수 제한을 넘습니다
