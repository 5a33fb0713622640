#if defined(STRAY) || __has_include("stray.h")
#error The environment reached the compiler.
#endif

const char *first() { return __FILE__; }

#ifdef CLASH
static int twin;
#endif
