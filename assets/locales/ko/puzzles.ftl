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
stage-two-cups-hint-2 = 홈통과 쟁반은 저마다 한 더미씩 가져갑니다. 긴 미끄럼틀은 그 모두를 지나칩니다.

stage-under-the-eaves = 처마 밑
stage-under-the-eaves-about = 지붕 밑의 두 컵을 채우세요.
stage-under-the-eaves-hint-1 = 모래는 어느 비탈이든 타고 내려갑니다. 지붕도요.
stage-under-the-eaves-hint-2 = 홈통은 가득 차야 모래를 넘깁니다. 큰 지붕의 양쪽 비탈이 홈통을 하나씩 피해 갑니다.

stage-fountain = 분수
stage-fountain-about = 분수의 네 그릇을 모두 채우세요.
stage-fountain-hint-1 = 가득 찬 그릇은 낮은 쪽으로 넘칩니다.
stage-fountain-hint-2 = 넘쳐서 채울 것은 둘째 그릇뿐입니다. 지붕 틈은 셋째로, 지붕 끝은 넷째로 이어집니다.

stage-sorting-office = 우편 분류실
stage-sorting-office-about = 세 칸 모두에 모래를 배달하세요.
stage-sorting-office-hint-1 = 붓기 전에 미리 보기로 길을 살펴보세요.
stage-sorting-office-hint-2 = 두 길은 가운데의 오른쪽에서 시작합니다. 왼쪽 칸은 왼쪽 위 비탈로 부으면 자루를 피합니다.

stage-staircase = 계단
stage-staircase-about = 계단 아래에서 300점을 내세요.
stage-staircase-hint-1 = 한 줄씩 터뜨리면 모래가 모자라고, 진흙 줄은 점수를 깎습니다. 어느 줄들을 함께 터뜨릴 수 있을까요?
stage-staircase-hint-2 = 기둥 옆의 오목한 곳을 먼저 채우세요. 그다음 꼭대기 바로 오른쪽에 부어 세 줄을 한꺼번에 이으세요.

stage-sunny-side = 양지바른 비탈
stage-sunny-side-about = 비탈과 집 사이에서 500점을 내세요.
stage-sunny-side-hint-1 = 지붕 옆 가로줄은 쉽지만 더미를 낭비합니다. 그 모래가 모두 왼쪽으로 쏟아지면 어떨까요?
stage-sunny-side-hint-2 = 줄이 되지 않을 만큼 지붕 왼쪽 골을 채우세요. 그다음 비탈에 부어, 비탈을 따라 놓인 대각선을 터뜨리세요.

stage-keystone = 쐐기돌
stage-keystone-about = 수도교에서 350점을 내세요.
stage-keystone-hint-1 = 진흙이 긴 줄을 끊고 있습니다. 그 아래 줄이 터지면 내려앉습니다.
stage-keystone-hint-2 = 양 끝을 채우면 아랫줄이 터집니다. 긴 줄은 마지막에 가운데에서 이으세요.

stage-candelabra = 촛대
stage-candelabra-about = 초 사이에서 400점을 내세요.
stage-candelabra-hint-1 = 줄을 잇기 전에 먼 쪽 끝부터 채우세요. 첫 줄이 터지면 무엇이 남을까요?
stage-candelabra-hint-2 = 왼쪽에서 첫째, 둘째 자리를 채우세요. 그 줄이 터지면 넷째를 채우고, 가운데는 마지막에 채우세요.

stage-crossroads = 교차로
stage-crossroads-about = 이정표 아래에서 300점을 내세요.
stage-crossroads-hint-1 = 긴 대각선만으로는 모자랍니다. 가로줄도 기둥을 가로지를 수 있고, 터진 뒤에 대각선을 남깁니다.
stage-crossroads-hint-2 = 줄이 되지 않을 만큼 오른쪽 표지판 아래에 조금 부으세요. 그다음 왼쪽을 고르게 채워 여섯 칸 가로줄을 만드세요.

stage-layer-cake = 층층 케이크
stage-layer-cake-about = 케이크 안에서 한 번의 연쇄로 세 줄을 터뜨리세요. 진흙 줄도 셉니다.
stage-layer-cake-hint-1 = 오른쪽 끝에서는 두 줄이 터집니다. 그 뒤에 내 맨 위층이 어디서 끊기는지 보세요.
stage-layer-cake-hint-2 = 가운데 골을 먼저 채우세요. 그다음 오른쪽 끝의 세로줄을 터뜨리세요.

