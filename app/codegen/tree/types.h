#pragma once

/* The types that generated code has beside the user's. */

#include "lang/types.h"

typedef struct {
    EtType nothing, index, unsigned32, byte, short16, bits, size;
    EtType state, event, status, change, handler;
    EtType bytes, read_bytes, save, read_save, list;
} EtCodeTypes;

extern const EtCodeTypes et_code_types;

#define ET_CODE_VOID (&et_code_types.nothing)
#define ET_CODE_INDEX (&et_code_types.index) /* a position, a count, a state, a trigger */
#define ET_CODE_UNSIGNED (&et_code_types.unsigned32)
#define ET_CODE_BYTE (&et_code_types.byte)
#define ET_CODE_BITS (&et_code_types.bits) /* 64 of them, with or without a sign */
#define ET_CODE_SIZE (&et_code_types.size)
#define ET_CODE_STATE (&et_code_types.state) /* these four are the public enumerations */
#define ET_CODE_EVENT (&et_code_types.event)
#define ET_CODE_STATUS (&et_code_types.status)
#define ET_CODE_CHANGE (&et_code_types.change)
#define ET_CODE_HANDLER (&et_code_types.handler) /* a state's function */
#define ET_CODE_BYTES (&et_code_types.bytes)
#define ET_CODE_READ_BYTES (&et_code_types.read_bytes)
#define ET_CODE_SAVE (&et_code_types.save)
#define ET_CODE_READ_SAVE (&et_code_types.read_save)
#define ET_CODE_LIST (&et_code_types.list) /* of values of any type */

/* The smallest type that holds the numbers from 0 to `largest`. */
const EtType *et_narrowest_type(int largest);
