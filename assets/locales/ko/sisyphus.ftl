sisyphus = 시시포스
