#ifndef SHEEN_EXPORT_H
#define SHEEN_EXPORT_H

/* Marks what the libraries export. Everything else in them is hidden. */
#if defined(_WIN32) && defined(SHEEN_BUILDING_DLL)
#define SHEEN_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define SHEEN_API __attribute__((visibility("default")))
#else
#define SHEEN_API
#endif

#endif
