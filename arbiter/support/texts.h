/* A list of texts that ends with null, as in argv. It owns them, and a null list is empty. */
#pragma once

int texts_count(char *const *texts);
/* Takes the text over. */
void texts_add(char ***texts, char *text);
void texts_free(char **texts);
