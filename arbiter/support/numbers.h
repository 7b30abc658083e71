/* A short list of whole numbers. A zeroed one is empty, and its owner calls numbers_free(). */
#pragma once

#include <stdbool.h>

typedef struct {
    int count;
    int *items;
} Numbers;

void numbers_add(Numbers *numbers, int number);
void numbers_remove(Numbers *numbers, int number);
bool numbers_contain(const Numbers *numbers, int number);
Numbers numbers_copy(const Numbers *numbers);
void numbers_free(Numbers *numbers);
