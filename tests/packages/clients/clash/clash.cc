// A client with a folder `ir` of its own gets both its header and graft's.

#include "graft/ir/builder.h"
#include "graft/ir/context.h"
#include "ir/context.h"

static_assert(sizeof(ClientContext) < sizeof(graft::Context));
