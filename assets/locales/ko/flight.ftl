flight = 비행 슈팅
