#pragma once
#include "once.h"
#include "guarded.h"
once