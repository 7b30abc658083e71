#include "report/finals.h"

#include <string.h>

#include "report/values.h"
#include "words/words.h"

/* Engines that are level go on in the order of entering. */
static bool awaits_play_off(const Report *report) {
    const Numbers *level = &report->qualifying.level;
    for (int i = 0; i < level->count; i++)
        if (!report->facts->entries[level->items[i]].is_engine)
            return true;
    return false;
}

const char *report_qualification(const Report *report, int entry) {
    if (numbers_contain(&report->qualifying.level, entry) && awaits_play_off(report))
        return "play-off";
    return numbers_contain(&report->qualifying.entries, entry) ? "qualified" : NULL;
}

static json_t *names_value(const Report *report, const Numbers *entries, const char *state) {
    json_t *names = json_array();
    for (int i = 0; i < entries->count; i++) {
        const char *name = qualifying_name(report->facts, entries, i);
        const char *own = report_qualification(report, entries->items[i]);
        if (name && own && strcmp(own, state) == 0)
            json_array_append_new(names, value_text(name));
    }
    return names;
}

void report_add_stages(const Report *report, json_t *value) {
    const Stages *stages = &report->tournament->stages;
    int places = settings_finals_places(&report->tournament->settings);
    if (report->facts->rules.groups)
        json_object_set_new(value, "groups", json_integer(report->facts->rules.groups));
    if (stages->qualifier)
        json_object_set_new(value, "qualifier", value_text(stages->qualifier));
    if (places || stages->finals)
        json_object_set_new(value, "finals",
                            json_pack("{so so so so}", "tournament", value_text(stages->finals),
                                      "qualifiers", value_unless_zero(places), "qualified",
                                      names_value(report, &report->qualifying.entries, "qualified"),
                                      "play_off",
                                      names_value(report, &report->qualifying.level, "play-off")));
}

static void say_names(const Report *report, const char *code, json_t *names, Buffer *out) {
    Buffer list = {0};
    for (size_t i = 0; i < json_array_size(names); i++)
        buffer_format(&list, "%s%s", i ? ", " : "", json_string_value(json_array_get(names, i)));
    if (list.length) {
        words_say(out, report->language, code, ARG_TEXT("names", list.data));
        buffer_add_char(out, '\n');
    }
    buffer_free(&list);
    json_decref(names);
}

static bool has_play_off(const Report *report) {
    for (int i = 0; i < report->facts->entry_count; i++)
        if (report->facts->entries[i].play_off_rank ||
            report->facts->entries[i].play_off_group_rank)
            return true;
    return false;
}

void report_say_stages(const Report *report, Buffer *out) {
    const Stages *stages = &report->tournament->stages;
    if (has_play_off(report)) {
        words_say(out, report->language, "report-play-off-note");
        buffer_add_char(out, '\n');
    }
    say_names(report, "report-qualified",
              names_value(report, &report->qualifying.entries, "qualified"), out);
    say_names(report, "report-awaits-play-off",
              names_value(report, &report->qualifying.level, "play-off"), out);
    say_names(report, "report-finals-are", json_pack("[s*]", stages->finals), out);
    say_names(report, "report-qualifier-was", json_pack("[s*]", stages->qualifier), out);
}
