// From a report to the bytes of one format.
#ifndef GAMECALC_REPORT_FORMATS_RENDER_H
#define GAMECALC_REPORT_FORMATS_RENDER_H

#include "report/layout/page.h"

// Gives the report to the sink, in pieces. `format` is the one that it was made for, or JSON. Only
// text has colour. False, having reported a limit and written nothing, if the output is too large
// or the run must stop; false too, but with no diagnostic, if the sink fails.
bool report_stream(Run *run, const Report *report, Format format, bool colour, ReportSink *sink,
                   void *context);

#endif
