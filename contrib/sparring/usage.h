/* What --help prints, and what the man page is made from. */
#pragma once

static const char usage[] =
    "Usage: pbrain-sparring [--level N] [--seed N] [--rule NAME]\n"
    "Plays gomoku, caro and renju by the Gomocup protocol, on standard input and output.\n"
    "\n"
    "  --level N    strength, from 1 to 5 (default 3)\n"
    "  --seed N     the same seed gives the same moves (default: a new one each time)\n"
    "  --rule NAME  caro, caro-exact, caro-overline, freestyle, standard, renju or folk\n"
    "               (default: as GOMOKUD_RULE or INFO says, or else freestyle)\n"
    "  --help       show this text\n";