stage-teapot = 찻주전자
stage-teapot-about = 주전자에서 한 번의 연쇄로 세 줄을 터뜨리세요.
stage-teapot-hint-1 = 대각선만으로는 연쇄가 없습니다. 무엇을 미리 없애고, 무엇을 미리 채워야 할까요?
stage-teapot-hint-2 = 주둥이를 두 칸 높이로 채워 그 줄을 터뜨리세요. 그다음 뚜껑 구멍을 두 칸 높이로 채우세요.

stage-fault-line = 단층
stage-fault-line-about = 골짜기에서 한 번의 연쇄로 세 줄을 터뜨리세요. 진흙 줄도 셉니다.
stage-fault-line-hint-1 = 대각선으로는 두 줄이 터집니다. 그 뒤에 내 맨 아랫줄이 어디서 끊기는지 보세요.
stage-fault-line-hint-2 = 양동이 오른쪽의 진흙 비탈을 두껍게 덮으세요. 그다음 왼쪽 비탈에서 대각선을 이으세요.

stage-chain-works = 연쇄 공장
stage-chain-works-about = 한 번의 연쇄로 세 줄을 터뜨리세요. 진흙 줄도 셉니다.
stage-chain-works-hint-1 = 다락의 대각선은 준비일 뿐입니다. 진흙에는 미끄러져 들 구덩이가, 내게는 그 위를 덮는 비탈이 필요합니다.
stage-chain-works-hint-2 = 다락의 대각선을 터뜨리세요. 오른쪽 더미의 자락을 두껍게 한 뒤, 다락 끝 옆에 세로줄을 쌓으세요.

stage-deep-seam = 깊은 광맥
stage-deep-seam-about = 갱에서 250점을 내세요.
stage-deep-seam-hint-1 = 대각선만으로는 본전입니다. 내려앉은 모래가 긴 가로줄이 되려면 어디가 모자란가요?
stage-deep-seam-hint-2 = 왼쪽 벽 옆에 진흙 끝이 묻힐 때까지 쌓으세요. 그다음 봉우리 바로 오른쪽에서 대각선을 이으세요.

stage-tomb = 왕의 무덤
stage-tomb-about = 무덤 안의 표시된 두 칸을 차지하세요.
stage-tomb-hint-1 = 세로줄이 터지면 진흙이 가라앉지만 표시된 칸에 조금 남습니다. 어느 쪽에 내 모래가 부족한가요?
stage-tomb-hint-2 = 먼저 항아리 왼쪽의 진흙 위에 600알쯤 부으세요. 그다음 항아리 오른쪽에서 세로줄을 이으세요.

stage-granary = 곡물 창고
stage-granary-about = 창고에서 300점을 내세요.
stage-granary-hint-1 = 골의 가로줄은 쉽지만 모래를 써 버립니다. 대각선을 터뜨리면 더 긴 가로줄이 내려앉을 수 있습니다.
stage-granary-hint-2 = 왼쪽 봉우리에 모래를 쌓아 대각선을 만드세요. 진흙이 가라앉으면 조금만 더 부어도 일곱 칸 줄이 됩니다.

stage-drawbridge = 도개교
stage-drawbridge-about = 성문의 세 칸을 차지하세요.
stage-drawbridge-hint-1 = 진흙 줄은 한 칸만 더 내려오면 터집니다. 그런데 내 가로줄이 방해가 됩니다.
stage-drawbridge-hint-2 = 왼쪽 탑의 세로줄을 터뜨려 내 가로줄을 끊으세요. 그다음 둘째 구멍을 두 칸 높이로 채워 대각선을 이으세요.

stage-saguaro = 선인장
stage-saguaro-about = 화분에서 진흙이 한 칸도 차지하지 못하게 하세요.
stage-saguaro-hint-1 = 진흙도 다섯 칸이면 터집니다. 내 모래가 아치 왼쪽을 높이까지 덮지 않으면 진흙이 그쪽으로 흘러갑니다.
stage-saguaro-hint-2 = 600알쯤 부어 아치 왼쪽을 꼭대기까지 덮으세요. 그다음 화분 오른쪽 가장자리에서 대각선을 이으세요.

