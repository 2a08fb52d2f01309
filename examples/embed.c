// Prints each category's exact odds: cc embed.c $(pkg-config --cflags --libs gamecalc)
#include <gamecalc.h>
#include <stdio.h>

int main(int argc, char **argv) {
    GamecalcSession *session = gamecalc_open();
    GamecalcStatus status = gamecalc_load_file(session, argc > 1 ? argv[1] : "bobing");
    if (status == GAMECALC_OK) {
        status = gamecalc_ask(session, "odds");
    }
    for (const GamecalcMessage *m = gamecalc_messages(session); m != NULL; m = m->next) {
        (void)fputs(m->display, stderr);
    }

    const GamecalcValue *categories = gamecalc_find(gamecalc_values(session), "categories");
    for (const GamecalcValue *c = categories ? categories->first : NULL; c != NULL; c = c->next) {
        const GamecalcValue *probability = gamecalc_find(c, "probability");
        printf("%12s  %8.4f%%  %s\n", probability->text, 100 * probability->number,
               gamecalc_find(c, "name")->text);
    }

    gamecalc_close(session);
    return (int)status;
}
