#version 450
void takes_void(void nothing, int other) {}
void takes_open(float values[]) {}
void changes_constant(const out float value) {}
void changes_sampler(inout sampler2D map) {}
void takes_uniform(uniform float value) {}
void takes_flat(flat float value) {}
void repeats(int value, int value) {}
void hides(int value) { int value; }
void defines(struct Local { int value; } local) {}
void defaults(int value = 1) {}
sampler2D gives_sampler();
float[] gives_open();
flat int gives_flat();

float differs(int value);
int differs(int value) { return value; }
void directed(in int value);
void directed(out int value) { value = 1; }
void again() {}
void again() {}
float again;
void coarse(mediump int value);
void coarse(highp int value) {}

float silent() {}
float bare() { return; }
void valued() { return 1; }
int wrong() { return 1.0; }

int main(int count) {
    void nested() {}
    defaults();
}
