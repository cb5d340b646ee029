#pragma once

#include "formats/common/format.h"

extern const EtFormat et_tikz_format;
