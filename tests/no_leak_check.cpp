// For the tests that load a driver. Mesa's LLVM never frees some of its memory, and LeakSanitizer now and then crashes
// on its thread-local storage. All other tests still look for leaks.

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): LeakSanitizer's name.
extern "C" int __lsan_is_turned_off() {
    return 1;
}
