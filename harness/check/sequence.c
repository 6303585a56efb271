/* The name, effect and operand of each string operation that the checker's sequences can call. */
#include "check/sequence.h"

const sl_op_traits *sl_traits_of(sl_op op)
{
    static const sl_op_traits traits[SL_OPS] = {
        [SL_OP_INIT] = {"init", SL_MAKES, SL_TAKES_BYTES, false, false},
        [SL_OP_INIT_LOCAL] = {"init_local", SL_MAKES, SL_TAKES_BYTES, false, false},
        [SL_OP_FROM_CSTR] = {"from_cstr", SL_MAKES, SL_TAKES_TEXT, false, false},
        [SL_OP_BORROW] = {"borrow", SL_MAKES, SL_TAKES_TEXT, false, false},
        [SL_OP_COPY] = {"copy", SL_MAKES, SL_TAKES_STRING, false, false},
        [SL_OP_MOVE] = {"move", SL_MAKES, SL_TAKES_STRING, false, true},
        [SL_OP_SLICE] = {"slice", SL_MAKES, SL_TAKES_RANGE, false, false},
        [SL_OP_CONCAT] = {"concat", SL_MAKES, SL_TAKES_PARTS, false, false},
        [SL_OP_CONCAT_LOCAL] = {"concat_local", SL_MAKES, SL_TAKES_PARTS, false, false},
        [SL_OP_SPLICE] = {"splice", SL_EDITS, SL_TAKES_BYTES, false, false},
        [SL_OP_APPEND] = {"append", SL_EDITS, SL_TAKES_BYTES, false, false},
        [SL_OP_APPEND_STRING] = {"append_string", SL_EDITS, SL_TAKES_STRING, false, false},
        [SL_OP_SET_BYTE] = {"set_byte", SL_EDITS, SL_TAKES_BYTE, false, false},
        [SL_OP_RESERVE] = {"reserve", SL_RESERVES, SL_TAKES_NOTHING, false, false},
        [SL_OP_DROP] = {"drop", SL_DROPS, SL_TAKES_NOTHING, false, false},
        [SL_OP_COMPARE] = {"equal_compare_hash", SL_READS, SL_TAKES_STRING, false, false},
        [SL_OP_TO_CSTR] = {"to_cstr", SL_READS, SL_TAKES_NOTHING, false, false},
        [SL_OP_COLLECT] = {"collect", SL_NO_TARGET, SL_TAKES_NOTHING, false, false},
        [SL_OP_BUFFER_INIT] = {"buffer_init", SL_MAKES, SL_TAKES_NOTHING, true, false},
        [SL_OP_BUFFER_FROM] = {"buffer_from", SL_MAKES, SL_TAKES_STRING, true, false},
        [SL_OP_BUFFER_FROM_LOCAL] = {"buffer_from_local", SL_MAKES, SL_TAKES_STRING, true, false},
        [SL_OP_BUFFER_APPEND] = {"buffer_append", SL_EDITS, SL_TAKES_BYTES, true, false},
        [SL_OP_BUFFER_SET_BYTE] = {"buffer_set_byte", SL_EDITS, SL_TAKES_BYTE, true, false},
        [SL_OP_BUFFER_TO_STRING] = {"buffer_to_string", SL_MAKES, SL_TAKES_BUFFER, false, false},
        [SL_OP_BUFFER_FREEZE] = {"buffer_freeze", SL_MAKES, SL_TAKES_BUFFER, false, true},
        [SL_OP_BUFFER_DROP] = {"buffer_drop", SL_DROPS, SL_TAKES_NOTHING, true, false},
        [SL_OP_EXPOSE] = {"expose_and_write", SL_EDITS, SL_TAKES_BYTE, false, false},
        [SL_OP_TRUNCATE] = {"truncate", SL_EDITS, SL_TAKES_NOTHING, false, false},
        [SL_OP_ASSIGN] = {"assign", SL_EDITS, SL_TAKES_STRING, false, false},
    };
    return &traits[op];
}

const char *sl_variable_name(unsigned variable)
{
    static const char *const names[SL_VARIABLES] = {"", "s1", "s2", "s3", "s4", "s5", "s6", "b1", "b2"};
    return names[variable];
}
