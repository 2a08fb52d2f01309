// Marks a static function that is to be compiled for wider vectors too, and run so where the
// processor has them. Both give the same results, since neither fuses a product with a sum.
#ifndef GAMECALC_PLATFORM_VECTORS_H
#define GAMECALC_PLATFORM_VECTORS_H

#include <stdint.h> // for __GLIBC__

#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define WITH_WIDEST_VECTORS __attribute__((target_clones("avx2", "default")))
#else
#define WITH_WIDEST_VECTORS
#endif

#endif
