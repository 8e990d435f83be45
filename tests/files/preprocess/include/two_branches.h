#ifndef HALF
#define HALF
first_time
#else
second_time
#endif
