#version 450
// FLAGS: -E
#define TWO 2
#define IS_TWO(x) ((x) == TWO)
#if 1 + 2 * 3 == 7 && (1 + 2) * 3 == 9 && 7 - 2 - 1 == 4 && -7 / 2 == -3 && -7 % 2 == -1 && 010 + 0x10 == 24
arithmetic
#endif
#if (6 & 3 | 8 ^ 1) == 11 && ~0 == -1 && !0 && 1 << 40 > 0xFFFFFFFF && -8 >> 1 == -4 && +1 >= 1 && 1 <= 1
bits
#endif
#if -1 < 0 && !(-1 < 0u) && (-9223372036854775807 - 1) / -1 != 0
signs
#endif
#if (0 && 1 / 0) || (1 || 1 % 0 || 1 << 99)
short_circuit
#endif
#if defined TWO && defined(IS_TWO) && !defined(OTHER) && OTHER == 0 && IS_TWO(1 + 1)
macros
#endif
#if 0
wrong
#elif 1
first_true_branch
#elif 1 / 0
wrong
#else
wrong
#endif
#ifdef OTHER
    Anything goes here: it's "open, @ $ #else
    #nonsense
    #if 1 +
    #else
    #error wrong
    #endif
    /*
    #else
    */
    // /*
    text /* */ #else
    continued \
    #else
    "/*"
  /* a */ /* b */ # /* c */ else
skipping
#endif
#ifndef TWO
wrong
#endif
end
