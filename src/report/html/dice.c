// Throws as pictures: dice with pips, with red ones and fours as on Chinese dice; balls, for faces
// that name a colour; and otherwise tiles with the face written on them.
#include "report/html/html.h"

#include <string.h>

enum { SIDES = 6, MOST_ON_ONE_LINE = 6 };

void html_dice_symbols(Page *page) {
    // The pips of each face, on a grid of three by three that is numbered from 0.
    static const char *const pips[SIDES] = {"4", "26", "246", "0268", "02468", "023568"};
    html_write(page, "<svg width=\"0\" height=\"0\" style=\"position:absolute\" "
                     "aria-hidden=\"true\">\n");
    for (int face = 1; face <= SIDES; face++) {
        html_write(page,
                   "<symbol id=\"die%d\" viewBox=\"0 0 48 48\" fill=\"%s\"><rect x=\"1\" y=\"1\" "
                   "width=\"46\" height=\"46\" rx=\"9\" fill=\"#fff\" stroke=\"#8d857b\" "
                   "stroke-width=\"2\"/>",
                   face, face == 1 || face == 4 ? "#d21f1f" : "#1d2433");
        for (const char *pip = pips[face - 1]; *pip != '\0'; pip++) {
            int spread = face == 4 ? 9 : 11;
            int radius = face == 1 ? 10 : face == 4 ? 5 : 4;
            html_write(page, "<circle cx=\"%d\" cy=\"%d\" r=\"%d.4\"/>",
                       24 + ((*pip - '0') % 3 - 1) * spread, 24 + ((*pip - '0') / 3 - 1) * spread,
                       radius);
        }
        html_write(page, "</symbol>\n");
    }
    html_write(page, "</svg>\n");
}

bool html_has_pips(const Cell *cell) {
    for (size_t h = 0; cell->type == CELL_DICE && h < cell->dice->hands.count; h++) {
        const DiceHand *hand = &cell->dice->hands.items[h];
        for (size_t i = 0; i < hand->count; i++) {
            const char *face = hand->faces[i];
            if (face[0] != '\0' && (face[0] < '1' || face[0] > '0' + SIDES || face[1] != '\0')) {
                return false;
            }
        }
    }
    return true;
}

static const char *colour_named(const char *face) {
    static const struct {
        const char *english, *chinese, *colour;
    } colours[] = {
        {"red", "红", "#d9342b"},    {"yellow", "黄", "#f2c522"}, {"blue", "蓝", "#2a6fd1"},
        {"green", "绿", "#2a9d55"},  {"white", "白", "#fff"},     {"black", "黑", "#111"},
        {"orange", "橙", "#f08a1d"}, {"purple", "紫", "#8a4fc4"},
    };
    for (size_t i = 0; i < COUNT_OF(colours); i++) {
        size_t length = strlen(colours[i].chinese);
        if (strcasecmp(face, colours[i].english) == 0 ||
            (strncmp(face, colours[i].chinese, length) == 0 &&
             (face[length] == '\0' || strcmp(face + length, "球") == 0 ||
              strcmp(face + length, "色") == 0))) {
            return colours[i].colour;
        }
    }
    return NULL;
}

static void write_hand(Page *page, const DiceHand *hand, bool has_pips) {
    bool has_colours = true;
    for (size_t i = 0; i < hand->count; i++) {
        has_colours =
            has_colours && (hand->faces[i][0] == '\0' || colour_named(hand->faces[i]) != NULL);
    }
    bool is_short = has_pips && hand->count <= MOST_ON_ONE_LINE;
    html_write(page, "<span class=\"hand%s\">", is_short ? " short" : "");
    if (hand->name != NULL) {
        html_write(page, "<small>%s</small>", hand->name);
    }
    for (size_t i = 0; i < hand->count; i++) {
        if (hand->faces[i][0] == '\0') {
            html_write(page, "<span class=\"die blank\"></span>");
        } else if (has_pips) {
            html_write(page, "<svg class=\"die\"><use href=\"#die%s\"/></svg>", hand->faces[i]);
        } else if (has_colours) {
            html_write(page, "<span class=\"ball\" style=\"background:%s\"></span>",
                       colour_named(hand->faces[i]));
        } else {
            html_write(page, "<span class=\"face\">%s</span>", hand->faces[i]);
        }
    }
    html_write(page, "</span>");
}

void html_dice(Page *page, const DicePicture *picture, bool has_pips) {
    if (picture->hands.count == 0) {
        html_write(page, "%s", picture->text);
        return;
    }
    html_write(page, "<span role=\"img\" title=\"%s\">", picture->text);
    for (size_t i = 0; i < picture->hands.count; i++) {
        write_hand(page, &picture->hands.items[i], has_pips);
    }
    html_write(page, "</span>");
}
