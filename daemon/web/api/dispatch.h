/* From a request to its route, past the checks that all routes share: rate, method, role and size.
 */
#pragma once

#include "web/api/route.h"

void dispatch(RouteContext *context, HttpRequest *request);
