## Both action games

best-result = 최고 { $result }
new-best = 신기록입니다!
run-ends-about = 이번 도전은 여기서 끝납니다. 최고 기록은 남습니다.

## Sisyphus

sisyphus = 시시포스
sisyphus-about = 아침부터 밤까지 바위를 산 위로 밀어 올리세요. 놓치면 다시 굴러 내려갑니다.
sisyphus-1 = 망치의 길
sisyphus-1-about = 박자를 살피고 붉은 곳을 피하세요.
sisyphus-1-done = 마지막 망치가 등 뒤에서 돕니다.
sisyphus-2 = 낙석의 협곡
sisyphus-2-about = 화살표가 돌이 굴러올 길을 알려 줍니다.
sisyphus-2-done = 협곡이 조용해지고 해가 저뭅니다.
sisyphus-3 = 얼음의 능선
sisyphus-3-about = 고리 위로 얼음이 떨어지고 길은 미끄럽습니다.
sisyphus-3-done = 바위가 정상에 닿았습니다. 내일이면 다시 기슭에 있겠지요.
sisyphus-move = 이동
sisyphus-move-about = W A S D나 왼쪽 스틱으로 걷고, 마우스나 오른쪽 스틱으로 둘러봅니다. 스페이스나 게임패드의 아래 버튼으로 뜁니다.
sisyphus-push = 밀기
sisyphus-push-about = 바위로 걸어가면 붙잡고, 옆으로 걸으면 방향이 바뀝니다. 무거우니 일찍 밀고 일찍 멈추세요. 가만히 서면 버팁니다.
sisyphus-wards = 결계
sisyphus-wards-about = 바위가 화로 한 쌍을 지날 때마다 결계가 켜집니다. 바위는 결계 아래로 굴러가지 않습니다.
sisyphus-hazards = 위험
sisyphus-hazards-about = 붉은색은 위험입니다. 망치 아래에는 줄무늬, 돌 앞에는 화살표가 있고, 고리가 다 차면 얼음이 떨어집니다.
sisyphus-fall = 추락
sisyphus-fall-about = 길에서 떨어진 것은 조금 아래로 돌아옵니다. 시간은 계속 흐릅니다.
sisyphus-keys = { $steer }  걷기     마우스  둘러보기     { $jump }  점프
sisyphus-height = 높이
sisyphus-metres = { $metres } m
sisyphus-gone = 바위가 떨어졌습니다. 받을 준비를 하세요!
sisyphus-below = 바위가 { $metres } m 아래에 있습니다
sisyphus-above = 바위가 { $metres } m 위에 있습니다
sisyphus-ward-lit = 결계가 켜졌습니다. 바위는 이 아래로 굴러가지 않습니다.
sisyphus-stage-time = 이번 스테이지: { $time }
sisyphus-whole-time = 전체 등반: { $time }
sisyphus-whole-best = 세 스테이지 연속 최고 기록: { $time }
sisyphus-summit = 정상입니다!
sisyphus-again = 기슭에서 다시 시작
