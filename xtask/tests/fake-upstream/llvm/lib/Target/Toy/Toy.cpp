int toy() { return 1; }
