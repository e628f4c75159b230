## The kinds of puzzle

build-puzzles = 짓기 퍼즐
build-puzzles-about = 몇 가지 재료로 그리고, 실행을 누르고, 지켜보세요.
make-build = 짓기 편집기
make-build-about = 짓기 퍼즐을 만들어 파일 하나로 나눕니다.
best-pixels = { $pixels }픽셀
pouring-puzzles = 붓기 퍼즐
pouring-puzzles-about = 모래는 적고, 잘 쓰는 길은 따로 있습니다.
hint-next-words = (힌트를 또 누르면 더 알려 줍니다. 별은 그대로입니다.)
hint-next-place = (힌트를 또 누르면 부을 곳이 보이고, 별은 둘까지입니다.)

## The player's own

own-puzzles = 내 퍼즐
own-puzzles-about = 직접 만들었거나 받은 퍼즐입니다.
own-open = 퍼즐 파일 열기
own-open-about = 창에 끌어다 놓아도 됩니다. 한 번 연 퍼즐은 편집기로 저장한 퍼즐과 함께 이 목록에 남습니다.
own-maker = 만든 이: { $maker }
own-yours = 내가 만든 퍼즐
own-given = 받은 퍼즐
own-unsolved = 아직 못 풂
own-damaged = 읽을 수 없음

## The daily puzzle

back-to-calendar = 달력으로 돌아가기
daily-month = { $year }년 { $month }월
# Seven words, from Monday.
daily-weekdays = 월 화 수 목 금 토 일
daily-new = 새 퍼즐
daily-today = 오늘 안에 풀면 연속 기록이 이어집니다.
daily-past = 지난 퍼즐도 별은 주지만, 연속 기록에는 들지 않습니다.
daily-future = 그날이 되면 열립니다.
daily-par = 기준: { $grains }알
daily-par-coming = 기준: 계산 중
daily-streak = { $days ->
        [0] 연속 기록 없음
       *[other] { $days }일 연속
    }
daily-streaks = { $days }일 연속. 최고 기록은 { $most }일.
daily-copy = 결과 복사
daily-copy-short = 복사
daily-copy-about = 오늘의 퍼즐을 풀고 나면, 답은 빼고 결과만 한 줄로 복사합니다.
daily-copied = 복사했습니다: { $line }
daily-line = Sand Bingo { $date } { $stars } { $grains }알
daily-line-par = 기준 { $par }알
daily-line-hint = 힌트 사용
daily-line-streak = { $days }일 연속

## The pouring puzzles: a name, a caption that states the goal, and the steps of the hint

stage-first-pour = 첫 모래
stage-first-pour-about = 잔을 채우세요.
stage-first-pour-hint-1 = 판 위에서 버튼을 누르고 계세요. 어디에 부어도 잔으로 갑니다.
stage-first-pour-hint-2 = 반 칸이면 충분합니다. 고리가 채워지면 바로 손을 떼세요.

stage-two-cups = 컵 두 개
stage-two-cups-about = 두 컵을 모두 채우세요.
stage-two-cups-hint-1 = 손을 떼고, 옮기고, 다시 부어도 됩니다.
stage-two-cups-hint-2 = 선반이 한 더미를 통째로 가져갑니다. 그 옆에 부으세요.

stage-under-the-eaves = 처마 밑
stage-under-the-eaves-about = 지붕 밑의 두 컵을 채우세요.
stage-under-the-eaves-hint-1 = 모래는 어느 비탈이든 타고 내려갑니다. 지붕도요.
stage-under-the-eaves-hint-2 = 홈통은 가득 차야 모래를 넘깁니다. 지붕에서 떨어진 모래는 홈통 너머에 닿습니다.

stage-fountain = 분수
stage-fountain-about = 분수의 네 그릇을 모두 채우세요.
stage-fountain-hint-1 = 가득 찬 그릇은 낮은 쪽으로 넘칩니다.
stage-fountain-hint-2 = 넘치게 하려면 모래가 많이 듭니다. 지붕 틈으로 부으면 셋째 그릇부터 다시 시작할 수 있습니다.

stage-sorting-office = 우편 분류실
stage-sorting-office-about = 세 칸 모두에 모래를 배달하세요.
stage-sorting-office-hint-1 = 붓기 전에 미리 보기로 길을 살펴보세요.
stage-sorting-office-hint-2 = 바로 위에서 채울 수 있는 칸은 없습니다. 세 길 모두 가운데 근처에서 시작합니다.

