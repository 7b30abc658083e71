/* Starting threads that leave signals to the main one. */
#pragma once

#include <pthread.h>

#include "arbiter/support/error.h"

bool thread_start(pthread_t *thread, const char *name, void *(*body)(void *), void *context,
                  Error *error);
