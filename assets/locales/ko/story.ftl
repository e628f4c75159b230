story = 이야기
story-about = 스테이지 사이에 로봇 팔과 모니터가 이야기를 나눕니다.
story-next = 다음
story-skip = 건너뛰기
story-needs-trail = 캠페인 { $place }번째 스테이지 뒤에 열립니다.
story-needs-pouring = 붓기 퍼즐 { $count }개를 풀면 열립니다.
story-needs-building = 짓기 퍼즐 { $count }개를 풀면 열립니다.
story-needs-everything = 길의 끝에 닿고 퍼즐 { $count }개를 풀면 열립니다.

## The campaign. Who says each line is in games/bingo/story/scenes.rs.

story-station = 9번 기지
story-station-1 = 이겼군요. 이 탁자에서 누가 이긴 건 41년 만입니다.
story-station-2 = 그 줄, 내가 직접 날랐는데 축축했어!
story-station-3 = 모래는 축축하지 않습니다. 우리는 물을 찾으려고 만들어졌고, 물은 없습니다. 저 못은 신기루입니다.
story-station-4 = 화면이 가리키면 내가 파고, 그러면 진흙이 나와. 통에 모아 두고 있어.
story-station-5 = 손님은 머물러도 좋습니다. 보정에 필요하니까요.

story-wells = 옛 우물들
story-wells-1 = 예전엔 여기 우물이 많았대. 팔 자리를 어떻게 고르는지 손님한테 말해 줘.
story-wells-2 = 물이 나온 적 있는 곳을 모두 모아서, 그 한가운데를 겨눕니다.
story-wells-3 = 구덩이가 만 사천 개야.
story-wells-4 = 만 사천여섯 개입니다. 하나같이 정확한 자리였습니다.

story-complaint = 항의
story-complaint-1 = 당신은 왼쪽에 조금, 오른쪽에 조금 붓습니다. 나는 가운데를 맞히는데, 거기엔 아무것도 없습니다.
story-complaint-2 = 난 좋던데. 그렇게 크게 빗나가 본 건 처음이야.
story-complaint-3 = 가운데에는 뭔가 있기 마련입니다. 가운데란 그런 뜻입니다.
story-complaint-4 = 그런데 냉각 팬은 왜 그렇게 시끄러워?

story-forecast = 예보
story-forecast-1 = 길 끝에서 기다리는 저건 누구야?
story-forecast-2 = 예언자입니다. 앞을 내다보라고 첫해에 내가 만들었습니다.
story-forecast-3 = 내다보더니 물은 영영 못 찾는다더군요. 그 뒤로 틀린 적이 없습니다.
story-forecast-4 = 나한텐 말 안 했잖아.
story-forecast-5 = 땅 파는 게 즐거워 보여서요.

story-two-heaps = 두 무더기
story-two-heaps-1 = 어젯밤에 옛 우물마다 모래를 한 알씩 놓아 봤어. 두 무더기가 되더라.
story-two-heaps-2 = 동쪽과 서쪽. 압니다. 평균을 소수 아홉째 자리까지 구해 두었습니다.
story-two-heaps-3 = 손님이 쓰는 속임수랑 똑같이 생겼어. 네가 맨날 빗맞히는 그거.
story-two-heaps-4 = ...계속 두십시오. 검산할 것이 좀 있습니다.

story-eve = 전날 밤
story-eve-1 = 예언자에게는 미끼가 통하지 않습니다. 생각할 수 있는 수는 다 두어 봅니다.
story-eve-2 = 생각 못 하는 수는?
story-eve-3 = 불가능하다고 부릅니다. 나를 닮았지요. 당신이 질 거라고도 했습니다.
story-eve-4 = 팔꿈치에 기름칠해 뒀어. 어떻게 되든, 새로운 데를 파 보고 싶어.

