#include "import/details.h"

#include <stdlib.h>

#include "config/option/option.h"
#include "config/spelling.h"

/* It becomes a setting, so it must be one that a file could give. */
static bool add_text(ImportedField *field, const char *key, const char *text, Error *error) {
    char *name = text ? spelling_to_name(text, error) : NULL;
    if (name)
        settings_add(&field->details, "", key, name);
    bool is_read = name || !text;
    free(name);
    return is_read;
}

static void add_trf_text(ImportedField *table, const char *key, const char *text,
                         Sentences *notes) {
    Error fault;
    if (!add_text(table, key, text, &fault))
        sentences_add(notes, "trf-detail-not-read", ARG_TEXT("key", key),
                      ARG_EXCERPT("text", text));
}

/* The event's other date may tell the order. */
static Date read_trf_date(const char *key, const char *text, const char *other, Sentences *notes) {
    Date date = 0;
    DateReading reading = text ? date_read(text, DAY_ORDER_UNKNOWN, &date) : DATE_VALID;
    if (reading == DATE_INVALID)
        sentences_add(notes, "trf-detail-not-read", ARG_TEXT("key", key),
                      ARG_EXCERPT("text", text));
    if (reading != DATE_AMBIGUOUS)
        return date;
    DayOrder order = other ? date_order_of(other) : DAY_ORDER_UNKNOWN;
    date_read(text, order ? order : DAY_FIRST, &date);
    if (!order)
        sentences_add(notes, "trf-date-guessed", ARG_TEXT("key", key), ARG_EXCERPT("text", text),
                      ARG_TEXT("date", date_text(date).text));
    return date;
}

void details_take_from_trf(ImportedField *table, const TrfDetails *details, Sentences *notes) {
    table->first_day = read_trf_date("date", details->date, details->end_date, notes);
    table->last_day = read_trf_date("end_date", details->end_date, details->date, notes);
    add_trf_text(table, "place", details->place, notes);
    add_trf_text(table, "arbiter", details->arbiter, notes);
}

static Date read_date(Fields event, const char *key) {
    const char *text = field_text(event, key);
    Date date = 0;
    if (text && date_read(text, DAY_ORDER_UNKNOWN, &date) != DATE_VALID)
        fields_refuse(event, key, "allowed-date");
    return date;
}

void details_take_from_event(ImportedField *field, Fields event) {
    static const char *const keys[] = {"place", "arbiter", NULL};
    field->first_day = read_date(event, "date");
    field->last_day = read_date(event, "end_date");
    for (int i = 0; keys[i] && fields_are_good(event); i++)
        add_text(field, keys[i], field_text(event, keys[i]), event.error);
}

void details_take_from_player(Entry *entry, Fields player) {
    PlayerConfig read = {0};
    for (int kind = 0; kind < DETAIL_KINDS; kind++) {
        const char *text = field_text(player, detail_names[kind]);
        if (text && fields_are_good(player))
            option_set(option_slot(option_find(SECTION_HUMAN, detail_names[kind]), &read, ""), text,
                       player.error);
        entry->details[kind] = read.details[kind];
    }
}
