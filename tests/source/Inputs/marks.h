// Lets one test run with the macros, with the pragma, and with neither.
#if defined(MACROS)
#include <throughline.h>
#define TAG THROUGHLINE_TAG
#define LOOP(...) THROUGHLINE_TAG_LOOP(__VA_ARGS__);
#define IF_CONVERT THROUGHLINE_IF_CONVERT();
#elif defined(PRAGMA)
#define SAY(...) _Pragma(#__VA_ARGS__)
#define TAG(arguments, ...) SAY(throughline tag arguments) __VA_ARGS__
#define LOOP(...) SAY(throughline tag(__VA_ARGS__))
#define IF_CONVERT SAY(throughline if_convert)
#else
#define TAG(arguments, ...) __VA_ARGS__
#define LOOP(...)
#endif

// It is meant to change the code.
#if defined(ONLY_TAGS) || !defined(IF_CONVERT)
#undef IF_CONVERT
#define IF_CONVERT
#endif
