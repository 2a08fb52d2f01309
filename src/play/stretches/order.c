// Puts the parts of a stretch in the order in which they are replayed.
#include "play/stretches/stretch.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    uint32_t height, part;
    StretchPart shape;
} RankedPart;

static int compare_ranks(const void *a, const void *b) {
    const RankedPart *x = a;
    const RankedPart *y = b;
    uint64_t first = (uint64_t)x->height << 40 | (uint64_t)x->shape.type << 32 | x->shape.count;
    uint64_t second = (uint64_t)y->height << 40 | (uint64_t)y->shape.type << 32 | y->shape.count;
    return first != second ? (first > second) - (first < second)
                           : (x->part > y->part) - (x->part < y->part);
}

// By height, so that what a part reads is still in the cache; and alike parts together, so that the
// processor can foresee their loops. The root comes last, and the error is summed on the way.
void sort_parts(Stretch *stretch, uint32_t root, Arena *scratch) {
    size_t count = stretch->parts.count;
    RankedPart *ranked = ARENA_ARRAY(scratch, RankedPart, count);
    double *errors = ARENA_ARRAY(scratch, double, count);
    for (uint32_t i = 0; i < count; i++) {
        StretchPart part = stretch->parts.items[i];
        ranked[i] = (RankedPart){0, i, part};
        for (size_t j = part.first; j < part.first + part.count; j++) {
            uint32_t branch = stretch->branches.items[j];
            ranked[i].height = ranked[branch].height >= ranked[i].height ? ranked[branch].height + 1
                                                                         : ranked[i].height;
            errors[i] = fmax(errors[i], errors[branch]);
        }
        errors[i] += part.type > PART_THROW ? TIE_SHARE : (part.count + 3) * ROUNDING;
    }
    stretch->error = errors[root];
    ranked[root].height = (uint32_t)count;
    qsort(ranked, count, sizeof *ranked, compare_ranks);
    uint32_t *places = ARENA_ARRAY(scratch, uint32_t, count);
    const uint32_t *branches =
        arena_copy(scratch, stretch->branches.items, stretch->branches.count * sizeof(uint32_t));
    for (uint32_t i = 0; i < count; i++) {
        places[ranked[i].part] = i;
    }
    for (uint32_t i = 0, next = 0; i < count; i++) {
        StretchPart *part = &stretch->parts.items[i];
        *part =
            (StretchPart){ranked[i].shape.type, next, ranked[i].shape.count, ranked[i].shape.index};
        for (size_t j = 0; j < part->count; j++) {
            stretch->branches.items[next++] = places[branches[ranked[i].shape.first + j]];
        }
    }
}
