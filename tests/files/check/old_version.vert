#version 330
in flat int misordered;
float grid[2][2];
precise float exact;
dvec2 wide;
;
void main() {
    uint count = 1;
    int buffer = vec2(1.0).length();  // 'buffer' is still a name here.
    switch (buffer) { case 1: }
}
