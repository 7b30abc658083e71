/* A day of the calendar, and the ways in which people write one. */
#pragma once

#include <stdbool.h>

/* 20261225, so that dates compare as numbers; 0 for none. Only a year is 20260000. */
typedef int Date;

/* What 03/04/2026 means. 03.04.2026 always has the day first. */
typedef enum { DAY_ORDER_UNKNOWN, DAY_FIRST, MONTH_FIRST } DayOrder;

typedef enum { DATE_VALID, DATE_AMBIGUOUS, DATE_INVALID } DateReading;

/* Reads 2026-12-25, 2026. 12. 25., 20261225, 25/12/2026, 12/25/2026, Fri 25 Dec 2026,
 * December 25th, 2026, or ngày 25 tháng 12 năm 2026, and passes over a time of day after it.
 * The year has four digits. *date is 0 unless it is valid. */
DateReading date_read(const char *text, DayOrder order, Date *date);
/* The order that a date such as 25/12/2026 gives away, for the others of its column. */
DayOrder date_order_of(const char *text);
/* 0 if there is no such day. */
Date date_make(int year, int month, int day);

/* Days since 1970-01-01, and back. */
int date_day(Date date);
Date date_of_day(int day);

typedef struct {
    char text[16];
} DateText;

/* "2026-12-25"; "2026" for only a year; "" for none. */
DateText date_text(Date date);
/* Always three numbers, such as "2026/12/25" or "2026/00/00". */
DateText date_text_with(Date date, char separator);
