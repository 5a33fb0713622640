/*===- throughline.h - Tags for C and C++ source -------------------*- C -*-===
 *
 * SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
 *
 * THROUGHLINE_TAG(("kind", "text", 1), statement);
 *
 * THROUGHLINE_TAG_LOOP("kind", "text", 1);
 * THROUGHLINE_IF_CONVERT();
 * for (...) ...
 *
 * THROUGHLINE_TAG_GLOBAL("kind", "text", 1) int function_or_variable ...
 *
 * Other compilers, and -DTHROUGHLINE_DISABLE, leave only the statement.
 *
 *===---------------------------------------------------------------------===*/

#ifndef THROUGHLINE_H
#define THROUGHLINE_H

#ifdef __clang__
#pragma clang system_header
/* clang-format off */
#define THROUGHLINE_ELSE_                                                      \
  _Pragma("clang diagnostic push")                                             \
  _Pragma("clang diagnostic ignored \"-Wdangling-else\"")                      \
  else                                                                         \
  _Pragma("clang diagnostic pop")
/* clang-format on */
#else
#define THROUGHLINE_ELSE_ else
#endif

#if defined(__clang__) && !defined(THROUGHLINE_DISABLE)

/* llvm/Support/SourceMarkers.h says what the markers mean. */
#ifdef __cplusplus
#define THROUGHLINE_MARKER_(number, text)                                      \
  (__builtin_is_constant_evaluated() ||                                        \
   __builtin_annotation(number, "throughline." text))
#else
#define THROUGHLINE_MARKER_(number, text)                                      \
  __builtin_annotation(number, "throughline." text)
#endif

#define THROUGHLINE_TEXT_(...) #__VA_ARGS__

/* clang-format off */
#define THROUGHLINE_TAG(tag, ...)                                              \
  if (THROUGHLINE_MARKER_(1, "enter " THROUGHLINE_TEXT_ tag)) {                \
    { __VA_ARGS__; }                                                           \
    (void)THROUGHLINE_MARKER_(1, "leave");                                     \
  } THROUGHLINE_ELSE_ __builtin_unreachable()
/* clang-format on */

#define THROUGHLINE_TAG_LOOP(...)                                              \
  (void)THROUGHLINE_MARKER_(0, "loop " THROUGHLINE_TEXT_(__VA_ARGS__))

#define THROUGHLINE_IF_CONVERT() (void)THROUGHLINE_MARKER_(0, "if_convert")
#define THROUGHLINE_TAG_GLOBAL(...)                                            \
  __attribute__((                                                              \
      annotate("throughline.global " THROUGHLINE_TEXT_(__VA_ARGS__))))

#else

/* clang-format off */
#define THROUGHLINE_TAG(tag, ...) if (1) { __VA_ARGS__; } THROUGHLINE_ELSE_ (void)0
/* clang-format on */
#define THROUGHLINE_TAG_LOOP(...) (void)0
#define THROUGHLINE_IF_CONVERT() (void)0
#define THROUGHLINE_TAG_GLOBAL(...)

#endif

#endif /* THROUGHLINE_H */
