#include "codegen/tree/types.h"

#define WHOLE(from, to) .is_number = true, .is_whole = true, .least = (from), .most = (to)
/* C may give an enumeration an unsigned type. */
#define ENUMERATION .is_enumeration = true, .most = G_MAXUINT32

/* clang-format off */
const EtCodeTypes et_code_types = {
    .nothing = {.spellings = {"void", "void", "void", "void"}},
    .index = {.spellings = {"int", "int", "int", "int"}, WHOLE(G_MININT32, G_MAXINT32)},
    .unsigned32 = {.spellings = {"uint32_t", "uint32_t", "uint", "int"}, WHOLE(0, G_MAXUINT32),
                   .saved_size = 4},
    .byte = {.spellings = {"uint8_t", "uint8_t", "byte", "int"}, WHOLE(0, G_MAXUINT8),
             .saved_size = 1},
    .short16 = {.spellings = {"uint16_t", "uint16_t", "ushort", "int"}, WHOLE(0, G_MAXUINT16),
                .saved_size = 2},
    .bits = {.spellings = {"uint64_t", "uint64_t", "long", "int"}, WHOLE(0, G_MAXINT64)},
    .size = {.spellings = {"size_t"}, WHOLE(0, G_MAXUINT32)},
    .state = {.spellings = {"$OState", "$OState", "$OState", "$OState"}, ENUMERATION},
    .event = {.spellings = {"$OEvent", "$OEvent", "$OEvent", "$OEvent"}, ENUMERATION},
    .status = {.spellings = {"$OStatus", "$OStatus", "$ORunStatus", "$OStatus"}, ENUMERATION},
    .change = {.spellings = {"$OChange", "$OChange", "$OChange", "$OChange"}, ENUMERATION},
    .handler = {.spellings = {"$OHandler", "$OHandler"}, .saved_size = 8},
    .bytes = {.spellings = {"uint8_t *$1", "uint8_t *$1", "byte[]", "PackedByteArray"}},
    .read_bytes = {.spellings = {"const uint8_t *$1", "const uint8_t *$1", "byte[]",
                                 "PackedByteArray"}},
    .save = {.spellings = {"uint8_t $1[$U_SAVE_SIZE]", "$OSave", "byte[]", "PackedByteArray"}},
    .read_save = {.spellings = {"const uint8_t $1[$U_SAVE_SIZE]", "const $OSave &$1", "byte[]",
                                "PackedByteArray"}},
    .list = {.spellings = {[ET_IN_GDSCRIPT] = "Array"}},
};
/* clang-format on */

const EtType *et_narrowest_type(int largest)
{
    if (largest <= G_MAXUINT8)
        return ET_CODE_BYTE;
    return largest <= G_MAXUINT16 ? &et_code_types.short16 : ET_TYPE_INT;
}
