#include "inner.h"
#error in the outer file
