/* Converts between C strings and numbers and Jansson's JSON values. */
#include "base/json.h"

#include <math.h>

json_t *sl_names_to_json(const GPtrArray *names)
{
    json_t *const array = json_array();
    for (guint i = 0; i < names->len; i++)
        json_array_append_new(array, sl_json_text(names->pdata[i]));
    return array;
}

json_t *sl_json_text(const char *text)
{
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? json_string(valid) : json_null();
}

json_t *sl_json_time_now(void)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *text = g_date_time_format(now, "%FT%TZ");
    return json_string(text);
}

double sl_json_number(const json_t *value)
{
    return json_is_number(value) ? json_number_value(value) : NAN;
}

const char *sl_json_member_text(const json_t *object, const char *member)
{
    return g_intern_string(json_string_value(json_object_get(object, member)));
}
