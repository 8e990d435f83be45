#version 450
int odd(int count);
int even(int count) { return count == 0 ? 1 : odd(count - 1); }
int odd(int count) { return count == 0 ? 0 : even(count - 1); }
void promised();
void never_called();

void main() {
    promised();
}
