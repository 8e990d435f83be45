#version 450
// FLAGS: -E
#include "include/once.h"
#include "include\once.h"
#include "include/../include/guarded.h"
#undef GUARDED
#include "include/guarded.h"
#define HEADER "include/two_branches.h"
#include HEADER
#include HEADER
#include "include/tail.h"
#include "include/tail.h"
end
