#include "tournament/submissions.h"

#include "arbiter/tournament/format.h"

/* Finals play the versions that qualified. */
static bool takes_any(const Config *config) {
    return config->takes_submissions && !config->entries_from;
}

bool submissions_precede_play(const Config *config) {
    return takes_any(config) && !format_traits(config->rules.format)->is_ladder;
}

bool submissions_check_open(const Config *config, bool is_ended, bool has_matches, int64_t moment,
                            Error *error) {
    const char *code = !takes_any(config) ? "takes-no-submissions"
                       : config->deadline && moment >= config->deadline
                           ? "submissions-past-deadline"
                       : is_ended                                        ? "submissions-ended"
                       : has_matches && submissions_precede_play(config) ? "submissions-started"
                                                                         : NULL;
    return !code || error_set(error, ERROR_REFUSED, code, ARG_TEXT("tournament", config->name));
}

bool submissions_check_event(const Event *event, int64_t moment, Error *error) {
    return submissions_check_open(event->config, event->facts.is_ended,
                                  event->facts.match_count > 0, moment, error);
}
