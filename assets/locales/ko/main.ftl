## Words used everywhere

back = 뒤로
cancel = 취소
on = 켜기
off = 끄기
open = 열기
save = 저장
replace = 덮어쓰기
create = 만들기
leave = 나가기
start = 시작
continue = 이어 하기
quit = 끝내기
menu = 메뉴
pause = 일시 정지
paused = 일시 정지
resume = 계속하기
undo = 무르기
speed = 속도
title-screen = 처음 화면
oasis = 오아시스
mud = 진흙
you = 나
bot = 봇
seconds = { $count }초
minutes = { $count }분
sound-on = 소리를 켰습니다
sound-off = 소리를 껐습니다

## Files

open-file = { $kind } 파일 열기
save-file = { $kind } 파일로 저장
open-file-help = 파일을 누르거나 방향키로 고르세요. 경로를 입력하거나 창에 끌어다 놓아도 됩니다.
save-file-help = 이름이나 경로를 입력하세요.
file-exists = 같은 이름의 파일이 있습니다. 덮어쓸까요?
cannot-list = 폴더를 읽을 수 없습니다: { $cause }
saved-file = { $file } 파일을 저장했습니다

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

## Settings

settings = 설정
settings-display = 화면
settings-world = 탁자와 하늘
settings-sound = 소리
settings-access = 접근성
settings-keys = 조작 키
language = 언어 · Language
language-about = 기본값은 시스템 언어입니다.
language-auto = 시스템
language-en = English
language-ko = 한국어
fullscreen = 전체 화면
fullscreen-about = F11 키로도 바꿀 수 있습니다.
resolution = 해상도
resolution-about = 창의 크기입니다. 전체 화면에서는 바탕 화면 해상도를 씁니다.
vsync = 수직 동기화
vsync-about = 화면이 찢어져 보이지 않도록 모니터에 맞춰 그립니다.
quality = 화질
quality-about = 낮음에서는 풍경을 덜 자주 그립니다. 게임판은 언제나 선명합니다.
quality-auto = 자동
quality-low = 낮음
quality-medium = 보통
quality-high = 높음
adapter = 그래픽 장치
adapter-about = 다음 실행부터 쓸 그래픽 카드입니다.
adapter-auto = 가장 빠른 장치
flat-view = 평면 보기
flat-view-about = 탁자와 로봇 팔 없이 게임판만 보여 줍니다.
day-length = 하루 길이
day-length-about = 해가 움직이는 빠르기입니다. 7일 생존에서는 시간이 따로 흐릅니다.
sun-stands = 해 멈춤
animation = 애니메이션
animation-about = 로봇 팔과 깔때기의 빠르기입니다. 게임 결과에는 영향이 없습니다.
animation-slow = 느리게
animation-normal = 보통
animation-fast = 빠르게
animation-off = 끄기
crt-effects = CRT 효과
crt-effects-about = 모니터의 곡면과 주사선입니다.
volume = 음량
volume-about = 모든 소리의 크기입니다.
music = 음악
music-about = 배경 음악의 크기입니다.
mute = 음소거
mute-about = 키로도 켜고 끌 수 있습니다.
ui-scale = UI 크기
ui-scale-about = 메뉴와 글자를 키우면 게임판은 작아집니다.
patterns = 무늬
patterns-about = 색을 구별하지 않아도 되도록 진흙에 줄무늬를 넣습니다.
reduced-motion = 움직임 줄이기
reduced-motion-about = 불꽃과 깜빡임을 없애고, 물건이 날아다니지 않게 합니다.
look-speed = 시점 속도
look-speed-about = 시시포스에서 마우스와 오른쪽 스틱으로 시점을 돌리는 속도입니다.
invert-look = 시점 상하 반전
invert-look-about = 앞으로 밀면 아래를 봅니다.
press-a-key = 새 키를 누르세요. 방향키, Enter, Esc, F3, F11은 바꿀 수 없습니다.
usual-keys = 기본 키로 되돌리기
key-up = 위
key-up-about = 방향키, 십자 패드, 왼쪽 스틱도 됩니다.
key-left = 왼쪽
key-left-about = { key-up-about }
key-down = 아래
key-down-about = { key-up-about }
key-right = 오른쪽
key-right-about = { key-up-about }
key-pour = 붓기, 점프, 지뢰 놓기
key-pour-about = Enter, 게임패드의 아래 버튼이나 오른쪽 트리거도 됩니다.
key-pause = 일시 정지
key-pause-about = Esc, 게임패드의 Start 버튼도 됩니다.
key-hint = 힌트
key-hint-about = 게임패드의 위 버튼도 됩니다.
key-undo = 무르기
key-undo-about = 게임패드의 왼쪽 버튼도 됩니다.
key-skip = 애니메이션 건너뛰기
key-skip-about = 게임패드의 오른쪽 범퍼도 됩니다.
key-view = 탁자/평면 보기
key-view-about = 게임패드의 왼쪽 범퍼도 됩니다.
key-mute = 음소거
key-mute-about = 게임패드의 Select 버튼도 됩니다.
key-teleport = 순간 이동
key-teleport-about = 페인트 전쟁에서 씁니다. 게임패드의 왼쪽 버튼이나 왼쪽 트리거도 됩니다.
key-fire = 사격
key-fire-about = 비행 슈팅에서 씁니다. 게임패드의 아래 버튼이나 오른쪽 트리거도 됩니다.
key-missiles = 미사일
key-missiles-about = 비행 슈팅에서 씁니다. 게임패드의 왼쪽 버튼이나 왼쪽 트리거도 됩니다.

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

