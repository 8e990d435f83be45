// Compiles only if the condition is a constant expression, and true when nothing is specialized.
#define CHECK(condition) { int holds[(condition) ? 1 : -1]; }
