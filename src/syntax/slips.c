#include "syntax/slips.h"

void report_slip(Run *run, const Stuck *stuck) {
    bool ended = stuck->at == stuck->end;
    const Token *token = stuck->at - ended;
    run_error(run, ((Span){stuck->source, token->start, token->end}),
              ended ? "something is missing after `%s`" : "`%s` does not belong here", token->text);
}
