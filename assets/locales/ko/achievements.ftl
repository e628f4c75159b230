achievements = 업적
achievements-duels = 대전
achievements-building = 짓기 퍼즐과 내 퍼즐
achievements-earned = 업적 { $count }개를 달성했습니다. 첫 화면에서 볼 수 있습니다.
achievement-earned = ★ { $title }: { $about }
achievement-done = 달성
achievement-not-yet = 아직

## Duels

achievement-first-win = 젖은 모래
achievement-first-win-about = 캠페인 길의 스테이지를 하나 이기세요.
achievement-halfway = 돌아갈 수 없는 길
achievement-halfway-about = 캠페인 길의 절반을 이기세요.
achievement-trails-end = 예언 밖의 일
achievement-trails-end-about = 길의 끝에서 예언자를 이기세요.
achievement-starry-trail = 사막의 밤하늘
achievement-starry-trail-about = 캠페인 길의 모든 스테이지에서 별 셋을 받으세요.
achievement-trial = 맞바람
achievement-trial-about = 세 시련 가운데 하나를 이기세요.
achievement-long-line = 지평선
achievement-long-line-about = 기본 봇을 상대로 여덟 칸 이상의 줄을 만드세요.
achievement-crossing = 일석이조
achievement-crossing-about = 기본 봇을 상대로 두 줄을 한꺼번에 만드세요.
achievement-avalanche = 모래사태
achievement-avalanche-about = 기본 봇을 상대로 3연쇄째에 득점하세요.
achievement-comeback = 진흙탕 탈출
achievement-comeback-about = 기본 봇에게 100점 뒤졌다가 이기세요.
achievement-long-week = 길고 긴 한 주
achievement-long-week-about = 7일 생존에서 1000점을 내세요.

## Pouring puzzles

achievement-chapter = 감 잡았다
achievement-chapter-about = 첫 장 이후의 붓기 퍼즐 한 장을 모두 푸세요.
achievement-every-pour = 마지막 한 알
achievement-every-pour-about = 붓기 퍼즐을 모두 푸세요.
achievement-thrift = 티끌도 아껴서
achievement-thrift-about = 붓기 퍼즐 15개에서 별 셋을 받으세요.
achievement-daily = 첫 발자국
achievement-daily-about = 오늘의 퍼즐을 하나 푸세요.
achievement-on-par = 기계만큼
achievement-on-par-about = 오늘의 퍼즐을 힌트 없이 기준 이하로 푸세요.
achievement-streak = 일곱 번의 해돋이
achievement-streak-about = 오늘의 퍼즐을 7일 연속으로 푸세요.

## Build puzzles

achievement-builder = 돌아간다!
achievement-builder-about = 짓기 퍼즐 세 개를 푸세요.
achievement-every-idea = 팔방미인
achievement-every-idea-about = 짓기 퍼즐의 모든 장에서 하나씩 푸세요.
achievement-every-build = 수석 기술자
achievement-every-build-about = 짓기 퍼즐을 모두 푸세요.
achievement-elegant = 적을수록 좋다
achievement-elegant-about = 짓기 퍼즐 12개에서 별 셋을 받으세요.
achievement-homemade = 손수 만든
achievement-homemade-about = 내 퍼즐에 있는, 직접 만들었거나 받은 퍼즐을 푸세요.

## The sandbox

achievement-curious = 이러면 어떨까?
achievement-curious-about = 모래 놀이터에서 반응 10가지를 발견하세요.
achievement-chemist = 화학자
achievement-chemist-about = 모래 놀이터에서 반응 40가지를 발견하세요.
achievement-alchemist = 연금술사
achievement-alchemist-about = 모래 놀이터에서 반응 80가지를 발견하세요.
achievement-inventor = 새로운 원소
achievement-inventor-about = 모래 놀이터에서 나만의 재료를 만들어 저장하세요.
