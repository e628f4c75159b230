## The title screen

tagline = 모래로 다섯 칸을 이으세요. 봇을 조심!
play = 게임 시작
sandbox = 모래 놀이터
credits = 만든 이들
credits-design = 게임 디자인은 yangchang-n의 SandBingo를 바탕으로 합니다.
credits-making = 모든 모델과 하늘, 소리는 코드로 만들었으며 MIT 라이선스를 따릅니다.
credits-fonts = 글꼴: Fredoka, Lilita One, Pretendard (SIL 오픈 폰트 라이선스)
credits-libraries = Rust와 wgpu, winit, egui, glam, kira, gilrs, Fluent로 만들었습니다.
rules = 게임 방법
rules-pour = 붓기
rules-pour-about = 마우스 버튼이나 붓기 키를 누르고 있으면 모래 800알이 쏟아집니다. 부으면서 움직여도 되고, 멈췄다 다시 부어도 됩니다.
rules-pour-about-touch = 판을 손가락으로 누르고 있으면 모래 800알이 쏟아집니다. 부으면서 움직여도 되고, 멈췄다 다시 부어도 됩니다.
rules-own = 칸 차지하기
rules-own-about = 한 칸의 절반을 채우면 내 칸이 됩니다. 막대 두 개가 양쪽의 모래 양을 보여 줍니다. 내 칸에는 동그라미, 진흙 칸에는 마름모가 뜹니다.
rules-lines = 줄 만들기
rules-lines-about = 가로, 세로, 대각선으로 다섯 칸을 이으면 100점, 한 칸 늘 때마다 50점을 더 얻습니다. 줄이 터진 자리로 무너진 모래가 또 점수를 낼 수 있습니다.
rules-bait = 봇 속이기
rules-bait-about = 봇은 내가 부은 곳의 가운데 둘레에, 내가 부은 너비만큼 진흙을 떨어뜨립니다. 멀리 조금만 뿌려도 조준이 흔들립니다. 봇의 줄은 내 점수를 깎습니다.
rules-win = 이기기
rules-win-about = 목표 점수만큼 앞서거나, 판이 가득 찼을 때 앞서 있으면 이깁니다.

## Choosing a game

tutorial = 튜토리얼
tutorial-about = 다섯 번만 부어 보면 다 배웁니다. 1~2분이면 충분합니다.
campaign = 캠페인
campaign-about = 잔잔한 새벽부터 사막의 달인까지 이어지는 길.
quick-game = 빠른 대전
quick-game-about = 빈 판에서 원하는 봇과 겨룹니다.
custom-stage = 나만의 스테이지
custom-stage-about = 상대를 직접 만들거나 스테이지 파일을 엽니다.
replays = 저장된 게임
replays-about = 하던 게임을 이어 하거나 지난 게임의 리플레이를 봅니다.
terms = 진흙 { $blocks }덩이, 턴마다 { $grains }알. 목표 { $target }점.
locked = 잠김
best-points = { $points }점
best-duel = { $score }, { $rounds }라운드
with-undo = { $result } (무르기)
blocks = 진흙 덩이 수
block-height = 덩이 높이
cells = { $count }칸
target = 목표 점수
aim = 조준 방식
aim-statistics = 통계
aim-oracle = 수읽기
open-stage = 스테이지 파일 열기
open-stage-about = TOML 파일입니다. 창에 끌어다 놓아도 됩니다.
open-replay = 리플레이 파일 열기
open-replay-about = 오래된 게임이나 다른 사람의 게임을 봅니다.
replay-about =
    { $when }
    { $round }라운드, { $score }
given-up = 중단

## Stages

