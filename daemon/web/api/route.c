#include "web/api/route.h"

#include <stdlib.h>
#include <string.h>

#include "base/now.h"
#include "config/spelling.h"

bool route_allows_entry(RouteContext *context, HttpRequest *request) {
    if (rate_allows_entry(&context->rates, rate_group_of(http_request_token(request)),
                          now_monotonic()))
        return true;
    http_request_refuse(request, ERROR_TOO_MANY, "too-many-sign-ups");
    return false;
}

bool route_read_name(const json_t *body, const char *key, bool is_needed, char **name,
                     Error *error) {
    const json_t *value = json_object_get(body, key);
    const char *text = !value || json_is_null(value) ? "" : json_string_value(value);
    if (!text || strlen(text) != json_string_length(value))
        return error_set(error, ERROR_INPUT, "field-not-a-name", ARG_TEXT("field", key));
    char *trimmed = spelling_trim(text, strlen(text));
    bool is_read = (!*trimmed && !is_needed) || (*name = spelling_to_name(trimmed, error));
    free(trimmed);
    return is_read;
}
