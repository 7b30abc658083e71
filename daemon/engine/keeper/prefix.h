/* A Wine prefix for one process. Processes that share a prefix share a wineserver, which dies with
 * the tree that started it, so each keeper claims a numbered slot beside the template and fills it
 * afresh. The claim is a file lock: it holds against every daemon, and ends with the keeper. */
#pragma once

#include "arbiter/support/error.h"

#define PREFIX_TEMPLATE "template"
#define PREFIX_READY ".ready" /* in a template that is whole */
/* In a sandbox's command line, it stands for the slot. */
#define PREFIX_PLACEHOLDER "{wine prefix}"

/* Returns the slot's path, to free(). */
char *prefix_claim(const char *wine_folder, Error *error);