stage-seven-days = 7일 생존
stage-seven-days-about = 끝없는 모드. 한 주가 끝날 때마다 더 거센 습격이 옵니다. 500점 뒤처지기 전까지 최대한 점수를 내세요.
stage-daily = 오늘의 판
stage-daily-about = 날마다 바뀌고, 모두에게 똑같은 판.
stage-versus = 2인 대전
stage-versus-about = 컴퓨터 한 대에서, 또는 네트워크로 둘이서 겨룹니다.
stage-quick-easy = 쉬움
stage-quick-easy-about = 얇은 덩이 두 개. 모래를 익히기 좋습니다.
stage-quick-medium = 보통
stage-quick-medium-about = 높은 덩이 두 개. 진흙이 내 모래보다 많습니다.
stage-quick-hard = 어려움
stage-quick-hard-about = 세 번째 덩이가 내가 부은 곳의 한가운데에 떨어집니다. 속여 보세요.
stage-quick-oracle = 오라클
stage-quick-oracle-about = 진흙 양은 보통과 같지만, 미리 여러 수를 두어 보고 고릅니다.
stage-first-light = 첫 햇살
stage-first-light-about = 누군가 모래를 미리 부어 두었습니다.
stage-old-dunes = 오래된 사구
stage-old-dunes-about = 겹겹이 쌓인 두 언덕. 묻혀 있는 줄을 찾아보세요.
stage-dry-well = 마른 우물
stage-dry-well-about = 좁은 벽 사이는 금방 차오릅니다.
stage-easy = 견습생
stage-easy-about = 빈 판에서 만나는 쉬움 봇.
stage-caravan = 대상 행렬
stage-caravan-about = 작은 덩이 셋. 하나는 내가 부은 곳의 한가운데에 떨어집니다.
stage-terraces = 계단밭
stage-terraces-about = 계단 하나의 너비가 딱 다섯 칸입니다.
stage-pillars = 돌기둥
stage-pillars-about = 돌기둥이 아래쪽 줄을 끊습니다. 위로 쌓으세요.
stage-mudflat = 갯벌
stage-mudflat-about = 바닥은 봇이 먼저 차지했습니다.
stage-three-sisters = 세 자매
stage-three-sisters-about = 사구 셋, 그리고 내 모래보다 무거운 덩이 셋.
stage-medium = 숙련공
stage-medium-about = 보통 봇. 한 알도 허투루 쓸 수 없습니다.
stage-oracle = 예언자
stage-oracle-about = 미끼가 통하지 않습니다. 앞을 내다보니까요.
stage-sandstorm = 모래 폭풍
stage-sandstorm-about = 넓게 흩뿌려지는 진흙 다섯 조각.
stage-four-winds = 네 바람
stage-four-winds-about = 사방에서 진흙이 날아듭니다.
stage-hard = 달인
stage-hard-about = 어려움 봇. 진흙이 내 모래의 1.5배입니다. 이기는 사람이 드뭅니다.

## Lessons

stage-lesson-own = 수업 1 / 5
stage-lesson-line = 수업 2 / 5
stage-lesson-cascade = 수업 4 / 5
stage-lesson-bait = 수업 5 / 5
lesson-own = 깔때기를 금색 테두리 안으로 옮기고, 다 빌 때까지 버튼을 누르고 계세요. 한 칸의 절반을 채우면 내 칸이 됩니다.
lesson-own-passed = 동그라미가 뜬 곳이 내 칸입니다. 작은 막대는 다른 칸이 얼마나 찼는지 보여 줍니다.
lesson-own-failed = 한 칸의 절반이 찰 때까지, 깔때기를 금색 테두리 안 한자리에 두세요.
lesson-line = 네 칸이 이어져 있습니다. 빈 곳에 부어 다섯 칸을 만드세요.
lesson-line-passed = 가로, 세로, 대각선으로 다섯 칸이면 100점. 한 칸 늘 때마다 50점을 더 얻습니다.
lesson-line-failed = 아직 빈칸이 남았습니다. 흐린 더미가 모래가 쌓일 자리를 알려 줍니다.
lesson-cascade = 줄이 터지면 위의 모래가 무너져 내립니다. 우물에 전부 붓고 지켜보세요.
lesson-cascade-passed = 연쇄입니다! 무너진 모래가 두 번째 줄을 만들었습니다. 연쇄에는 끝이 없습니다.
lesson-cascade-failed = 두 번째 줄을 만들려면 모래를 거의 다 우물에 넣어야 합니다.
lesson-bait = 봇은 내가 부은 모래 전체의 가운데 둘레를 노립니다. 대부분은 테두리 안에 붓고, 마지막 150알은 오른쪽 끝에 부으세요. 진흙이 내 모래 더미를 빗나갑니다.
lesson-bait-passed = 멀리 뿌린 몇 알에 봇의 조준이 흔들렸습니다. 이제 사막으로 나갈 차례입니다.
lesson-bait-failed = 진흙이 내 모래를 빗나가야 합니다. 대부분은 테두리 안에 붓고, 마지막 150알만 오른쪽 끝에 부으세요. 네모 윤곽이 진흙이 떨어질 자리입니다.
well-done = 잘했어요!
not-quite = 아쉬워요
next-lesson = 다음 수업
try-again = 다시 하기
start-campaign = 캠페인 시작

## In a game

hint = 힌트
flat = 평면
table-view = 탁자
points = 점
round = 라운드
round-number = { $round }라운드
week-number = { $week }주 차
day-of-week = { $day }일째 / 7
grains-to-pour = 남은 모래알
drops =
    턴마다
    { $grains }알
