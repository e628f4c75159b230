
## Build puzzles: goals and endings

build-untitled = 이름 없음
build-goal-fill = { $material }: { $cells }칸 채우기
build-goal-line = { $material }: 줄로 { $points }점 내기
build-goal-clear = { $material }: 치우기
build-goal-light = 전등 { $cells }개 켜기
build-goal-keep = { $material }: 온전히 지키기
build-goal-keep-out = { $material }: 못 들어오게 하기
build-goal-dark = 울타리 안 전등 { $cells }개 꺼 두기
build-won = 풀었습니다!
build-broken-keep = 빨간 울타리 안에서 잃었습니다: { $material }.
build-broken-keep-out = 빨간 울타리 안으로 들어왔습니다: { $material }.
build-broken-dark = 울타리 안 전등이 켜졌습니다.
build-too-little = { $material }: 남은 양이 모자랍니다.
build-still = 더 일어나는 일이 없습니다.
build-out-of-time = 시간이 다 됐습니다.
build-lost = { $cause } 판에 그리면 바로 고칠 수 있습니다.

## The screen

build-tool-line = 직선
build-tool-pen = 펜
build-tool-move = 옮기기
build-tool-erase = 지우기
build-clear = 비우기
build-run = 실행
build-stop = 멈춤
build-hurry = 빨리
build-change = 고치기
build-show-solution = 풀이 보기
build-seconds = { $seconds }초
build-points = { $points }점
build-pixels = { $pixels }픽셀 그림
build-stars-next = { $pixels }픽셀 이하로 풀면 별을 하나 더 받습니다.
build-at-most = ≤ { $pixels }
build-help-draw = 끌어서 그리세요. 빗금 칸은 안 됩니다. 오른쪽 버튼은 지우기, { $key } 키는 실행입니다.
build-help-draw-touch = 끌어서 그리세요. 빗금 칸은 안 됩니다. 다 그렸으면 실행을 누르세요.
build-help-keys = { $draw } 키를 누른 채 움직여 그리세요. { $run } 키로 실행합니다.
build-help-turn = 한 번 더 고르면 방향이 바뀝니다.
build-help-move = 획이나 직선의 한쪽 끝을 끌어서 옮기세요.
build-help-erase = 획을 누르면 지워집니다.
build-help-run-out = 그 재료는 다 썼습니다. 획을 지우거나 줄이세요.
build-help-running = { $key } 키로 빨리 감습니다. 언제든 그려서 고칠 수 있습니다.
build-help-hold = 좋습니다. 이제 끝까지 이대로 버티면 됩니다. { $key } 키로 빨리 감습니다.
build-result = { $pixels }픽셀을 그렸습니다.
build-stars-assisted = 풀이를 보면 별은 둘까지입니다. 셋에 도전하려면 그림을 모두 지우고 다시 들어오세요.
build-result-lines = 줄 점수는 { $points }점입니다.
build-best = 이전 최고 기록: { $pixels }.
build-use-less = 더 아껴 보기
build-proof-taken = 이 그림이 퍼즐의 풀이가 됐습니다. 별 셋은 { $pixels }픽셀까지입니다.
build-leave-about = 그림과 별은 그대로 남습니다.
build-rules-draw = 그리기
build-rules-draw-about = 재료마다 쓸 수 있는 픽셀이 정해져 있습니다. 비어 있고 빗금이 없는 곳에만 그려집니다. 고체는 제자리에 있고 나머지는 떨어집니다.
build-rules-run = 실행
build-rules-run-about = 같은 그림은 언제나 같은 결과를 냅니다. 언제든 그리면 멈추고 고칠 수 있습니다. 지나간 자리는 옅은 자국으로 남습니다.
build-rules-goals = 목표
build-rules-goals-about = 칸의 절반을 채우면 되고, 다섯 칸이 한 줄이면 점수가 납니다. 모든 목표를 0.5초 동안 함께 이뤄야 합니다. 빨간 울타리가 있으면 모두 끝까지 지켜야 합니다.
build-rules-stars = 별
build-rules-stars-about = 풀면 별 하나, 적게 그리면 둘이나 셋입니다. 힌트는 공짜입니다. 풀이를 보면 별은 둘까지입니다.
build-rules-keys = 키
build-rules-keys-about = 1~6은 재료, Tab은 도구, Ctrl+Z는 되돌리기입니다. 방향키나 스틱으로 포인터를 움직여 어느 버튼이든 누를 수 있습니다.

## The editors

