/* The title that people type above the first section of an INI file. */
#pragma once

/* How many lines stand above the first section, if they are a title; or 0. */
int ini_title_lines(const char *text);
