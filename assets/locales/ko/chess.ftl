chess = 체스
