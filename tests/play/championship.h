/* Gives a simulated tournament finals, in whatever state its organiser has left it. He goes on
 * changing it, and then they are played. It is all rolled back. */
#pragma once

#include "checked_store.h"

void championship_check(const CheckedStore *checked, World *world);
