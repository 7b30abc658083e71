/* A message on a packet socket, with descriptors that go along with it. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

enum { PACKET_MAX_DESCRIPTORS = 3 };

/* Never waits. */
bool packet_send(int socket, const void *bytes, size_t length, const int *descriptors, int count);
/* As recv(). The descriptors are closed on exec; those that did not come are -1. */
ssize_t packet_receive(int socket, void *bytes, size_t size, int *descriptors, int count);
