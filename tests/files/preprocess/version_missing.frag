// No version.
void main() {}
