/* The keepers that wait for another order, shared by all threads. One that has a sandbox serves
 * only that sandbox's engine. Each leaves by itself once it has waited for KEEPER_IDLE_MS. */
#pragma once

#include "engine/keeper/messages.h"

/* Gives the order to a keeper that waits, or else to a new one. Sets errno if it fails. */
bool keeper_pool_order(const Launch *launch, Channels channels);
/* Takes over the socket of a keeper that stays. Its next engine borrows `free_id`, the id that its
 * last one had outside, which the kernel gives to nobody else until it has been through them all.
 */
void keeper_pool_put(int socket, uint64_t sandbox_id, pid_t free_id);
