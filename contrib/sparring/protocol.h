/* The engine's side of the Gomocup protocol, on standard input and output. */
#pragma once

#include "engine.h"

/* Answers commands until END or the end of input. */
void protocol_serve(Engine *engine);
