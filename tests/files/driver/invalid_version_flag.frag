// FLAGS: -std=451
void main() {}