stage-staircase = 계단
stage-staircase-about = 계단에서 150점을 내세요.
stage-staircase-hint-1 = 다섯 칸은 100점뿐입니다. 여섯째 칸은 어디일까요?
stage-staircase-hint-2 = 바닥 칸을 차지할 때까지 아랫단을 넘치게 하고, 높은 단은 마지막에 채우세요.

stage-sunny-side = 양지바른 비탈
stage-sunny-side-about = 컵의 도움 없이 줄을 만드세요.
stage-sunny-side-hint-1 = 비탈에는 가진 것보다 많은 모래가 듭니다. 미리 보기는 한 더미만 보여 줍니다.
stage-sunny-side-hint-2 = 낮고 넓은 것이 가장 쌉니다. 바닥에 작은 더미 다섯 개를 나란히 놓으세요.

stage-keystone = 쐐기돌
stage-keystone-about = 수도교에서 300점을 내세요.
stage-keystone-hint-1 = 줄은 다섯 칸이 되면 바로 터집니다. 길수록 점수가 높습니다.
stage-keystone-hint-2 = 비탈로 양 끝을 먼저 채우고, 가운데는 마지막에 채우세요.

stage-candelabra = 촛대
stage-candelabra-about = 초와 가로대로 350점을 내세요.
stage-candelabra-hint-1 = 빈칸은 넷, 모래는 세 칸 몫입니다. 엇갈린 줄은 각각 점수를 다 받습니다.
stage-candelabra-hint-2 = 깊은 자리는 두세요. 초 꼭대기와 오른쪽 빈칸을 채우고, 교차점은 마지막에 채우세요.

stage-crossroads = 교차로
stage-crossroads-about = 두 대각선을 모두 완성하세요.
stage-crossroads-hint-1 = 가운데 칸은 한 번만 터지니 두 줄을 함께 이어야 합니다.
stage-crossroads-hint-2 = 꼭대기 구멍은 똑같이 나누지만 왼발이 더 깊습니다. 비탈로 왼쪽을 미리 채워 두세요.

stage-layer-cake = 층층 케이크
stage-layer-cake-about = 두 층을 잇달아 터뜨리세요.
stage-layer-cake-hint-1 = 줄이 터지면 그 위가 한 줄씩 내려앉습니다.
stage-layer-cake-hint-2 = 맨 위층은 왼쪽 컵 옆으로 내려옵니다. 그 컵을 채운 뒤 맨 아래층을 터뜨리세요.

stage-teapot = 찻주전자
stage-teapot-about = 주전자에서 세 줄을 잇달아 터뜨리세요.
stage-teapot-hint-1 = 네 칸은 주전자가 다시 채웁니다. 다섯째 칸은 누가 채울까요?
stage-teapot-hint-2 = 붓는 동안에는 터지지 않습니다. 주둥이에 세 번 몫을 한 번에 담으세요.

stage-fault-line = 단층
stage-fault-line-about = 산속에서 연쇄를 일으키세요.
stage-fault-line-hint-1 = 산의 일부만 내려앉습니다. 그 뒤의 대각선을 그려 보세요.
stage-fault-line-hint-2 = 오른쪽 위 구덩이가 그 대각선의 끝입니다. 굴보다 먼저 채우세요.

stage-chain-works = 연쇄 공장
stage-chain-works-about = 세 층을 한 번의 연쇄로 터뜨리세요.
stage-chain-works-hint-1 = 굴뚝마다 다른 층의 줄에 한 칸을 떨어뜨립니다.
stage-chain-works-hint-2 = 위층의 빈칸부터 채우세요. 맨 아래층이 도화선입니다.

stage-deep-seam = 깊은 광맥
stage-deep-seam-about = 광맥의 양쪽을 모두 캐서 200점을 내세요.
stage-deep-seam-hint-1 = 진흙의 줄은 내 점수를 깎습니다. 한쪽을 캐고 나면 진흙은 어디에 놓일까요?
stage-deep-seam-hint-2 = 왼쪽을 캐면 그 진흙이 오른쪽 진흙과 나란해집니다. 오른쪽부터 내리세요.

stage-tomb = 왕의 무덤
stage-tomb-about = 옆의 보물은 그대로 두고 묘실을 차지하세요.
stage-tomb-hint-1 = 묘실은 아래 칸이 터지면 내려앉습니다. 보물도 마찬가지입니다.
stage-tomb-hint-2 = 통로는 그냥 두세요. 묘실 아래를 지나 오른쪽 두 구덩이로 가는 대각선이 있습니다.

