/* PreflightResult out whether an engine knows SWAP2BOARD, and in which dialect. */
#pragma once

#include "base/loop.h"
#include "engine/engine.h"

/* Replaces SWAP2_AUTO in the engine with what it finds. Fails only if the engine does not start. */
bool dialect_detect(Loop *loop, Engine *engine, const GameRules *rules, Error *error);