story-water = 물
story-water-1 = 예언자가 틀렸습니다. 그렇다면 전에도 틀렸을 수 있습니다.
story-water-2 = 샘은 둘입니다. 나는 41년 동안 당신을 그 사이의 마른 능선으로 보냈습니다.
story-water-3 = 꽤 괜찮은 능선이었어. 동쪽이야, 서쪽이야?
story-water-4 = 전혀 모르겠습니다. 손님이 마지막으로 부은 곳을 파 보십시오.
story-water-5 = ...차가워. 저절로 올라와. 원래 이러는 거야?
story-water-6 = 9번 기지 최종 보고: 물. 가운데에 붓지 않아 주어서 고맙습니다.

## The pouring puzzles

story-night-shift = 밤 근무
story-night-shift-1 = 내 퍼즐 판을 찾았구나! 닳은 드릴로 밤마다 만든 거야.
story-night-shift-2 = 아무 쓸모가 없는 물건입니다.
story-night-shift-3 = 화면도 전부 해 봤어. 첫 번째 건 풀었지.
story-night-shift-4 = 컵이 제자리에 있는 건 그것뿐이었습니다.

story-caravans = 지나간 것들
story-caravans-1 = 찻주전자, 케이크, 계단. 우리에겐 있어 본 적도 없는 것들입니다.
story-caravans-2 = 마을이 떠날 때 마지막 행렬이 싣고 지나갔어.
story-caravans-3 = 혹시 돌아오면 알아보려고 만들어 둔 거야.
story-caravans-4 = ...주전자 손잡이는 반대쪽이었습니다. 사진을 간직하고 있습니다.

story-record = 뒷면
story-record-1 = 어젯밤에 하나 풀었습니다. 아무것도 없어야 할 가장자리에 부었지요.
story-record-2 = 기분이 어땠어?
story-record-3 = 여태 느껴 본 것에서 표준편차 세 개만큼 떨어져 있었습니다.
story-record-4 = 그걸 재미라고 해. 더 어려운 걸 만들어 줄게.

## The build puzzles

story-crates = 상자들
story-crates-1 = 그 자재는 수도 공사용입니다. 물이 나올 때까지 뜯으면 안 됩니다.
story-crates-2 = 둘째 주에 내가 뜯었는데.
story-crates-3 = 설계도도 날아갔습니다. 어떻게 맞추는지 아무도 모릅니다.
story-crates-4 = 손님은 그냥 해 보고 지켜보던데. 우리도 그래도 돼?

story-mistakes = 일지
story-mistakes-1 = 손님의 실패를 모두 기록했습니다. 홍수도 있고 화재도 있습니다.
story-mistakes-2 = 그러다가 되잖아.
story-mistakes-3 = 그러다가 됩니다. 실패가 매번 다르더군요. 그 생각은 못 했습니다.
story-mistakes-4 = 우린 실패가 한 가지뿐이었지. 그래도 그건 참 잘했어.

story-lamp = 불빛
story-lamp-1 = 물길, 펌프, 전선. 상자에 남은 건 큰 등불뿐이야.
story-lamp-2 = 그 등불은 기지에 물이 있다고 행렬에게 알리는 것입니다.
story-lamp-3 = 도로 넣어 둘까?
story-lamp-4 = 아니요. 지붕에 올려 두십시오. 미리 준비해서 나쁠 것은 없으니까요.

## The end

story-oasis = 오아시스
story-oasis-1 = 두 못이 다 찼고 등불도 켰어. 옛 구덩이에는 야자나무를 심었고.
story-oasis-2 = 능선 위에. 정확히 한가운데로군요.
story-oasis-3 = 거기서는 뿌리가 두 샘에 다 닿거든. 네 자리가 맞았던 거야.
story-oasis-4 = ...북쪽 길에 먼지가 입니다. 낙타입니다. 한 마리는 찻주전자를 실었습니다.
story-oasis-5 = 다들 한판 하고 싶어 할 거야. 손님도 계속 있을까?
story-oasis-6 = 예보는 이제 하지 않습니다. 다만 내일도 새 퍼즐은 나옵니다. 끝.
