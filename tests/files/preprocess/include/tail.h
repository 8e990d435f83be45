#ifndef TAIL
#define TAIL
#endif
tail
