paint = 페인트 전쟁