stage-spread-thin = 얇게 펴기
stage-spread-thin-about = 손수레에서 진흙이 한 칸도 차지하지 못하게 하세요.
stage-spread-thin-hint-1 = 반 칸이 안 되는 진흙은 칸을 차지하지 못합니다. 가로줄은 진흙을 내릴 뿐이지만 대각선은 흩어 놓습니다.
stage-spread-thin-hint-2 = 손잡이 옆에 600알을 부어 오른쪽으로 내려가는 대각선을, 바퀴 위에 850알을 부어 올라가는 대각선을 이으세요.

stage-even-keel = 짐배
stage-even-keel-about = 짐칸의 진흙을 모두 치우세요.
stage-even-keel-hint-1 = 진흙 일곱 칸이 한꺼번에 나란해져야 합니다. 높이 있는 것은 대각선 둘로 내릴 수 있습니다.
stage-even-keel-hint-2 = 맨 왼쪽과 맨 오른쪽 구멍을 채운 뒤, 왼쪽에서 둘째 구멍을 채우세요.

stage-steam-engine = 증기 기관차
stage-steam-engine-about = 보일러에서 진흙이 한 칸도 차지하지 못하게 하세요.
stage-steam-engine-hint-1 = 바닥 줄이 터지면 진흙이 내려오지만 한 칸이 모자랍니다. 어떻게 하면 진흙이 왼쪽으로 퍼질까요?
stage-steam-engine-hint-2 = 기관실 옆에 세로줄을 쌓아 진흙이 그 자리로 무너지게 하세요. 그다음 바닥 줄을 이으세요.

stage-balance-point = 무게 중심
stage-balance-point-about = 양 끝 컵을 채우고, 셋째 컵은 봇이 채우게 하세요.
stage-balance-point-hint-1 = 이 봇은 내가 부은 모래 전체의 무게 중심에 떨어뜨립니다.
stage-balance-point-hint-2 = 봇은 모래가 닿은 곳이 아니라 들어온 곳을 셉니다. 왼쪽 컵은 널빤지 꼭대기에서 채우세요.

stage-longhorn = 긴 뿔 소
stage-longhorn-about = 주둥이 끝은 진흙으로, 그 위는 내 모래로 채우세요.
stage-longhorn-hint-1 = 봇은 매번 부은 곳의 가운데를 노립니다. 거기에 내 모래가 없어도요.
stage-longhorn-hint-2 = 처음에는 한쪽 뿔을 피해 그 양옆에 부으세요. 다음에는 두 뿔에 나누어 부어 진흙이 정수리에 떨어지게 하세요.

stage-wide-berth = 거리 두기
stage-wide-berth-about = 등대는 직접 채우고, 두 배는 봇이 채우게 하세요.
stage-wide-berth-hint-1 = 등대에 부으면 봇의 겨냥이 끌려갑니다. 하지만 봇은 마지막 줄이 터진 뒤에 부은 것만 봅니다.
stage-wide-berth-hint-2 = 등대를 채우고 부두의 줄을 터뜨리세요. 그다음 두 배의 바깥쪽에 조금씩, 나머지는 그 사이에 부으세요.

stage-pitcher = 물병
stage-pitcher-about = 잔과 물병의 목을 내 모래로 채우세요. 물병의 몸통은 진흙이어도 됩니다.
stage-pitcher-hint-1 = 물병은 내 모래만으로는 너무 깊습니다.
stage-pitcher-hint-2 = 빈 물병은 진흙 한 덩이로 목 밑까지 찹니다. 첫 번째는 잔과 맨 왼쪽 바닥에 나누어 부으세요.

stage-gramophone = 축음기
stage-gramophone-about = 봇보다 200점 앞서세요.
stage-gramophone-hint-1 = 진흙의 줄이 터지면 윗줄이 내려와 더 긴 줄이 됩니다. 얼마나 길어질 수 있을까요?
stage-gramophone-hint-2 = 왼쪽 구멍을 채우고 나머지는 오른쪽 끝에 부어, 봇이 나팔에 떨어뜨리게 하세요. 그다음 나팔, 마지막에 남은 구멍을 채우세요.
