#version 450
// FLAGS: -E
#define ONE(x) x
#define INNER ONE(1, 2)
#define OUTER(x) x + INNER
in_a_body: OUTER(a);
in_an_argument: ONE(ONE(1, 2));
#define OPEN ONE(1,
ends_outside_the_macro: OPEN 2);
#define M1 INNER
#define M2 M1
#define M3 M2
#define M4 M3
#define M5 M4
long_chain: M5;
