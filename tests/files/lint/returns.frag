#version 450
// FLAGS: -Wall
layout(location = 0) flat in int choice;
layout(location = 0) out int result;

int falls_off() { if (choice > 0) { return 1; } }
int breaks_out() { while (true) { if (choice > 0) { break; } return 1; } }
int lacks_default() { switch (choice) { case 0: return 1; } }

int both_branches() { if (choice > 0) { return 1; } else { discard; } }
int loops_for_ever() { for (;;) { if (choice > 0) { return 1; } } }
int runs_once() { do { return 1; } while (choice > 0); }
int covers_all() { switch (choice) { case 0: result = 1; default: return 2; } }

void main() {
    result = falls_off() + breaks_out() + lacks_default();
}
