// FLAGS: --to msl
#version 450
// REPEAT 1024: shared float g{i};
void use() {
// REPEAT 1024: g{i} = 1.0;
}
void main() {
// REPEAT 1024: use();
use();
}
