// FLAGS: --api webgl1
// SHOW: BuiltIn|OpStore
void main() {}
