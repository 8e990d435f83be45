// A licence.
#ifndef GUARDED
#define GUARDED
guarded
#endif // GUARDED
