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
rules-own = 칸 차지하기
rules-own-about = 한 칸의 절반을 채우면 내 칸이 됩니다. 막대 두 개가 양쪽의 모래 양을 보여 줍니다. 내 칸에는 동그라미, 진흙 칸에는 마름모가 뜹니다.
rules-lines = 줄 만들기
rules-lines-about = 가로, 세로, 대각선으로 다섯 칸을 이으면 100점, 한 칸 늘 때마다 50점을 더 얻습니다. 줄이 터진 자리로 무너진 모래가 또 점수를 낼 수 있습니다.
rules-bait = 봇 속이기
rules-bait-about = 봇은 내가 부은 위치의 평균에서 양쪽으로 표준편차(σ)만큼 떨어진 곳에 진흙을 떨어뜨립니다. 봇의 줄은 내 점수를 깎습니다.
rules-win = 이기기
rules-win-about = 목표 점수만큼 앞서거나, 판이 가득 찼을 때 앞서 있으면 이깁니다.

## Choosing a game

tutorial = 튜토리얼
tutorial-about = 네 번만 부어 보면 다 배웁니다. 1~2분이면 충분합니다.
campaign = 캠페인
campaign-about = 잔잔한 새벽부터 사막의 달인까지, 열네 개의 스테이지.
quick-game = 빠른 대전
quick-game-about = 빈 판에서 원하는 봇과 겨룹니다.
custom-stage = 나만의 스테이지
custom-stage-about = 상대를 직접 만들거나 스테이지 파일을 엽니다.
replays = 저장된 게임
replays-about = 하던 게임을 이어 하거나 지난 게임의 리플레이를 봅니다.
terms = 진흙 { $blocks }덩이, 턴마다 { $grains }알. 목표 { $target }점.
locked = 잠김
skipped = 건너뜀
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
stage-versus-about = 컴퓨터 한 대로 둘이서. 먼저 줄을 만들면 이깁니다.
stage-quick-easy = 쉬움
stage-quick-easy-about = 얇은 덩이 두 개. 모래를 익히기 좋습니다.
stage-quick-medium = 보통
stage-quick-medium-about = 높은 덩이 두 개. 진흙이 내 모래보다 많습니다.
stage-quick-hard = 어려움
stage-quick-hard-about = 세 번째 덩이가 평균 위치에 떨어집니다. 속여 보세요.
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
stage-caravan-about = 작은 덩이 셋. 하나는 평균 위치에 떨어집니다.
stage-terraces = 계단밭
stage-terraces-about = 계단 하나의 너비가 딱 다섯 칸입니다.
stage-pillars = 돌기둥
stage-pillars-about = 돌기둥이 아래쪽 줄을 끊습니다. 위로 쌓으세요.
stage-mudflat = 갯벌
stage-mudflat-about = 바닥은 봇이 먼저 차지했습니다.
stage-three-sisters = 세 자매
stage-three-sisters-about = 내 모래보다 무거운 덩이 셋.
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

stage-lesson-own = 수업 1 / 4
stage-lesson-line = 수업 2 / 4
stage-lesson-cascade = 수업 3 / 4
stage-lesson-bait = 수업 4 / 4
lesson-own = 깔때기를 금색 테두리 안으로 옮기고, 다 빌 때까지 버튼을 누르고 계세요. 한 칸의 절반을 채우면 내 칸이 됩니다.
lesson-own-passed = 동그라미가 뜬 곳이 내 칸입니다. 작은 막대는 다른 칸이 얼마나 찼는지 보여 줍니다.
lesson-own-failed = 모래가 얇게 퍼져 절반을 채운 칸이 없습니다. 깔때기를 한자리에 두세요.
lesson-line = 네 칸이 이어져 있습니다. 빈 곳에 부어 다섯 칸을 만드세요.
lesson-line-passed = 가로, 세로, 대각선으로 다섯 칸이면 100점. 한 칸 늘 때마다 50점을 더 얻습니다.
lesson-line-failed = 아직 빈칸이 남았습니다. 점선이 모래가 떨어질 자리를 알려 줍니다.
lesson-cascade = 줄이 터지면 위의 모래가 무너져 내립니다. 우물에 전부 붓고 지켜보세요.
lesson-cascade-passed = 연쇄입니다! 무너진 모래가 두 번째 줄을 만들었습니다. 연쇄에는 끝이 없습니다.
lesson-cascade-failed = 두 번째 줄을 만들려면 모래를 거의 다 우물에 넣어야 합니다.
lesson-bait = 봇은 평균 ± σ를 노립니다. 대부분은 테두리 안에 붓고, 마지막 150알은 오른쪽 끝에 부으세요. 진흙이 내 모래 더미를 빗나갑니다.
lesson-bait-passed = 멀리 뿌린 몇 알에 봇의 조준이 흔들렸습니다. 이제 사막으로 나갈 차례입니다.
lesson-bait-failed = 테두리 안에 더미를 쌓다가, 깔때기가 비기 전에 오른쪽 끝으로 옮기세요. 네모 윤곽이 진흙이 떨어질 자리입니다.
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
hint-thinking = 수를 읽는 중...
hint-given = 동그라미에서 시작해 화살표를 따라가세요. 흐린 모양이 예상되는 더미입니다.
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
restart = 처음부터
restart-about = 지금 게임은 리플레이로 남습니다.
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
campaign-done = 마지막 스테이지였습니다. 이제 사막은 당신의 것입니다!
next-stage = 다음 스테이지
play-again = 다시 하기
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
