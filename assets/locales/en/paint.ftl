paint = Paint War
