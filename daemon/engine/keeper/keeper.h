/* The keeper: a small process that starts one engine, watches its whole process tree, and sees to
 * it that nothing of the tree remains once the engine has exited, it is told to, or the daemon is
 * gone. It is this program under another name. Moves do not pass through it. */
#pragma once

#define KEEPER_NAME "engine-keeper"

int keeper_main(void);
