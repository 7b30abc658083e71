/* Submissions as the organiser's status and an author's page show them. */
#pragma once

#include "store/submissions.h"
#include "tournament/event.h"

/* Each is a new reference. The first is without its log. */
json_t *version_value(const SubmittedVersion *version);
json_t *submissions_value(const Event *event);
/* Tells of each author among a status's entries what is active, and what he has sent last. */
bool status_add_authors(json_t *entries, Store *store, TournamentId id, Error *error);
