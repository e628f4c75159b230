chess = Chess
