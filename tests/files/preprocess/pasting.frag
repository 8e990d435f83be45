#version 450
// FLAGS: -E
#define JOIN(a, b) a ## b
#define JOIN_EXPANDED(a, b) JOIN(a, b)
#define THREE(a, b, c) [a##b##c]
#define N 4
#define vec4 four
#define OBJECT left ## ## right
#define QUOTE(x) #x
words: JOIN(vec, N) JOIN_EXPANDED(vec, N) OBJECT JOIN(a b, c d);
numbers: JOIN(1, 2) JOIN(1., 5) JOIN(0x, FFu);
operators: JOIN(+, =) JOIN(<, <=) THREE(>, >, =);
empty: THREE(, , ) THREE(a, , ) THREE(, b, ) THREE(, , c) THREE(a, , c);
quoted: QUOTE(N  +  "a\n") QUOTE();
