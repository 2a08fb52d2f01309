// Two games solved by plain scalar code that knows nothing else, for the benchmark to stand beside.
//
// usage: floors pig | floors yahtzee      prints what the game is worth under the best play
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { FACES = 6, GOAL = 100, DICE = 5, BOXES = 13, UPPER_GOAL = 63, BONUS = 35 };
enum { HANDS = 462, FULL_HANDS = 252 }; // of up to five dice, and of five

static double larger(double a, double b) {
    return a > b ? a : b;
}

// The chance of winning at the start of a turn, by the mover's score and the other's.
static double pig_wins[GOAL][GOAL];

// Works out one turn again, and gives how far that moves its chance.
static double pig_turn(int mine, int theirs) {
    double wins[GOAL + FACES];
    double after_a_one = 1 - pig_wins[theirs][mine];
    for (int score = GOAL; score < GOAL + FACES; score++) {
        wins[score] = 1;
    }
    for (int score = GOAL - 1; score >= mine; score--) {
        double rolled = after_a_one;
        for (int face = FACES; face >= 2; face--) {
            rolled += wins[score + face];
        }
        wins[score] = larger(rolled / FACES, score > mine ? 1 - pig_wins[theirs][score] : 0);
    }
    double change = fabs(wins[mine] - pig_wins[mine][theirs]);
    pig_wins[mine][theirs] = wins[mine];
    return change;
}

// Scores never fall, so only the two turns with the same pair of scores need each other.
static double pig(void) {
    for (int high = GOAL - 1; high >= 0; high--) {
        for (int low = high; low >= 0; low--) {
            for (double change = 1; change > 1e-13;) {
                change = pig_turn(high, low);
                change += pig_turn(low, high);
            }
        }
    }
    return pig_wins[0][0];
}

typedef struct {
    int counts[FACES];
    int with[FACES];    // the hand with one more of each face
    int without[FACES]; // those with one die fewer
    int smaller;        // how many of them there are
    int points[BOXES];
} Hand;

static Hand hands[HANDS]; // from the fewest dice to the most
static double card_worths[1 << BOXES][UPPER_GOAL + 1];

static void score_hand(Hand *hand) {
    int sum = 0;
    int most = 0;
    int run = 0;
    int longest = 0;
    bool has_pair = false;
    for (int face = 0; face < FACES; face++) {
        int count = hand->counts[face];
        sum += hand->points[face] = count * (face + 1);
        most = count > most ? count : most;
        has_pair |= count == 2;
        run = count > 0 ? run + 1 : 0;
        longest = run > longest ? run : longest;
    }
    int lower[] = {sum * (most >= 3),
                   sum * (most >= 4),
                   25 * (most == 3 && has_pair),
                   30 * (longest >= 4),
                   40 * (longest == 5),
                   50 * (most == 5),
                   sum};
    memcpy(hand->points + FACES, lower, sizeof lower);
}

static void list_hands(void) {
    int count = 1;
    for (int from = 0; from < HANDS - FULL_HANDS; from++) {
        for (int face = 0; face < FACES; face++) {
            Hand grown = {0};
            memcpy(grown.counts, hands[from].counts, sizeof grown.counts);
            grown.counts[face]++;
            int to = 0;
            while (to < count && memcmp(hands[to].counts, grown.counts, sizeof grown.counts) != 0) {
                to++;
            }
            if (to == count) {
                score_hand(&grown);
                hands[count++] = grown;
            }
            hands[from].with[face] = to;
            hands[to].without[hands[to].smaller++] = from;
        }
    }
}

// Gives each smaller hand its mean over the dice that are thrown to fill it, one die at a time.
static void throw_the_rest(double *worths) {
    for (int hand = HANDS - FULL_HANDS - 1; hand >= 0; hand--) {
        double sum = 0;
        for (int face = 0; face < FACES; face++) {
            sum += worths[hands[hand].with[face]];
        }
        worths[hand] = sum / FACES;
    }
}

static void keep_the_best(double *worths) {
    for (int hand = 1; hand < HANDS; hand++) {
        for (int i = 0; i < hands[hand].smaller; i++) {
            worths[hand] = larger(worths[hand], worths[hands[hand].without[i]]);
        }
    }
}

static double yahtzee_turn(int filled, int upper) {
    double worths[HANDS] = {0};
    for (int box = 0; box < BOXES; box++) {
        const double *later = card_worths[filled | 1 << box];
        for (int hand = HANDS - FULL_HANDS; (filled >> box & 1) == 0 && hand < HANDS; hand++) {
            int points = hands[hand].points[box];
            int next = box < FACES ? upper + points : upper;
            worths[hand] =
                larger(worths[hand], points + later[next < UPPER_GOAL ? next : UPPER_GOAL]);
        }
    }
    for (int rethrow = 0; rethrow < 2; rethrow++) {
        throw_the_rest(worths);
        keep_the_best(worths);
    }
    throw_the_rest(worths);
    return worths[0];
}

static double yahtzee(void) {
    static bool can_total[1 << FACES][UPPER_GOAL + 1] = {{true}};
    for (int filled = 0; filled < 1 << FACES; filled++) {
        for (int upper = 0; upper <= UPPER_GOAL; upper++) {
            for (int box = 0; can_total[filled][upper] && box < FACES; box++) {
                for (int count = 0; (filled >> box & 1) == 0 && count <= DICE; count++) {
                    int next = upper + count * (box + 1);
                    can_total[filled | 1 << box][next < UPPER_GOAL ? next : UPPER_GOAL] = true;
                }
            }
        }
    }
    list_hands();
    card_worths[(1 << BOXES) - 1][UPPER_GOAL] = BONUS;
    for (int filled = (1 << BOXES) - 2; filled >= 0; filled--) {
        for (int upper = 0; upper <= UPPER_GOAL; upper++) {
            if (can_total[filled % (1 << FACES)][upper]) {
                card_worths[filled][upper] = yahtzee_turn(filled, upper);
            }
        }
    }
    return card_worths[0][0];
}

int main(int count, char **arguments) {
    bool is_pig = count == 2 && strcmp(arguments[1], "pig") == 0;
    if (!is_pig && (count != 2 || strcmp(arguments[1], "yahtzee") != 0)) {
        (void)fputs("usage: floors pig | floors yahtzee\n", stderr);
        return 2;
    }
    return printf("%.12f\n", is_pig ? pig() : yahtzee()) < 0;
}