watching = 어디에 붓는지 지켜보는 중
waiting-for-sand = 모래를 기다리는 중
mean-and-sigma = 평균 { $mean }   σ { $sigma }
win-at = 승리 +{ $target }
lose-at = 패배 -{ $target }
first-line-wins = 먼저 줄을 만들면 승리
goal-versus =
    먼저 줄을
    만들면 승리
goal-raid =
    { $rounds ->
        [0] 지금 습격
       *[other] { $rounds }턴 뒤 습격
    }
    { $grains }알
your-turn = 내 차례
bots-turn = 봇의 차례
turn-of-side = { $side } 차례
raid-coming = 습격이 다가옵니다
raid-now = 습격!
blocked = 막힘
bingo = 빙고!
mud-scores = 진흙 득점
cascade = 연쇄 ×{ $depth }
hint-first = 마우스 버튼이나 { $key } 키를 누르고 있으면 붓습니다. 다섯 칸을 이으면 득점!
hint-first-touch = 판을 손가락으로 누르고 있으면 붓습니다. 다섯 칸을 이으면 득점!
hint-thinking = 수를 읽는 중...
hint-given = 동그라미에서 시작해 화살표를 따라가세요. 금색이 예상되는 더미입니다.
hint-raid =
    { $rounds ->
        [0] 한 주가 끝납니다. 이번에 붓고 나면 진흙 약 { $grains }알이 더 쏟아집니다.
       *[other] { $rounds }라운드 뒤에 진흙 약 { $grains }알이 쏟아집니다.
    }
hint-nearly-full = 판이 거의 찼습니다. 가득 차면 게임이 끝납니다.
hint-blocked = 막혔습니다. 깔때기를 빈 곳으로 옮기세요
hint-grains = { $grains }알 남음
hint-settling = 모래가 가라앉는 중
hint-oracle = 봇이 수를 읽는 중...
hint-bot = 봇이 조준하는 중. { $key } 키로 건너뜁니다.
hint-bot-touch = 봇이 조준하는 중.
restart = 처음부터
restart-about = 지금 게임은 리플레이로 남습니다.
leave-lesson-about = 튜토리얼은 언제든 다시 시작할 수 있습니다.
leave-about = 나중에 이어 할 수 있습니다.

## Results and replays

victory = 승리!
defeat = 패배
draw = 무승부
run-over = 파묻혔습니다
side-wins = { $side } 승리!
result-duel =
    { $round }라운드에 { $score }점이 되었습니다.
    나 { $oasis }점, 봇 { $mud }점.
result-full = { $round }라운드에 { $score }점으로 판이 가득 찼습니다.
result-versus = { $round }라운드에 줄이 완성되었습니다.
result-run = { $points }점을 내고 { $week }주 차 { $round }라운드까지 버텼습니다.
assisted = 도움 받음: 무르기를 썼습니다.
best-before = 이전 최고 기록: { $result }
campaign-done = 길의 끝에 닿았습니다. 이제 시련만 남았습니다!
next-stage = 다음 스테이지
play-again = 다시 하기
back-to-map = 지도로 돌아가기
choose-another = 다른 게임 고르기
replay = 리플레이
turn = 턴
turn-of = { $turn } / { $turns }
earlier = 이전
later = 다음
play-on = 재생
replay-status = 턴 { $turn }, { $speed }.   ← → 이동,  ↑ ↓ 속도,  Enter 멈춤
export-gif = GIF로 내보내기
exporting = 내보내는 중...

## The ghost and the review

rules-ghost = 미리 보기
rules-ghost-about = 흐린 더미는 남은 모래가 쌓일 자리입니다. 고리는 확실한 칸, ?는 불확실한 칸입니다. 모서리 표시는 줄에 하나 모자란 칸입니다.
stage-lesson-ghost = 수업 3 / 5
lesson-ghost = 흐린 더미는 모래가 쌓일 자리를 미리 보여 줍니다. 표시된 컵이 차는 곳으로 깔때기를 옮긴 뒤 부으세요.
lesson-ghost-passed = 고리는 확실히 차지할 칸, 물음표는 어찌 될지 모르는 칸입니다. 충분히 부으면 고리가 채워집니다.
lesson-ghost-failed = 컵 위에 지붕이 있습니다. 붓기 전에 컵 안에 고리가 뜨는 자리를 찾으세요.
bingo-long = { $cells }칸 빙고!
bingo-lines = 빙고 ×{ $lines }!
review = 복기
review-working = 게임을 되짚어 보는 중...
review-round = 라운드
review-go-on = 여기서 다시 두기
review-decisive = 승부를 가른 라운드입니다.
review-score = 점수가 { $before }점에서 { $after }점으로 바뀌었습니다.
review-same-score = 점수는 { $score } 그대로였습니다.
review-better = 금색 자리에 부었다면 열린 줄까지 쳐서 약 { $gain }점 더 유리했습니다.
review-best = 뚜렷이 더 나은 수는 찾지 못했습니다.
review-end = 끝
review-win =
    { $lines ->
        [1] 이 줄로 이겼습니다.
       *[other] 이 줄들로 이겼습니다.
    }

    가장 크게 앞서 나간 것은 { $round }라운드입니다.
