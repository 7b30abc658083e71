/* From a request to its route, past the checks that all routes share: rate, method, role and size.
 */
#pragma once

#include "web/rate.h"
#include "web/routes.h"

void dispatch(Venue *venue, Rates *rates, Exchange *exchange);
