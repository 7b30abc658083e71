/* Prints the parts of a page, as a man page or as Markdown. In running text, `this` is code. */
#pragma once

typedef enum { MARKUP_ROFF, MARKUP_MARKDOWN } Markup;

/* For a man page only. */
void page_title(const char *name, int section, const char *date, const char *summary);
void page_heading(Markup markup, const char *text);
void page_subheading(Markup markup, const char *text);
/* A line to be typed. */
void page_synopsis(Markup markup, const char *line);
/* Paragraphs as --help has them: indented lines keep their layout. */
void page_text(Markup markup, const char *text);
/* Starts a list of items. */
void page_list(Markup markup, const char *title);
void page_item(Markup markup, const char *term, const char *meaning);
