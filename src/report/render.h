// From a report to the bytes of one format.
#ifndef GAMECALC_REPORT_RENDER_H
#define GAMECALC_REPORT_RENDER_H

#include "base/run.h"
#include "report/report.h"

// Adds the report to `output`. `format` is the one that it was made for, or JSON. Only text has
// colour. False, having reported a limit, if the output is too large or the run must stop; what
// was added is then of no use.
bool report_render(Run *run, const Report *report, Format format, bool colour, Buffer *output);

// Takes a piece of the output. False if it cannot.
typedef bool Sink(void *context, const char *bytes, size_t length);

// The same in pieces, which is much quicker for a large report. No piece is written until no limit
// can be reached. False too, but with no diagnostic, if the sink fails.
bool report_stream(Run *run, const Report *report, Format format, bool colour, Sink *sink,
                   void *context);

#endif
