## The F3 profiler

profiler = 프로파일러
profiler-rate = 초당 { $rate } 프레임
profiler-frozen = 정지됨
profiler-frame = 프레임, ms
profiler-update = 규칙과 UI, ms
profiler-worst = 최악
profiler-mean = 평균
profiler-last = 최근
profiler-at-once = 그룹
profiler-freeze = 정지
profiler-resume = 계속
profiler-step = 한 프레임
profiler-save = 트레이스
profiler-clock-gpu = GPU 시간, ms
profiler-clock-gl = ms, 그리기 제외
profiler-clock-cpu = CPU ms, GPU 타이머 없음
tile-changed = 바뀐 타일
tile-awake = 깨어 있는 타일

## Reloading shaders

shaders-reloaded = 셰이더를 다시 불러왔습니다
shaders-kept = 셰이더에 오류가 있어 이전 셰이더를 계속 사용합니다.

## The graphics check

doctor = 그래픽 검사
doctor-about = 각 그래픽 어댑터에서 모래가 정확한지, 얼마나 빠른지 검사합니다.
doctor-running = 모든 어댑터에서 까다로운 장면을 실행해 정확한 규칙과 비교하고 있습니다. 1분쯤 걸리며, 지금까지 { $seconds }초 지났습니다.
doctor-exact = 모두 정상입니다
doctor-wrong = 문제가 있습니다
doctor-failed = 검사를 실행하지 못했습니다. 터미널에서 “sand-bingo doctor”를 실행해 보세요.
doctor-adapter-exact = 정확하며, 기본 규칙보다 최대 { $ratio }배 빠릅니다.
doctor-adapter-wrong = 통과하지 못한 검사가 있습니다. 보고서를 보내 주세요.
doctor-software = 실제 그래픽 카드가 아니므로, 카드에서 생기는 오류를 모두 찾지는 못합니다.
doctor-copy = 보고서 복사
doctor-save = 보고서 저장
doctor-share-about = 버그 신고에 쓸 한 쪽짜리 보고서이며, 개인 정보는 들어 있지 않습니다.
doctor-copied = 보고서를 클립보드에 복사했습니다.
