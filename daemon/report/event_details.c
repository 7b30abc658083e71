#include "report/event_details.h"

#include <string.h>

#include "base/text.h"
#include "report/values.h"

void event_details_set(json_t *object, const EventDetails *details) {
    if (details->date)
        json_object_set_new(object, "date", json_string(date_text(details->date).text));
    if (details->end_date)
        json_object_set_new(object, "end_date", json_string(date_text(details->end_date).text));
    if (details->place)
        json_object_set_new(object, "place", value_text(details->place));
    if (details->arbiter)
        json_object_set_new(object, "arbiter", value_text(details->arbiter));
}

static Phrase say_day(const char *language, Date date) {
    static const char *const months[] = {"report-january", "report-february", "report-march",
                                         "report-april",   "report-may",      "report-june",
                                         "report-july",    "report-august",   "report-september",
                                         "report-october", "report-november", "report-december"};
    return phrase_say(language, "report-date", ARG_NUMBER("day", date % 100),
                      ARG_CODE("month", months[date / 100 % 100 - 1]),
                      ARG_NUMBER("year", (int)(date / 10000)));
}

Phrase event_details_days(const char *language, const EventDetails *details) {
    Phrase first = say_day(language, details->date);
    return details->end_date > details->date
               ? phrase_format("%s – %s", first.text, say_day(language, details->end_date).text)
               : first;
}

void event_details_describe(const Report *report, Buffer *out) {
    const EventDetails *details = &report->tournament->details;
    if (details->date && (details->is_date_given || details->end_date || details->place))
        buffer_format(out, " · %s", event_details_days(report->language, details).text);
    if (details->place) {
        buffer_add(out, " · ");
        text_add_printable(out, details->place, strlen(details->place));
    }
    if (details->arbiter) {
        buffer_format(out, " · %s: ", phrase_say(report->language, "common.detail.arbiter").text);
        text_add_printable(out, details->arbiter, strlen(details->arbiter));
    }
}
