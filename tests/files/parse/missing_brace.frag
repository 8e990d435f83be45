#version 450
void first() {
    if (true) {
}
void second() {}
void main() { second(); }
