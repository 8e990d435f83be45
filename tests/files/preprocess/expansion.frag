#version 450
// FLAGS: -E
#define EMPTY
#define ONE 1
#define TWICE(x) ((x) + (x))
#define FIRST(a, b) a
#define NOTHING() nothing
#define NOT_A_FUNCTION (x)
object: ONE EMPTY NOT_A_FUNCTION;
function: TWICE(ONE) TWICE (TWICE(a)) FIRST((a, b), c) FIRST(, b) NOTHING() NOTHING( );
bare_name: TWICE + TWICE;
over_lines: FIRST(a,
                  b) after;

#define SELF SELF + 1
#define PING PONG ping
#define PONG PING pong
#define SAME(x) x
recursion: SELF, PING, SAME(SELF), SAME(SAME)(1), SAME(SAME(SAME(2)));

#define CALL TWICE
#define APPLY(f, x) f(x)
#define OPEN FIRST(left,
#define UNCLOSED SAME(UNCLOSED
rescanning: CALL(3), APPLY(TWICE, 4), OPEN right), UNCLOSED);

#define MINUS -
#define SLASH /
spacing: -MINUS a SAME(a)SAME(b) SAME(<)SAME(<)= SAME(1)SAME(.5) SLASH/**/SAME(*) 0xE+ONE 1.0.xx 1e+ONE;

#undef ONE
#define ONE 2
#define ONE /* the same again */ 2
redefined: ONE;
#
#pragma unknown ONE
