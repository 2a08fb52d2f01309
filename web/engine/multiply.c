// A short cut for GMP's innermost loop, which adds a multiple of one number to another. WebAssembly
// has no wide product, so GMP multiplies four times for each limb; a small factor needs only two.
#include <gmp.h>
#include <stdint.h>

typedef uint32_t __attribute__((may_alias)) HalfLimb; // the low one comes first
typedef mp_limb_t AddMultiple(mp_ptr sum, mp_srcptr number, mp_size_t limbs, mp_limb_t factor);

// These are the names that the linker's --wrap gives them.
AddMultiple add_any_multiple __asm__("__real___gmpn_addmul_1");
AddMultiple add_multiple __asm__("__wrap___gmpn_addmul_1");

mp_limb_t add_multiple(mp_ptr sum, mp_srcptr number, mp_size_t limbs, mp_limb_t factor) {
    if (factor > UINT32_MAX) {
        return add_any_multiple(sum, number, limbs, factor);
    }
    HalfLimb *to = (HalfLimb *)sum;
    const HalfLimb *from = (const HalfLimb *)number;
    mp_limb_t carry = 0;
    for (mp_size_t i = 0; i < 2 * limbs; i++) {
        carry += from[i] * factor + to[i];
        to[i] = (HalfLimb)carry;
        carry >>= 32;
    }
    return carry;
}