review-winning-pour = 이 수로 이겼습니다.
review-played = 내가 부은 곳
review-suggested = 더 나은 수

## The map

more-games = 다른 게임
title-bingo = 튜토리얼, 캠페인, 빠른 대전
title-puzzles = 짓는 퍼즐과 붓는 퍼즐, 그리고 날마다 새 퍼즐 하나
title-sandbox = 규칙 없이 모래를 가지고 놉니다
map-practice = 연습
map-trials = 시련
campaign-stars = 이기면 별 하나, 무르기 없이 이기면 둘, 빨리 이기면 셋.
best-so-far = 최고 기록: { $result }
stars-par = { $rounds }라운드 안에 이기면 별 셋입니다.
stage-bridge = 다리
stage-bridge-about = 바닥이 두 층입니다. 교각이 땅을 둘로 가릅니다.
stage-hourglass = 모래시계
stage-hourglass-about = 모래도 진흙도 대부분 좁은 목 하나로 흘러내립니다.
stage-canyon = 협곡
stage-canyon-about = 양쪽 비탈이 대각선을 기다립니다.
stage-pegboard = 말뚝판
stage-pegboard-about = 곧게 떨어지는 것이 없습니다. 미리 보기를 믿으세요.
stage-boulder = 바위
stage-boulder-about = 커다란 덩이 하나가 부은 곳의 한가운데에 떨어집니다. 그 자리를 비워 두세요.
stage-pyramid = 피라미드
stage-pyramid-about = 골짜기가 둘입니다. 한쪽에 쌓고 봇은 다른 쪽으로 보내세요.
stage-organ = 파이프 오르간
stage-organ-about = 모래가 관 안에 머물러 세로줄을 세울 수 있습니다.
stage-hailstorm = 우박
stage-hailstorm-about = 작은 덩이 여덟 개가 판의 절반을 덮습니다.

## Puzzles

puzzles = 퍼즐
chapter-funnels = 깔때기와 선반
chapter-lines = 대각선과 긴 줄
chapter-cascades = 연쇄
chapter-buried = 묻힌 모래
chapter-mud = 진흙 치우기
chapter-bait = 봇 속이기
goal-points = { $points }점 내기
goal-cascade = { $depth }연쇄 만들기
goal-cells = 표시된 칸 채우기
goal-no-mud = 진흙 칸 없애기
puzzle-task = { $pours ->
        [1] { $goal }. 모래 { $grains }알.
       *[other] { $goal }. { $grains }알씩 { $pours }번.
    }
cells-left = { $count }칸 남음
pour-number = { $pour } / { $pours }번째
grains-for-stars = { $stars ->
        [0] 남은 모래
        [1] 남은 모래
       *[other] 별 { $stars }개까지 남은 모래
    }
count-for-stars = { grains-for-stars } { $grains }알
grains-used-count = { $grains }알 사용
grains-used = 쓴 모래알
up-to = { $grains }알 이하
best-grains = { $grains }알
retry = 다시
hint-puzzle = 손을 떼면 줄이 터집니다. 모래를 아낄수록 별이 늘어납니다. { $key } 키로 다시 시작합니다.
hint-puzzle-touch = 손을 떼면 줄이 터집니다. 모래를 아낄수록 별이 늘어납니다.
hint-puzzle-bot = 깔때기가 비면 봇이 응수합니다. { $key } 키로 다시 시작합니다.
hint-puzzle-bot-touch = 깔때기가 비면 봇이 응수합니다.
leave-puzzle-about = 얻은 별은 남습니다.
solved = 풀었습니다!
out-of-sand = 모래가 바닥났습니다
result-puzzle = 모래 { $grains }알을 썼습니다.
result-unsolved = 목표를 이루기 전에 깔때기가 비었습니다.
stars-next = { $grains }알 이하로 풀면 별을 하나 더 받습니다.
stars-after-hint = 부을 곳을 보면 별은 둘까지입니다.
next-puzzle = 다음 퍼즐
stage-daily-puzzle = 오늘의 퍼즐
stage-daily-puzzle-about = 날마다 바뀝니다. 표시된 칸으로 가는 길을 찾으세요.

