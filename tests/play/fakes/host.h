/* A stand-in for a TableHost: a real table with real people and fake engines, which messages take
 * their time to reach and to leave, in the same order as between threads. */
#pragma once

#include "play/ports.h"

/* Their context is a Machine. */
void fake_host_fill_ports(Ports *ports);
