#include "page.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static void put_roff_char(char c) {
    switch (c) {
    case '-':
        fputs("\\-", stdout);
        break;
    case '\\':
        fputs("\\e", stdout);
        break;
    case '\'':
        fputs("\\(aq", stdout);
        break;
    default:
        putchar(c);
    }
}

static void put_roff_line(const char *text, size_t length) {
    bool is_code = false;
    if (text[0] == '.')
        fputs("\\&", stdout);
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '`')
            fputs((is_code = !is_code) ? "\\fB" : "\\fR", stdout);
        else
            put_roff_char(text[i]);
    }
    putchar('\n');
}

static void put_roff(const char *before, const char *text) {
    fputs(before, stdout);
    put_roff_line(text, strlen(text));
}

/* A * or a | outside code would be read as markup, and in a table a | inside code too. */
static void put_markdown(const char *text, size_t length, bool is_code) {
    for (size_t i = 0; i < length; i++) {
        is_code ^= text[i] == '`';
        if (text[i] == '|' || (text[i] == '*' && !is_code))
            putchar('\\');
        putchar(text[i]);
    }
}

void page_title(const char *name, int section, const char *date, const char *summary) {
    fputs(".TH ", stdout);
    for (const char *c = name; *c; c++)
        put_roff_char((char)toupper(*c));
    printf(" %d %s \"gomokud " GOMOKUD_VERSION "\"\n.nh\n.ad l\n.SH NAME\n%s \\- %s\n", section,
           date, name, summary);
}

void page_heading(Markup markup, const char *text) {
    if (markup == MARKUP_ROFF)
        put_roff(".SH ", text);
    else
        printf("\n# %s\n", text);
}

void page_subheading(Markup markup, const char *text) {
    if (markup == MARKUP_ROFF)
        put_roff(".SS ", text);
    else
        printf("\n## %s\n", text);
}

void page_synopsis(Markup markup, const char *line) {
    if (markup == MARKUP_ROFF)
        put_roff(".PP\n.B\n", line);
    else
        printf("\n```\n%s\n```\n", line);
}

static void put_line(Markup markup, const char *line, size_t length) {
    if (markup == MARKUP_ROFF) {
        put_roff_line(line, length);
    } else if (line[0] == ' ') {
        printf("  %.*s\n", (int)length, line);
    } else {
        put_markdown(line, length, false);
        putchar('\n');
    }
}

/* Returns what follows the run of lines that are all indented, or all not. */
static const char *put_block(Markup markup, const char *line) {
    bool is_laid_out = line[0] == ' ';
    fputs(markup == MARKUP_MARKDOWN ? "\n" : is_laid_out ? ".PP\n.nf\n" : ".PP\n", stdout);
    while (*line && *line != '\n' && (*line == ' ') == is_laid_out) {
        size_t length = strcspn(line, "\n");
        put_line(markup, line, length);
        line += length + (line[length] == '\n');
    }
    if (markup == MARKUP_ROFF && is_laid_out)
        puts(".fi");
    return line + strspn(line, "\n");
}

void page_text(Markup markup, const char *text) {
    while (*text)
        text = put_block(markup, text);
}

void page_list(Markup markup, const char *title) {
    if (markup == MARKUP_MARKDOWN)
        printf("\n| %s | meaning |\n|---|---|\n", title);
}

void page_item(Markup markup, const char *term, const char *meaning) {
    if (markup == MARKUP_ROFF) {
        put_roff(".TP\n.B ", term);
        put_roff("", meaning);
        return;
    }
    fputs("| `", stdout);
    put_markdown(term, strlen(term), true);
    fputs("` | ", stdout);
    put_markdown(meaning, strlen(meaning), false);
    puts(" |");
}
