#version 450
#define TEN(x) x x x x x x x x x x
#define DROP(x)
#define EXPAND_AND_DROP(x) DROP(x)
EXPAND_AND_DROP(TEN(TEN(TEN(TEN(TEN(TEN(TEN(a))))))))
