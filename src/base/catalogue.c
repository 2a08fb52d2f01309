// Defines every row of the catalogue. The build lists the parts, so a new one needs no mention
// here.
#include "base/phrase.h"

#undef MESSAGE
#define MESSAGE(name, english, chinese) const CatalogueRow MSG_##name[1] = {{{english, chinese}}};
#include "generated/messages.def"
