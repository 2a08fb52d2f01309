#include "math/figure_arithmetic.h"

#include "base/limits.h"

#include <float.h>

typedef void RationalOperation(mpq_ptr, mpq_srcptr, mpq_srcptr);

void figure_improve(Figure *figure, Figure candidate) {
    if (figure_is_known(candidate) &&
        (!figure_is_known(*figure) || candidate.method < figure->method ||
         (candidate.method == figure->method && candidate.error < figure->error))) {
        *figure = candidate;
    }
}

Figure figure_of_rational(Arena *arena, mpq_srcptr rational) {
    return figure_exact(ratio_of(arena_keep_rational(arena, rational)));
}

Figure figure_of_ratio(Arena *arena, mpz_srcptr top, mpz_srcptr bottom) {
    mpq_t rational;
    mpq_init(rational);
    mpq_set_num(rational, top);
    mpq_set_den(rational, bottom);
    mpq_canonicalize(rational);
    Figure figure = figure_of_rational(arena, rational);
    mpq_clear(rational);
    return figure;
}

Figure figure_of_whole(Arena *arena, int64_t whole) {
    mpq_t rational;
    mpq_init(rational);
    mpq_set_si(rational, whole, 1);
    Figure figure = figure_of_rational(arena, rational);
    mpq_clear(rational);
    return figure;
}

static bool both_exact(Figure a, Figure b) {
    return a.method == FIGURE_EXACT && b.method == FIGURE_EXACT;
}

static Figure operate(Arena *arena, RationalOperation *operation, Figure a, Figure b) {
    mpq_t left;
    mpq_t right;
    mpq_inits(left, right, NULL);
    mpq_set_num(left, a.exact.top);
    mpq_set_den(left, ratio_bottom(a.exact));
    mpq_set_num(right, b.exact.top);
    mpq_set_den(right, ratio_bottom(b.exact));
    operation(left, left, right);
    Figure figure = figure_of_rational(arena, left);
    mpq_clears(left, right, NULL);
    return figure;
}

// How far the truth may be from `value`, which for an exact figure has been rounded.
static double doubt(Figure figure) {
    return figure.method == FIGURE_EXACT ? fabs(figure.value) * DBL_EPSILON + DBL_MIN
                                         : figure.error;
}

static Figure estimate(Figure a, Figure b, double value, double error) {
    if (!isfinite(value) || !isfinite(error)) {
        return NO_FIGURE;
    }
    FigureMethod method = a.method > b.method ? a.method : b.method;
    return (Figure){.method = method == FIGURE_EXACT ? FIGURE_NUMERIC : method,
                    .value = value,
                    .error = error * (1 + 8 * DBL_EPSILON) + fabs(value) * DBL_EPSILON + DBL_MIN};
}

Figure figure_plus(Arena *arena, Figure a, Figure b) {
    return both_exact(a, b) ? operate(arena, mpq_add, a, b)
                            : estimate(a, b, a.value + b.value, doubt(a) + doubt(b));
}

// By halves, which keeps most of the fractions short.
Figure figure_sum(Arena *arena, const Figure *figures, size_t count) {
    Arena scratch = {0};
    Figure a = count == 1 ? figures[0] : figure_sum(&scratch, figures, count / 2);
    Figure b = count == 1 ? figure_of_whole(&scratch, 0)
                          : figure_sum(&scratch, figures + count / 2, count - count / 2);
    if (both_exact(a, b) &&
        mpz_sizeinbase(ratio_bottom(a.exact), 2) + mpz_sizeinbase(ratio_bottom(b.exact), 2) >
            LIMIT_SUM_BITS) {
        a = figure_numeric(a.value, doubt(a));
    }
    Figure sum = figure_plus(arena, a, b);
    arena_free(&scratch);
    return sum;
}

Figure figure_minus(Arena *arena, Figure a, Figure b) {
    return both_exact(a, b) ? operate(arena, mpq_sub, a, b)
                            : estimate(a, b, a.value - b.value, doubt(a) + doubt(b));
}

Figure figure_times(Arena *arena, Figure a, Figure b) {
    if (figure_is_exactly(a, 0) || figure_is_exactly(b, 0)) {
        return figure_of_whole(arena, 0);
    }
    double error = fabs(a.value) * doubt(b) + (fabs(b.value) + doubt(b)) * doubt(a);
    return both_exact(a, b) ? operate(arena, mpq_mul, a, b)
                            : estimate(a, b, a.value * b.value, error);
}

Figure figure_over(Arena *arena, Figure a, Figure b) {
    if (both_exact(a, b) && !figure_is_exactly(b, 0)) {
        return operate(arena, mpq_div, a, b);
    }
    if (!(fabs(b.value) > 2 * doubt(b))) {
        return NO_FIGURE;
    }
    double value = a.value / b.value;
    return estimate(a, b, value, (doubt(a) + fabs(value) * doubt(b)) / (fabs(b.value) - doubt(b)));
}

Figure figure_square_root(Arena *arena, Figure square) {
    if (!figure_is_known(square)) {
        return NO_FIGURE;
    }
    if (square.exact.top != NULL && mpz_perfect_square_p(square.exact.top) &&
        mpz_perfect_square_p(ratio_bottom(square.exact))) {
        Ratio root = ratio_root(arena, square.exact);
        return figure_of_ratio(arena, root.top, ratio_bottom(root));
    }
    double root = sqrt(fmax(square.value, 0));
    double error = doubt(square);
    double below = sqrt(fmax(square.value - error, 0));
    return estimate(square, square, root, below > 0 ? error / (root + below) : sqrt(error));
}

Figure figure_within(Figure figure, double most) {
    if (figure_is_known(figure) && figure.method != FIGURE_EXACT) {
        figure.value = fmin(fmax(figure.value, 0), most);
    }
    return figure;
}