## The bot's plan, and the third star

habit-middle = 봇은 내가 부은 곳의 한가운데에 덩이를 떨어뜨립니다.
habit-sides = 봇은 내가 부은 곳의 가운데에서 양옆을 노립니다. 넓게 부으면 넓게 떨어뜨립니다.
habit-across = 봇은 내가 부은 곳의 가운데 둘레에 덩이를 흩뿌립니다. 넓게 부으면 넓게 떨어뜨립니다.
habit-oracle = 봇은 내가 부은 곳을 보지 않습니다. 여러 수를 두어 보고 가장 좋은 것을 고릅니다.
plan-hits = 봇이 내가 부은 곳에 떨어뜨립니다
plan-misses = 봇이 내가 부은 곳을 비껴갑니다
plan-some = { $blocks }덩이 중 { $hits }덩이가 내가 부은 곳에 떨어집니다
limit-ahead = { $rounds }라운드 안에 이기면 ★★★
limit-passed = { $rounds }라운드가 지나 ★★까지
limit-assisted = 무르기를 써서 ★까지

## Versus

versus-board = 판
versus-board-about = 돌이 모래의 길을 바꿉니다. 어느 판이든 모래 없이 시작합니다.
versus-open = 빈 판
versus-first-line = 첫 줄
versus-lead = { $lead }점 차
versus-target-about = 먼저 줄을 만들면 이기거나, 한쪽이 이만큼 앞설 때까지 겨룹니다.
versus-first = 선공
versus-first-about = 처음 몇 턴은 모래가 적어서 선공이 크게 유리하지는 않습니다.
versus-in-turn = 번갈아
versus-start = 이 컴퓨터에서
versus-start-about = { $side } 쪽이 먼저 붓습니다.
versus-reset = 전적 지우기
versus-change = 설정 바꾸기
versus-tally = 오아시스 { $oasis } : { $mud } 진흙{ $draws ->
        [0] { "" }
       *[other] , 무승부 { $draws }
    }
goal-versus-lead =
    { $target }점 차로
    앞서면 승리
result-versus-lead = { $round }라운드 동안 오아시스 { $oasis }점, 진흙 { $mud }점.

## The editor

editor = 편집기
pouring-editor = 붓기 퍼즐 편집기
editor-about = 퍼즐이나 스테이지를 그려서 파일 하나로 나눕니다.
editor-back = 편집기로 돌아가기
editor-wall = 벽
editor-eraser = 지우개
editor-ruler = 자
editor-mark = 표시
editor-brush = 붓
editor-rectangle = 사각형
editor-fill = 채우기
editor-size = 붓 { $size }
editor-redo = 다시 실행
editor-brush-help = 판 위를 끌어서 그립니다. 오른쪽 버튼은 지웁니다.
editor-brush-help-touch = 판 위를 끌어서 그립니다.
editor-rectangle-help = 끌어서 사각형을 그립니다. 모서리는 반 칸에 맞춰집니다.
editor-fill-help = 누른 곳과 이어진 부분을 모두 채웁니다. 컵은 먼저 벽으로 막으세요.
editor-ruler-help = 끌어서 곧은 벽을 긋습니다. 대각선만큼 가파르면 모래가 미끄러집니다.
editor-mark-help = 칸을 누르면 오아시스 목표, 한 번 더 누르면 진흙 목표, 또 누르면 해제됩니다.
editor-goal = 목표
editor-goal-cells = 표시 칸
editor-goal-points = 점수
editor-goal-cascade = 연쇄
editor-goal-no-mud = 진흙 제거
editor-goal-duel = 봇 대전
editor-depth = 연쇄 수
editor-grains = 모래알
editor-pours = 붓는 횟수
editor-blocks = 봇의 진흙
editor-no-bot = 봇 없음
editor-try = 해 보기
editor-solve = 풀이 찾기
editor-clear = 새 판
editor-needs-marks = 판을 그린 뒤 채울 칸을 표시하거나 다른 목표를 고르세요.
editor-already-met = 이미 목표를 이룬 판입니다. 판이나 목표를 바꾸세요.
editor-solving = 풀이를 찾는 중...
editor-solved = 풀립니다. 별 셋은 { $three }알까지입니다.
editor-unsolved = 손으로 따라 할 수 있는 풀이를 찾지 못했습니다.
editor-duel = { $games }판 중 미리 보기를 쓰면 { $ghost }판, 아무렇게나 부으면 { $random }판 이겼습니다.
