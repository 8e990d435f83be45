#version 450
// A length that is zero only until the host specializes it.
layout(local_size_x = 1) in;
layout(constant_id = 0) const uint width = 1;
const uint quarter = width / 4;
shared float named[quarter];
void main() {
    float computed[width - 2];
    computed[0] = named[0];
}
