/* The calls that read a string without changing it, each with a check of its answer. The checker applies
 * these readers to the strategy (string implementation) under test. `twin` is a second, equal string. */
#include "check/operations.h"

#define READER(name) static void name(sl_tested_string subject, __attribute__((unused)) sl_tested_string twin)

READER(read_by_chunks)
{
    sl_verify_chunks(subject);
}

READER(read_by_view)
{
    sl_verify_view(subject);
}

READER(read_by_hash)
{
    sl_verify_hash(subject);
}

READER(read_by_equal)
{
    sl_verify_equal(subject, twin);
}

READER(read_by_compare)
{
    sl_verify_compare(twin, subject);
}

READER(read_by_to_cstr)
{
    sl_cstr cstr = {0};
    sl_verify_status("to_cstr", sl_to_cstr(&cstr, subject.string));
    sl_verify_cstr(subject, cstr);
}

static void verify_and_drop(const char *name, sl_local *made, sl_bytes expected)
{
    sl_verify_chunks((sl_tested_string){name, sl_str_in(made), expected});
    sl_drop(sl_str_in(made));
}

READER(read_by_copy)
{
    sl_local made;
    sl_verify_status("copy", sl_copy(sl_str_in(&made), subject.string));
    verify_and_drop("its copy", &made, subject.expected);
}

READER(read_by_slice)
{
    sl_local made;
    const size_t at = subject.expected.len / 4, len = subject.expected.len - at;
    sl_verify_status("slice", sl_slice(sl_str_in(&made), subject.string, at, len));
    verify_and_drop("the slice of its last three quarters", &made,
                    sl_bytes_of(subject.expected.data + at, len));
}

READER(read_by_concat)
{
    sl_local made;
    sl_verify_status("concat", sl_concat(sl_str_in(&made), &subject.string, 1));
    verify_and_drop("the concat of it alone", &made, subject.expected);
}

READER(read_by_concat_local)
{
    sl_local made;
    sl_scratch scratch;
    sl_verify_status("concat_local", sl_concat_local(sl_str_in(&made), &subject.string, 1, &scratch));
    verify_and_drop("the concat_local of it alone", &made, subject.expected);
}

static void verify_and_drop_buffer(sl_local *made, sl_bytes expected)
{
    sl_verify_buffer("the buffer made from it", sl_buffer_in(made), expected);
    sl_buffer_drop(sl_buffer_in(made));
}

READER(read_by_buffer_from)
{
    sl_local made;
    sl_verify_status("buffer_from", sl_buffer_from(sl_buffer_in(&made), subject.string));
    verify_and_drop_buffer(&made, subject.expected);
}

READER(read_by_buffer_from_local)
{
    sl_local made;
    sl_scratch scratch;
    sl_verify_status("buffer_from_local",
                     sl_buffer_from_local(sl_buffer_in(&made), subject.string, &scratch));
    verify_and_drop_buffer(&made, subject.expected);
}

/* `view` comes last, since it may flatten a rope. If the strategy has no `chunk`, the first entry has already
 * read the view. */
const sl_reader sl_readers[] = {
    {"length, capacity and the bytes", SL_SLOT(view), false, read_by_chunks},
    {"hash", SL_SLOT(hash), false, read_by_hash},
    {"equal", SL_SLOT(equal), false, read_by_equal},
    {"compare", SL_SLOT(compare), false, read_by_compare},
    {"to_cstr", SL_SLOT(to_cstr), false, read_by_to_cstr},
    {"copy", SL_SLOT(copy), true, read_by_copy},
    {"slice", SL_SLOT(slice), true, read_by_slice},
    {"concat", SL_SLOT(concat), true, read_by_concat},
    {"concat_local", SL_SLOT(concat_local), true, read_by_concat_local},
    {"buffer_from", SL_SLOT(buffer_from), true, read_by_buffer_from},
    {"buffer_from_local", SL_SLOT(buffer_from_local), true, read_by_buffer_from_local},
    {"view", SL_SLOT(chunk), false, read_by_view},
    {0},
};

void sl_read_all_ways(sl_tested_string subject, sl_tested_string twin, bool with_copies)
{
    for (const sl_reader *reader = sl_readers; reader->name; reader++) {
        if (sl_slot_is_filled(reader->slot) && (with_copies || !reader->copies))
            reader->read(subject, twin);
        sl_note_progress();
    }
}
