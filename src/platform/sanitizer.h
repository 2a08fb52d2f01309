// What the address sanitizer needs to be told, in a build that has it.
#ifndef GAMECALC_PLATFORM_SANITIZER_H
#define GAMECALC_PLATFORM_SANITIZER_H

#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define SANITIZES_ADDRESSES
#endif
#endif

#if defined(SANITIZES_ADDRESSES) || defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
enum { IS_SANITIZED = 1 };
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
enum { IS_SANITIZED = 0 };
#endif

#endif
