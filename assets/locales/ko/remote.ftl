
## Versus with a friend: the menu

remote = 친구와 하기
remote-about = 이 설정으로 네트워크를 통해 겨룹니다. 상대는 데스크톱이든 브라우저든 됩니다.
remote-go-back = 하던 게임으로 돌아가기
remote-go-back-about = 연결이 끊겨도 자리는 2분 동안 남아 있습니다.
remote-make = 방 만들기
remote-make-about = 보낼 링크가 나옵니다. 처음 연 사람이 상대가 되고, 그 뒤에 온 사람은 관전합니다.
remote-join = 방에 들어가기
remote-join-about = 친구가 보낸 링크를 붙여 넣으세요.
remote-join-verb = 들어가기
remote-link = 방 링크
remote-name = 내 이름
remote-name-about = 다른 사람에게 보이는 이름입니다. 16자까지 됩니다.
remote-no-name = 없음
remote-relay = 중계 서버
remote-relay-about = 두 사람이 함께 접속하는 서버입니다(예: wss://example.org). 다른 네트워크의 친구와 하려면 필요합니다.
remote-this-site = 이 사이트
remote-open-to = 공개 범위
remote-this-computer = 이 컴퓨터
remote-this-computer-about = 이 컴퓨터의 다른 창만 들어올 수 있습니다.
remote-the-network = 네트워크
remote-the-network-about = 같은 네트워크에서 링크를 가진 사람은 누구나 들어올 수 있습니다. 암호화되지 않습니다.
remote-done = 확인
remote-bad-link = 방 링크가 아닙니다. 링크는 https://example.org/4ty8w2k0qmzc7d1hx9ra 같은 모양입니다.
remote-bad-relay = 중계 서버 주소가 아닙니다. wss://example.org 또는 192.168.0.7:25051 같은 주소를 넣거나 비워 두세요.
remote-no-network = 이 컴퓨터는 네트워크에 연결되어 있지 않습니다.

## The room

remote-connecting = 연결하는 중
remote-waiting = 친구를 기다리는 중
remote-send-link = 이 링크를 친구에게 보내세요.
remote-reach-computer = 중계 서버가 이 창에서 돌고 있으며, 이 컴퓨터에서만 접속할 수 있습니다. 다른 곳의 친구와 하려면 뒤로 가서 공개 범위를 바꾸거나 중계 서버를 지정하세요.
remote-reach-loopback = 이 링크는 이 컴퓨터에서만 열립니다.
remote-reach-network = 중계 서버가 이 창에서 돌고 있습니다. 방화벽이 TCP 포트 { $port }번을 허용하면 같은 네트워크의 누구나 접속할 수 있습니다. 공유기가 그 포트를 전달하지 않는 한 인터넷에서는 접속할 수 없습니다.
remote-reach-relay = 링크가 있고 { $relay }에 접속할 수 있는 사람은 누구나 들어올 수 있습니다.
remote-copy = 링크 복사
remote-copy-about = 지금 링크를 여는 사람은 관전합니다. 이 메뉴를 열어도 게임은 멈추지 않습니다.
remote-copied = 링크를 복사했습니다
remote-link-button = 링크
remote-menu = 메뉴
remote-leave = 방 나가기
remote-leave-about = 자리로 돌아올 수 없습니다. 지금까지의 게임은 저장된 게임에 남습니다.
remote-unwatch-about = 링크를 열면 다시 관전할 수 있습니다.
remote-their-turn = { $name } 님을 기다리는 중
remote-watching = 관전 중입니다. { $name } 님 차례
remote-reconnecting = 연결이 끊겼습니다. { $time } 동안 다시 시도합니다
remote-away = { $name } 님의 연결이 끊겼습니다. { $time } 동안 기다립니다
remote-with-draws = { $score }, 무승부 { $draws }
remote-with-watchers = { $score }  ·  관전 { $count }명
remote-rematch = 다시 겨루기
remote-rematch-asked = { $name } 님의 응답을 기다리는 중입니다.
remote-rematch-wanted = { $name } 님이 다시 겨루고 싶어 합니다.

## What stops a game

remote-stopped = 중단됨
remote-no-game = 시작할 수 없음
remote-replay-kept = 지금까지의 게임은 저장된 게임에 남습니다.
remote-other-version = 다른 참가자의 원격 대전 버전은 { $theirs }, 이 프로그램의 버전은 { $ours }입니다. 오래된 쪽을 업데이트하세요.
remote-broken-rules = { $name } 님이 규칙에 어긋나는 수를 보냈습니다.
remote-mismatch = { $turn }번째 차례가 끝난 뒤의 모래가 { $name } 님의 것과 다릅니다. 두 프로그램 중 하나에 결함이 있거나 변조되었습니다.
remote-left = { $name } 님이 나갔습니다.
remote-absent = { $name } 님이 2분 안에 돌아오지 않았습니다.
remote-unreachable = { $relay }의 중계 서버에 접속할 수 없습니다({ $cause }). 주소가 맞는지, 서버가 켜져 있는지 확인하세요.
remote-lost = { $relay }의 중계 서버가 2분 동안 응답하지 않았습니다.
remote-not-a-relay = { $relay }에서 응답한 것은 샌드 빙고의 중계 서버가 아닙니다.
remote-relay-version = 중계 서버의 프로토콜 버전은 { $theirs }, 이 프로그램의 버전은 { $ours }입니다. 오래된 쪽을 업데이트하세요.
remote-relay-full = 중계 서버가 가득 찼습니다. 나중에 다시 시도하세요.
remote-room-full = 이 방은 관전자가 가득 찼습니다.
remote-log-full = 방의 기록이 가득 찼습니다. 새 방을 만드세요.
remote-no-room = 방이 닫혔습니다.
remote-replaced = 내 자리를 다른 창에서 쓰고 있습니다.
remote-refused = 이 프로그램이 보낸 내용을 중계 서버가 거부했습니다.