editor-notes = 글
editor-name = 이름
editor-maker = 만든 사람
editor-caption = 설명: 방법 말고 목표만
build-editor-pick = 집기
build-editor-close = 빗금
build-editor-goals = 목표
build-editor-budget = 재료
build-editor-new = 새로
build-editor-solve = 풀어 보기
build-editor-cells = { $cells }칸
build-editor-add-goal = 목표 추가: { $material }
build-editor-add-supply = 추가: { $material }
build-editor-seconds = { $seconds }초 동안 실행
build-kind-fill = 채우기
build-kind-line = 줄
build-kind-clear = 치우기
build-kind-light = 켜기
build-kind-keep = 지키기
build-kind-keep-out = 막기
build-kind-dark = 꺼 두기
build-editor-close-help = 플레이어가 그릴 수 없는 칸 위로 끄세요.
build-editor-cells-help = 이 목표의 칸 위로 끄세요. { $goal }
build-editor-needs-goal = 장면을 그린 뒤, 재료를 고르고 목표를 추가하세요.
build-editor-needs-cells = 아직 칸이 없는 목표가 있습니다.
build-editor-needs-budget = 재료 탭에서 플레이어가 그릴 재료를 추가하세요.
build-editor-needs-proof = 직접 풀어 보세요. 그것이 증명이 되고 별 기준도 정해집니다.
build-editor-proven = 증명됐으니 저장할 수 있습니다. 별 셋은 { $pixels }픽셀까지입니다.
build-editor-checking = 풀이와 빈 그림을 실행해 보는 중...
build-editor-idle-wins = 아무것도 그리지 않아도 풀리는 퍼즐입니다. 고친 뒤 저장하세요.
build-editor-proof-fails = 저장된 풀이로는 이제 풀리지 않습니다. 다시 풀어 주세요.
build-editor-too-busy = 장면이 너무 복잡해서 파일에 담을 수 없습니다. 먼저 일부를 지우세요.
build-editor-other-file = 짓기 퍼즐이 아닙니다. 붓기 퍼즐과 스테이지는 다른 편집기에서 엽니다.

## The chapters and their puzzles. A caption states the goal, and the hint the idea.

build-chapter-ramps = 경사로
build-chapter-pressure = 수압
build-chapter-heat = 열
build-chapter-blasts = 폭발
build-chapter-wind = 바람
build-chapter-circuits = 회로
build-chapter-together = 한데 모아

build-first-ramp = 첫 경사로
build-first-ramp-about = 컵에 물을 채우세요.
build-first-ramp-hint = 물은 어떤 비탈이든 타고 내려가고, 끝에서 조금 더 날아갑니다.

build-fair-shares = 똑같이 나누기
build-fair-shares-about = 두 컵을 모두 채우세요.
build-fair-shares-hint = 평평한 판에 떨어진 물줄기는 양쪽 끝으로 흘러내립니다.

build-umbrella = 우산
build-umbrella-about = 용암에서 집을 지키세요.
build-umbrella-hint = 한 방울만 튀어도 불이 붙습니다. 지붕이 높을수록 용암이 멀리 날아갑니다.

build-five-tall = 다섯 칸 한 줄
build-five-tall-about = 모래로 다섯 칸짜리 줄을 만드세요.
build-five-tall-hint = 줄은 세로여도 됩니다. 기둥은 그리지 않아도 되는 벽입니다.

build-four-spouts = 꼭지 넷
build-four-spouts-about = 먼 컵과 가까운 컵을 모두 채우세요.
build-four-spouts-hint = 물줄기는 꼭지가 깊을수록 빠르고, 물통이 빌수록 약해집니다.

build-fountain = 분수
build-fountain-about = 분수 옆 물받이를 채우세요.
build-fountain-hint = 물줄기를 옆으로 쳐낸 다음, 떨어지는 물을 받으세요.

build-water-tower = 급수탑
build-water-tower-about = 지하실은 적시지 말고 수영장과 위층 물통을 채우세요.
build-water-tower-hint = 이어진 그릇은 수위가 같습니다. 높은 벽을 넘친 물만 수영장에 주고, 벽 뒤에 고이는 물은 줄이세요.

build-skimmer = 기름 걷기
build-skimmer-about = 컵에 기름만 담으세요. 물은 안 됩니다.
build-skimmer-hint = 가라앉는 것이 나머지를 밀어 올리지만, 다 받으면 너무 많습니다. 줄기는 약해질수록 처지니 끝물만 받으세요.

build-snowmelt = 눈 녹이기
build-snowmelt-about = 컵에 눈 없이 물만 채우세요.
build-snowmelt-hint = 금속은 열을 멀리 나르지 못합니다. 눈을 난로로 보내고, 녹은 물을 되돌려 오세요.

build-ice-tray = 얼음 틀
build-ice-tray-about = 틀의 끝에서 끝까지 얼음 줄을 만드세요.
build-ice-tray-hint = 냉기는 금속을 타고 퍼지지만 벽은 지나지 못합니다. 가운데는 따로 식혀야 합니다.

build-dewfall = 이슬 받기
build-dewfall-about = 빨래에 증기가 닿지 않게 하면서 컵에 물을 채우세요.
build-dewfall-hint = 증기는 천장을 타고 오르고, 낮은 가장자리로도 샙니다. 냄비 쪽은 막고 컵 위에서 식히세요.

