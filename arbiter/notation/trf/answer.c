#include <stdlib.h>
#include <string.h>

#include "arbiter/notation/trf/trf.h"

static const char SPACE[] = " \t\r\n";

static bool read_numbers(const char *text, int most, Numbers *numbers, Error *error) {
    for (text += strspn(text, SPACE); *text; text += strspn(text, SPACE)) {
        size_t length = strspn(text, "0123456789");
        long number = strtol(text, NULL, 10);
        if (length != strcspn(text, SPACE))
            return error_input(error, "it holds something other than numbers");
        if (number > most)
            return error_input(error, "it holds the number %ld, and there are %d players", number,
                               most);
        numbers_add(numbers, (int)number);
        text += length;
    }
    if (!numbers->count)
        return error_input(error, "it is empty");
    return numbers->count == 1 + SIDES * numbers->items[0] ||
           error_input(error, "it announces %d pairs, but %d numbers follow", numbers->items[0],
                       numbers->count - 1);
}

bool trf_parse_answer(const char *text, const Tournament *tournament, Numbers *pairs,
                      Error *error) {
    Numbers numbers = {0}, seeding = tournament_seeding(tournament);
    bool is_sound = read_numbers(text, seeding.count, &numbers, error);
    for (int i = 1; is_sound && i < numbers.count; i++)
        numbers_add(pairs, numbers.items[i] ? seeding.items[numbers.items[i] - 1] : NO_ENTRY);
    numbers_free(&numbers);
    numbers_free(&seeding);
    return is_sound;
}
