// FLAGS: --passes=promote-variables,remove-dead-branches --print-ir
#version 450
layout(binding = 0) buffer Data { int a; int b; int c; };
layout(constant_id = 0) const bool SPECIALIZED = true;
void main() {
    bool known = true;
    int selector = 2;
    if (known) { a = 1; } else { a = 2; }
    if (SPECIALIZED) { b = 1; }
    switch (selector) { case 1: c = 1; case 2: c = 2; case 3: c = 3; break; default: c = 4; }
    while (true) { a = 5; break; }
}