stage-granary = 곡물 창고
stage-granary-about = 창고가 비기 전에 400점을 내세요.
stage-granary-hint-1 = 창고에는 세 줄 몫밖에 없습니다.
stage-granary-hint-2 = 여섯 칸은 150점입니다. 먼 자루를 먼저 채우기를 두 번 이상 하세요.

stage-drawbridge = 도개교
stage-drawbridge-about = 성문과 지하실을 함께 차지하세요.
stage-drawbridge-hint-1 = 모래는 구덩이가 차 있을 때만 건너갑니다. 해자의 줄과 함께 또 무엇이 내려앉을까요?
stage-drawbridge-hint-2 = 지하실도 한 줄 내려앉습니다. 해자를 터뜨리기 전에 두 칸 높이로 채우세요.

stage-saguaro = 선인장
stage-saguaro-about = 선인장과 화분에서 진흙을 없애세요.
stage-saguaro-hint-1 = 줄기를 터뜨리면 가지의 진흙이 뿌리 자리를 채웁니다. 진흙도 다섯 칸이면 터집니다.
stage-saguaro-hint-2 = 진흙의 줄은 한 번에 끝까지 이어져야 합니다. 가운데 줄기를 마지막에 하세요.

stage-spread-thin = 얇게 펴기
stage-spread-thin-about = 잼이 한 칸도 차지하지 못하게 하세요.
stage-spread-thin-hint-1 = 반 칸이 안 되는 진흙은 칸을 차지하지 못합니다.
stage-spread-thin-hint-2 = 단지에 모래를 먼저 담으세요. 잼보다 먼저 빵 조각으로 떨어집니다.

stage-even-keel = 짐배
stage-even-keel-about = 세 짐칸의 진흙을 모두 치우세요.
stage-even-keel-hint-1 = 조금만 내려앉으면 진흙이 두 칸에 걸쳐 어느 칸도 차지하지 못합니다.
stage-even-keel-hint-2 = 한 줄로 셋을 다 내려야 합니다. 활대를 타고 오른쪽 구멍부터 채우세요.

stage-steam-engine = 증기 기관차
stage-steam-engine-about = 보일러와 굴뚝의 진흙을 치우세요.
stage-steam-engine-hint-1 = 내 칸 두 개가 진흙 줄 두 개를 막고 있습니다. 한 줄로 둘을 다 없애야 합니다.
stage-steam-engine-hint-2 = 낮은 연기는 그냥 두세요. 보일러에서 가장 높은 연기까지 대각선이 이어집니다.

stage-balance-point = 무게 중심
stage-balance-point-about = 양 끝 컵을 채우고, 셋째 컵은 봇이 채우게 하세요.
stage-balance-point-hint-1 = 이 봇은 내가 부은 모래 전체의 무게 중심에 떨어뜨립니다.
stage-balance-point-hint-2 = 셋째 컵이 왼쪽에 더 가까우니 왼쪽 컵에 더 많이 부어야 합니다.

stage-longhorn = 긴 뿔 소
stage-longhorn-about = 주둥이를 내 모래로 채우세요.
stage-longhorn-hint-1 = 봇은 매번 부은 곳의 가운데를 노립니다. 진흙이 떨어져도 괜찮은 곳은 어디일까요?
stage-longhorn-hint-2 = 첫 번째는 두 뿔에 나누어 부어서 진흙이 정수리에 떨어지게 하세요.

stage-wide-berth = 거리 두기
stage-wide-berth-about = 등대는 직접 채우고, 두 배는 봇이 채우게 하세요.
stage-wide-berth-hint-1 = 넓게 부을수록 두 덩이가 멀리 떨어집니다.
stage-wide-berth-hint-2 = 절반은 등대에, 4분의 1씩은 양쪽 멀리에 부으세요.

stage-pitcher = 물병
stage-pitcher-about = 잔을 채우고, 물병은 목까지 채우세요.
stage-pitcher-hint-1 = 물병은 내 모래만으로는 너무 깊습니다.
stage-pitcher-hint-2 = 진흙은 한 덩이면 돕고 두 덩이면 막습니다. 첫 번째는 잔과 나누어 부으세요.

stage-gramophone = 축음기
stage-gramophone-about = 봇보다 150점 앞서세요.
stage-gramophone-hint-1 = 진흙의 줄이 터지면 윗줄이 내려와 더 긴 줄이 됩니다.
stage-gramophone-hint-2 = 내 구멍을 채운 뒤 나머지는 오른쪽 끝에 부어, 봇이 나팔에 떨어뜨리게 하세요.
