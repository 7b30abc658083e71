#include "arbiter/support/numbers.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"

void numbers_add(Numbers *numbers, int number) {
    numbers->items = mem_append(numbers->items, numbers->count, sizeof number);
    numbers->items[numbers->count++] = number;
}

void numbers_remove(Numbers *numbers, int number) {
    int kept = 0;
    for (int i = 0; i < numbers->count; i++)
        if (numbers->items[i] != number)
            numbers->items[kept++] = numbers->items[i];
    numbers->count = kept;
}

bool numbers_contain(const Numbers *numbers, int number) {
    for (int i = 0; i < numbers->count; i++)
        if (numbers->items[i] == number)
            return true;
    return false;
}

Numbers numbers_copy(const Numbers *numbers) {
    Numbers copy = {0};
    for (int i = 0; i < numbers->count; i++)
        numbers_add(&copy, numbers->items[i]);
    return copy;
}

void numbers_free(Numbers *numbers) {
    free(numbers->items);
    *numbers = (Numbers){0};
}
