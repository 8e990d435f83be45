#include <gtest/gtest.h>

#include "harness/program.h"

namespace sheen::execution {
namespace {

TEST(Order, OperandsAreReadBeforeLaterSideEffects) {
    const Values values = run_program(R"(
        int counter;
        int next() { return ++counter; }
        int digits(int a, int b, int c) { return 100 * a + 10 * b + c; }
        void main() {
            counter = one;
            put(digits(counter, next(), counter));
            put(ivec3(next(), counter, next()));
            int i = one;
            put(digits(i, i++, i));
            put((i = 5, i += 2, i));
            put(i--);
            put(--i);
        })");
    EXPECT_EQ(values, (Values{122, 3, 3, 4, 112, 7, 7, 5}));
}

TEST(Order, TargetIsEvaluatedOnceAndFirst) {
    const Values values = run_program(R"(
        void main() {
            int a[4] = int[](10, 20, 30, 40);
            int i = zero;
            a[i++] += 5;
            a[i++]++;
            a[i] = ++i;
            put(ivec4(a[0], a[1], a[2], a[3]));
            int x, y;
            put(x = y = i);
            put((x *= 2) + y);
        })");
    EXPECT_EQ(values, (Values{15, 21, 3, 40, 3, 9}));
}

TEST(Order, UntakenOperandsDoNothing) {
    const Values values = run_program(R"(
        bool mark(int id, bool result) { put(id); return result; }
        void main() {
            bool yes = one == 1, no = !yes;
            put(mark(10, no) && mark(11, yes));
            put(mark(20, yes) || mark(21, yes));
            put(mark(30, yes) ^^ mark(31, yes));
            put(mark(40, no) || mark(41, yes) && mark(42, yes) || mark(43, no));
            put(no ? mark(50, no) : mark(51, yes));
            yes ? put(60) : put(61);
            int n = 0;
            false && ++n > 0;
            true ? n += 2 : (n += 4);
            put(n);
        })");
    EXPECT_EQ(values, (Values{10, 0, 20, 1, 30, 31, 0, 40, 41, 42, 1, 51, 1, 60, 2}));
}

TEST(Order, GlobalsAreInitialisedBeforeMain) {
    const Values values = run_program(R"(
        int first = one + 2;
        int twice() { return 2 * first++; }
        int second = twice();
        vec2 third = vec2(first, second);
        void main() { put(third); })");
    EXPECT_EQ(values, (Values{4, 6}));
}

TEST(ControlFlow, SwitchFallsThrough) {
    const Values values = run_program(R"(
        int path(int selector) {
            int seen = 0;
            switch (selector) {
                case 3: seen += 1;
                case -1: case 0: seen += 10; if (selector == 0) break;
                default: seen += 100;
                case 2: seen += 1000; break;
                case 4: return -4;
                case 5: { seen = 5; }
            }
            return seen;
        }
        void main() { for (int i = -one; i < 6; ++i) put(path(i)); })");
    EXPECT_EQ(values, (Values{1110, 10, 1100, 1000, 1111, -4, 5}));
}

TEST(ControlFlow, ExitsReachTheirOwnLoop) {
    const Values values = run_program(R"(
        void main() {
            for (uint i = zero; i < 5u; ++i) {
                switch (i) {
                    case 0u: continue;
                    case 1u: for (int j = 0; ; ++j) { if (j == 2) break; put(10 + j); } break;
                    case 2u: switch (one) { case 1: continue; } put(-1);
                    case 4u: return;
                }
                put(i);
            }
            put(-2);
        })");
    EXPECT_EQ(values, (Values{10, 11, 1, 3}));
}

TEST(ControlFlow, ContinueRunsTheStepAndTheCondition) {
    const Values values = run_program(R"(
        void main() {
            int i = zero;
            do { if (i == 1) continue; put(i); } while (++i < 4 && i != 3);
            do { put(7); continue; } while (false);
            while (bool more = i-- > 1) { if (more && i == 2) continue; put(20 + i); }
            for (int a = 0, b = 5; a < b; a += a > 0 ? 2 : 1, --b) { if (a == 0) continue; put(10 * a + b); }
        })");
    EXPECT_EQ(values, (Values{0, 2, 7, 21, 14}));
}

TEST(ControlFlow, NestedLoopsAgreeWithTheHost) {
    Values expected;
    for (int start = 1; start <= 12; ++start) {
        int steps = 0;
        for (int n = start; n != 1; n = n % 2 == 0 ? n / 2 : 3 * n + 1) {
            ++steps;
        }
        expected.push_back(steps);
    }
    const Values values = run_program(R"(
        int collatz(int n) {
            for (int steps = 0; ; ++steps) {
                if (n == 1) return steps;
                else if ((n & 1) == 0) n >>= 1;
                else n += 2 * n + 1;
            }
        }
        void main() { for (int start = one; start <= 12; start++) put(collatz(start)); })");
    EXPECT_EQ(values, expected);
}

TEST(ControlFlow, DeclarationsRunEachTimeAndShadow) {
    const Values values = run_program(R"(
        void main() {
            int x = one;
            for (int i = 0; i < 2; ++i) {
                int sums[2] = int[](1, 2);
                sums[i] += 10;
                int x = x + sums[0];
                put(x);
            }
            put(x);
        })");
    EXPECT_EQ(values, (Values{12, 2, 1}));
}

TEST(Calls, ArgumentsAreCopiedInAndOut) {
    const Values values = run_program(R"(
        int global;
        void change(int value) { value += 10; global += 100; put(value); }
        void watch(inout int value) { value = 7; put(global); global = 8; }
        void twins(inout int a, inout int b) { a += 1; put(b); b += 1; }
        void early(out int result) { result = 3; if (one == 1) return; result = 4; }
        void main() {
            global = one;
            change(global);
            watch(global);
            put(global);
            twins(global, global);
            put(global);
            early(global);
            put(global);
        })");
    EXPECT_EQ(values, (Values{11, 101, 7, 7, 8, 3}));
}

TEST(Calls, AnArgumentIsCopiedBackEvenIfTheFunctionLeftItAlone) {
    const Values values = run_program(R"(
        int global;
        void leave(inout int value) { global += 10; put(value); }
        void pass_on(inout int value) { leave(value); }
        void main() {
            global = one;
            leave(global);
            put(global);
            pass_on(global);
            put(global);
        })");
    EXPECT_EQ(values, (Values{1, 1, 1, 1}));
}

TEST(Calls, OutArgumentsKeepTheirPlaceAndConvert) {
    const Values values = run_program(R"(
        int index;
        void store(out int place) { index = 2; place = -9; }
        void rotate(inout vec3 v) { v = v.yzx; }
        void main() {
            ivec3 v = ivec3(0);
            index = zero;
            store(v[index++]);
            put(v);
            float wide;
            store(wide);
            put(wide);
            vec4 w = vec4(1, 2, 3, 4) + zero;
            rotate(w.wxz);
            put(w);
        })");
    EXPECT_EQ(values, (Values{-9, 0, 0, -9, 3, 2, 4, 1}));
}

TEST(Calls, ArgumentsDoNotDisturbEachOther) {
    const Values values = run_program(R"(
        int list[2];
        int spoil() { list[0] += 10; return 0; }
        int first(int copy[2], int unused) { spoil(); return copy[0]; }
        void add(inout int sum, int more) { sum += more + 1; }
        int twice(int value) { value *= 2; return value; }
        void main() {
            list = int[](one, 2);
            put(first(list, spoil()));
            int x = one;
            add(x, x += 5);
            put(x);
            put(twice(twice(x)) + twice(1));
            put(x + (x = 1));
        })");
    EXPECT_EQ(values, (Values{1, 8, 34, 9}));
}

TEST(Calls, TheNearestOverloadRuns) {
    const Values values = run_program(R"(
        int which(float x) { return 1; }
        int which(double x) { return 2; }
        int which(vec2 x) { return 3; }
        int which(int x[2]) { return 4; }
        void main() { put(ivec4(which(one), which(1.0lf), which(uvec2(one)), which(int[](1, 2)))); })");
    EXPECT_EQ(values, (Values{1, 2, 3, 4}));
}

TEST(Calls, BuiltinsWriteTheirOutArguments) {
    const Values values = run_program(R"(
        void main() {
            vec3 whole = vec3(9);
            put(modf(vec2(2.5, -1.25) + zero, whole.zx));
            put(whole);
            ivec2 exponent;
            put(frexp(vec2(12, 0.25) + zero, exponent));
            put(exponent);
            uvec2 u;
            put(uaddCarry(0xFFFFFFFFu, 3u + zero, u.x));
            put(usubBorrow(5u, 2u + zero, u.y));
            put(u);
            umulExtended(0x80000001u, 6u + zero, u.x, u.y);
            put(u);
            imulExtended(-2, 3 + zero, exponent.x, exponent.y);
            put(exponent);
        })");
    EXPECT_EQ(values, (Values{0.5, -0.25, -1, 9, 2, 0.75, 0.5, 4, -1, 2, 3, 1, 0, 3, 6, -1, -6}));
}

TEST(Stores, SwizzlesWriteOnlyTheirComponents) {
    const Values values = run_program(R"(
        void main() {
            vec4 v = vec4(1, 2, 3, 4) + zero;
            v.zx = v.xz;
            put(v);
            v.wzy.xz += vec2(10, 20);
            put(v);
            put(v.yx++);
            v.wx[one] = 0;
            v[one + 1] *= 5;
            put(v);
            put(v.zw.yx[zero]);
            put(v.y.xx);
        })");
    EXPECT_EQ(values, (Values{3, 2, 1, 4, 3, 22, 1, 14, 22, 3, 0, 23, 5, 14, 14, 23, 23}));
}

TEST(Stores, ScalarsSwizzleLikeVectors) {
    const Values values = run_program(R"(
        void main() {
            float s = 2 + zero;
            s.x += 1;
            put(s.xx[one]);
            put(s.xxx[one].x);
            put(s.xx[1].xx);
            vec3 v = vec3(4, 5, 6) + zero;
            v.zy[one].x = 7;
            put(v.yzz[zero].xx);
        })");
    EXPECT_EQ(values, (Values{3, 3, 3, 3, 7, 7}));
}

TEST(Stores, CompoundAssignmentsUseLinearAlgebra) {
    const Values values = run_program(R"(
        void main() {
            mat2 m = mat2(1, 2, 3, 4) + zero;
            vec2 v = vec2(1, 10);
            v *= m;
            put(v);
            m *= mat2(0, 1, 2, 0);
            put(m);
            m[one].yx -= v;
            m /= 2;
            put(m++);
            put(m[zero][one]);
            ivec2 bits = ivec2(-16, 16);
            bits >>= 2u + zero;
            put(bits);
        })");
    EXPECT_EQ(values, (Values{21, 43, 3, 4, 2, 4, 1.5, 2, -20.5, -8.5, 3, -4, 4}));
}

TEST(Aggregates, ArraysOfArrays) {
    const Values values = run_program(R"(
        const int table[2][3] = {{1, 2, 3}, {4, 5, 6}};
        int[3] reversed(int row[3]) { return int[](row[2], row[1], row[0]); }
        void main() {
            int[3] grid[2] = table;
            grid[zero] = reversed(grid[one]);
            for (int i = 0; i < grid.length(); ++i)
                for (int j = 0; j < grid[i].length(); ++j) put(grid[i][j]);
            put(table[one][one + 1]);
            put(reversed(table[zero])[one - 1]);
            put((one > 0 ? grid : table)[zero][zero]);
        })");
    EXPECT_EQ(values, (Values{6, 5, 4, 4, 5, 6, 6, 3, 6}));
}

TEST(Aggregates, AssignmentCopies) {
    const Values values = run_program(R"(
        struct Inner { int a[2]; };
        struct Outer { Inner first, second; };
        void main() {
            Outer x = {{{one, 2}}, {{3, 4}}};
            Outer y = x;
            x = Outer(x.second, x.first);
            x.first.a = int[](x.first.a[1], x.first.a[0]);
            y.second.a[one] = 9;
            put(ivec4(x.first.a[0], x.first.a[1], x.second.a[0], x.second.a[1]));
            put(ivec2(y.first.a[0], y.second.a[1]));
        })");
    EXPECT_EQ(values, (Values{4, 3, 1, 2, 1, 9}));
}

TEST(Aggregates, EqualityLooksAtEveryComponent) {
    const Values values = run_program(R"(
        struct Thing { bool flag; mat2 m; ivec2 list[2]; };
        void main() {
            Thing a = Thing(true, mat2(one), ivec2[](ivec2(1), ivec2(2))), b = a;
            b.m[0][1] = intBitsToFloat(one << 31);
            put(bvec2(a == b, a != b));
            b.list[1].y = 3;
            put(bvec4(a == b, a != b, a.list == b.list, a.m == b.m));
            b = a;
            b.m[1][1] = intBitsToFloat(0x7FC00000 + one);
            put(bvec4(a == b, a != b, a.m[1] != b.m[1], a.m[1].y <= b.m[1].y));
        })");
    EXPECT_EQ(values, (Values{1, 0, 0, 1, 0, 1, 0, 1, 1, 0}));
}

}  // namespace
}  // namespace sheen::execution