## The sandbox

wall = 벽
erase = 지우개
brush = 붓
brush-width = 굵기 { $width }
time = 시간
run = 실행
step = 한 단계
speed-of = 속도 { $speed }
schedule = 계산 순서
bands = 띠
bands-about = 게임과 똑같은 정확한 규칙.
tiles = 타일
tiles-about = 고전 방식. 정확하지 않음.
field = 판
new = 새로
view = 보기
show-all = 전체 보기
new-field = 새 판
field-limits = 너비와 높이는 각각 1부터 { $most }까지
nothing-to-undo = 무를 것이 없습니다.
sandbox-leave = 놀이터에서 나갈까요?
sandbox-leave-about = 저장하지 않은 판은 사라집니다.
sandbox-paused = 멈춤
sandbox-settled = 가라앉음
sandbox-moving = 타일 { $tiles }개 중 { $moving }개 움직임
sandbox-status = { $width } × { $height }, { $zoom }%, { $step }단계, { $state }
scene-churn = 뒤섞기
scene-rain = 비
scene-tower = 탑
scene-trickle = 실개천
scene-funnels = 깔때기
scene-empty = 빈 판
help-brush = 1~4 키로 붓을 고릅니다.
help-size = {"["} 키와 ] 키로 굵기를 바꿉니다.
help-speed = 쉼표와 마침표 키로 속도를 바꿉니다.
help-pause = Space 키로 멈추고 실행합니다.
help-step = N 키로 한 단계만 실행합니다.
help-schedule = T 키로 정확한 띠 방식과 고전 타일 방식을 오갑니다.
help-undo = Ctrl+Z로 마지막 붓질이나 새 판 이전으로 돌아갑니다.
help-new = Ctrl+N으로 원하는 크기의 기본 장면을 만듭니다.
help-open = Ctrl+O로 PNG를 엽니다. 창에 끌어다 놓아도 됩니다.
help-save = Ctrl+S로 판을 PNG로 저장합니다.
help-fit = F 키로 전체를 보고, +와 - 키로 확대·축소합니다.
help-leave = Esc 키로 나갑니다.
help-mouse = 왼쪽 버튼은 그리기, 오른쪽 버튼은 이동, 휠은 확대입니다. F3 키로 깨어 있는 타일을 봅니다.
device-renewed = 그래픽 장치 연결이 끊겨 다시 시작했습니다.
sandbox-renewed = 필드를 마지막으로 멈춰 있었거나 열거나 저장했을 때의 상태로 되돌렸습니다.