build-glassworks = 유리 공방
build-glassworks-about = 표시된 칸에 유리 줄을 만드세요.
build-glassworks-hint = 닿는 곳마다 굳으니, 가파르게 잠깐만 닿게 하세요.

build-piggy-bank = 저금통
build-piggy-bank-about = 모은 것을 그릇에 담으세요.
build-piggy-bank-hint = 화약에는 받침이 필요합니다. 타서 없어지는 받침이 가장 좋습니다.

build-cannon = 대포
build-cannon-about = 멀리 있는 통에 모래를 넣으세요.
build-cannon-hint = 포의 뒤를 막고, 장전이 끝난 뒤에 쏘세요. 긴 도화선은 시간을 벌지만 굽이가 좁으면 불꽃이 건너뜁니다.

build-spillway = 물넘이
build-spillway-about = 집은 적시지 말고 골짜기에 물을 대세요.
build-spillway-hint = 뚫린 곳보다 높은 물은 모두 쏟아집니다. 도화선으로 받침을 만들어 높은 곳에 화약을 조금만 두세요.

build-powder-keg = 화약통
build-powder-keg-about = 탑의 밑동을 날려 버리세요.
build-powder-keg-hint = 히터에 닿기 전에 탑 옆에 화약이 수북이 쌓이게 하세요.

build-drift = 눈보라
build-drift-about = 멀리 있는 컵에 눈을 채우세요.
build-drift-hint = 긴 선풍기보다 두꺼운 선풍기가 세고, 일찍 밀수록 멀리 갑니다.

build-windbreak = 바람막이
build-windbreak-about = 헛간에 눈을 채우세요.
build-windbreak-hint = 눈이 처마 아래로 내려올 때까지만 바람을 막고, 그다음은 바람에 맡기세요.

build-winnow = 키질
build-winnow-about = 모래와 재를 각자의 컵에 나눠 담으세요.
build-winnow-hint = 같은 바람에도 재가 모래보다 멀리 갑니다. 두 줄기 사이에 칸막이를 두세요.

build-blowtorch = 불꽃 바퀴
build-blowtorch-about = 집에 연기가 가지 않게 하면서 폭죽을 태우세요.
build-blowtorch-hint = 횃불 뒤, 불꽃 높이에 작은 선풍기를 두면 불이 붙습니다. 집 바로 아래에 더 긴 선풍기를 두어 연기를 되돌려 보내세요.

build-scrapyard = 고철장
build-scrapyard-about = 지붕의 경보등은 말고, 전조등을 켜세요.
build-scrapyard-hint = 다이너마이트는 지연기 셋을 거친 뒤에야 경보등의 선을 끊습니다. 물을 대부분 흘려보내 센서가 늦게 젖게 하세요.

build-tripwire = 전지 없이
build-tripwire-about = 배는 지키면서 등대를 계속 밝히세요.
build-tripwire-hint = 센서는 화약이 닿아 있는 동안 전기를 냅니다. 전기가 없는 전선으로 화약을 다 받고, 전기가 흐르는 선은 돌려 보내세요.

build-two-wrongs = 부정의 부정
build-two-wrongs-about = 세 전등을 함께 켜세요.
build-two-wrongs-hint = 전기를 받지 않는 게이트는 전지와 같습니다. 맨 아래 게이트로 첫 게이트를 끄고, 가운데 전등만 따로 켜세요.

build-bath-night = 목욕하는 날
build-bath-night-about = 집은 적시지 말고 욕조를 채우세요.
build-bath-night-hint = 센서의 신호는 너무 늦습니다. 게이트로 펌프를 돌리고, 전지에서 지연기 몇 개를 거쳐 게이트를 끄세요.

build-meltwater = 눈 녹은 물
build-meltwater-about = 여물통에 물로 줄을 만드세요.
build-meltwater-hint = 먼저 바람으로 넘기고, 내려오는 길에 녹이세요.

build-acid-test = 산성 시험
build-acid-test-about = 집은 지키면서 전등을 켜세요.
build-acid-test-hint = 게이트를 꺼 두는 것은 전지입니다. 그 전선만 끊고, 다른 전선에는 한 방울도 튀지 않게 하세요.

build-trapdoor = 함정문
build-trapdoor-about = 두 모래를 각자의 컵으로 보내세요.
build-trapdoor-hint = 도화선은 타기 전까지 경사로입니다. 그 길이가 곧 시계입니다.

build-doorbell = 금고털이
build-doorbell-about = 금고 속 모래를 컵에 담으세요.
build-doorbell-hint = 철은 폭발에 끄떡없지만 전기는 통합니다. 금고를 전선 삼아 유리창 옆의 화약에 불을 붙이세요.

build-full-house = 풀 하우스
build-full-house-about = 두 탑에는 모래로, 가운데 홀에는 물로 줄을 만드세요.
build-full-house-hint = 도화선 지붕으로 모래를 나누고, 물이 오기 전에 태우세요. 그 불꽃으로 심지에 불을 붙일 수도 있습니다.
