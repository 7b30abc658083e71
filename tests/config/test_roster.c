#include "unit.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/buffer.h"
#include "arbiter/support/memory.h"
#include "config/roster/cell.h"
#include "config/roster/roster.h"
#include "words/words.h"

static void describe(const Draft *draft, Buffer *out) {
    for (int i = 0; i < draft->player_count; i++) {
        const KeyValue *rating = section_find(&draft->players[i], "rating");
        const KeyValue *club = section_find(&draft->players[i], "club");
        buffer_format(out, "%s|%s|%s/", draft->players[i].name, rating ? rating->value : "",
                      club ? club->value : "");
    }
}

/* `expected` is all the people as NAME|RATING|CLUB/, or the start of the error. */
static void expect(const char *ini, const char *text, const char *expected) {
    Draft draft;
    Error error;
    Buffer found = {0};
    draft_init(&draft, "cup.ini", "/events");
    assert_true(draft_read_ini(&draft, ini, &error));
    if (roster_read(&draft, "list", text, &error))
        describe(&draft, &found);
    else
        buffer_format(&found, "%.*s", (int)strlen(expected), words_english(&error.sentence).text);
    assert_string_equal(buffer_text(&found), expected);
    buffer_free(&found);
    draft_free(&draft);
}

static void every_layout_gives_the_same_people(void **state) {
    (void)state;
    static const char *const texts[] = {
        "name,rating,club\nLê An,1850,Huế\nTo Ba,,\n",
        "Players\n\n,,\nCLUB;No.;Elo (2026);Full Name\nHuế;1;1850,0;Lê An\n;;;\n;2;-;To Ba\n;3;;",
        "sep=;\nSTT;HỌ VÀ TÊN;Đơn vị;Elo\n1;Le\xCC\x82 An;Huế;1.850\n2;To Ba;-;0\n",
        "Họ\tTên\tElo\tCâu lạc bộ\nLê\tAn\t1,850\tHuế\nTo\tBa\n",
        "Last name,first_name,Team,Rating,Note\nAn,Lê,Huế,\"1,850\",\"a\nb, \"\"c\"\"\"\nBa,To\n",
        ("\"Player\", \"Rating\", \"Club\"\n\"Lê\nAn\", \"1850.0\", \" Huế \"\n"
         "\"To Ba\",\"\",\"\"\n"),
        "Lê An,1850,Huế\nTo Ba\n",
        "```csv\nLê\u00A0An,１８５０,Huế\nTo Ba\nTotal:,1850\n```\n",
        "Lê An;1850,0;Huế\nTo Ba;;\n",
        "What is your name?,Have you a rating?,FIDE rating,Your club\nLê An,y,1850,Huế\nTo Ba",
        "STT,Họ và tên học sinh,Hệ số Elo hiện tại,Tên CLB\n1,Lê An,1850,Huế\n2,To Ba,NaN\n",
        "Parent name,Name,Blitz rating,Rating,Club\nX,Lê An,9,1850,Huế\nY,To Ba,9,?\n",
        "| Name | Elo | Club |\n|:--|--:|---|\n| Lê An | 1850 | Huế |\n| To Ba | | |\n",
        "1,Lê An,1850,Huế\n2,To Ba\n",
        "Players:\n1. Lê An,1850,Huế\n2) To Ba\n",
        "- Lê An,1850,Huế\n- To Ba\n",
        "Lê  An\u200b,1850,Huế\n\ufeffTo\u00a0 Ba\n",
        "Name,Elo,Club\nLê An,1850,Huế\nTo Ba\nTổng cộng: 2 người\nAverage,1850\n",
    };
    for (int i = 0; i < COUNT_OF(texts); i++)
        expect("", texts[i], "Lê An|1850|Huế/To Ba||/");
    expect("", "An\nHo\nTen\n\"Ba, \"\"B\"\"\"\n", "An||/Ho||/Ten||/Ba, \"B\"||/");
}

static void nobody_is_lost_to_a_later_header(void **state) {
    (void)state;
    expect("", "Name,Elo\nAn,1\nNAME,ELO\nBa,2\n", "An|1|/Ba|2|/");
    expect("", "Name\nAn\nName\nBa\n", "An||/Ba||/");
    expect("", "Players\nAutumn\nName\nAn\n", "An||/");
    expect("", "Name,Elo\nAn,1\nName,Club,Elo\nBa,X,2\n", "list:3: this row has 3 cells");
    expect("", "An\nBa\nCa\nDa\nPlayer\nEm\n", "list:5: this line may be the header");
}

static void names_that_look_like_layout_stay(void **state) {
    (void)state;
    expect("", "No Name,1850\nTotal,1\nAn,2\n", "No Name|1850|/Total|1|/An|2|/");
    expect("", "An\nNo Name\n", "An||/No Name||/");
    expect("", "VN|An\nVN|Ba\n", "VN|An||/VN|Ba||/");
    expect("", "Name\nVN|An\nVN|Ba\n", "VN|An||/VN|Ba||/");
    expect("", "1,1850\n2,1700\n", "1|1850|/2|1700|/");
    expect("", "1. FC\n1. SV\n", "1. FC||/1. SV||/");
}

static void a_name_that_spells_a_word_of_the_layout_is_a_person(void **state) {
    (void)state;
    static const char *const names[] = {
        "Giai Nhân", "GIAI NHÂN", "giai nhân",    "Giai Nhan",      "Giai",      "Kỳ Thư",
        "Ky Thu",    "Cup Lee",   "Lê Danh Sách", "Nguyễn Văn Cúp", "Tống Công", "Trung Bình"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        static const char *const lists[][2] = {
            {"", "\nAn\nBa"}, {"An\n", "\nBa"}, {"An\nBa\n", ""}};
        static const char *const people[][2] = {
            {"", "||/An||/Ba||/"}, {"An||/", "||/Ba||/"}, {"An||/Ba||/", "||/"}};
        for (int at = 0; at < COUNT_OF(lists); at++) {
            char *text = mem_format("%s%s%s", lists[at][0], names[i], lists[at][1]);
            char *expected = mem_format("%s%s%s", people[at][0], names[i], people[at][1]);
            expect("", text, expected);
            free(expected);
            free(text);
        }
    }
    expect("", "Giai Nhân,1850\nAn,1700", "Giai Nhân|1850|/An|1700|/");
}

/* `expected` has a line for each note, which may be cut short. */
static void expect_notes(const char *text, int people, const char *expected) {
    Draft draft;
    Error error;
    draft_init(&draft, "cup.ini", "/events");
    assert_true(roster_read(&draft, "list", text, &error));
    assert_int_equal(draft.player_count, people);
    for (int i = 0; i < draft.notes.count; i++) {
        ShortText note = words_english(&draft.notes.items[i]);
        size_t length = strcspn(expected, "\n");
        if (!length || strncmp(note.text, expected, length) != 0)
            fail_msg("%s\ngave the note %s", text, note.text);
        expected += length + (expected[length] == '\n');
    }
    assert_string_equal(expected, "");
    draft_free(&draft);
}

static void each_title_is_noted(void **state) {
    (void)state;
    static const char *const titles[] = {
        "Giải Mùa Thu", "GIẢI CỜ CARO", "Giai co caro", "Giai Caro 2026", "Danh Sách", "DANH SACH",
        "Cúp Mùa Thu",  "Autumn Cup",   "Huế Cup",      "Câu Lạc Bộ Huế", "Tối nay:",  "# people"};
    for (int i = 0; i < COUNT_OF(titles); i++) {
        char *text = mem_format("%s\r\nAn\r\nBa", titles[i]);
        expect_notes(text, 2, "list:1: this line is taken for a title");
        free(text);
    }
}

static void nothing_is_passed_over_in_silence(void **state) {
    (void)state;
    expect_notes("Name,Elo\nAn,1\nBa,2", 2, "");
    expect_notes("Giai Nhân\nAn", 2, "");
    expect_notes("Kỳ Thủ\nAn", 1, "");
    expect_notes("KY THU,ELO\nAn,1", 1, "");
    expect_notes("Giai Nhan\nAn", 2, "list:1: this line is taken for a player");
    expect_notes("An,1\nTrung Bình,1", 2, "list:2: this line is taken for a player");
    expect_notes("An\nTrung bình", 1, "list:2: this line is taken for a total");
    expect_notes("An\nTổng Cộng\nTrung Bình", 1,
                 "list:2: this line is taken for a total\nlist:3: this line is taken for a total");
    expect_notes("No Name\nAn", 1, "list:1: this line is taken for the header");
    expect_notes("1. An\n2. Ba", 2, "list:1: the running numbers");
    expect_notes("sep=;\nAn;1", 1, "list:1: this line only marks");
    expect_notes("```An\nBa\n```", 1, "list:1: this line only marks\nlist:3: this line only marks");
    expect_notes(
        ",Name,,Note\n1,An,,x\n2,,,\n-,-", 1,
        "list:1: column 1 has no heading\nlist:1: not read, and not stored: "
        "\"Note\"\nlist:3: this line has only numbers\nlist:4: this line has only numbers");
}

static void ratings_read_in_any_locale(void **state) {
    (void)state;
    static const char *const good[] = {"1850",    "1850.0",     "1850,00",    "1,850", "1.850",
                                       "1 850",   "1\u00A0850", "1\u202F850", "1'850", "1,850.00",
                                       "1.850,0", "1849.6",     "1850.000"};
    static const char *const bad[] = {"1.85",  "18,500", "185,000", "18500",  "-5",
                                      "1850?", "1e3",    "1850.",   "9999.9", "0.850"};
    for (int i = 0; i < COUNT_OF(good); i++)
        if (cell_rating(good[i]) != 1850)
            fail_msg("misread %s", good[i]);
    for (int i = 0; i < COUNT_OF(bad); i++)
        if (cell_rating(bad[i]) >= 0)
            fail_msg("accepted %s", bad[i]);
}

static void a_section_adds_to_its_row(void **state) {
    (void)state;
    expect("[human B]\nrating = 9\n[human Z]\n", "A,1\nB,2,X\nC,3", "Z||/A|1|/B|9|X/C|3|/");
    expect("[human B]\n", "B\nB", "list:2: the name \"B\" is already used on line 1");
    expect("[engine B]\n", "A\nB", "list:2: \"B\" is already the name of an engine");
}

static void mistakes_name_their_line(void **state) {
    (void)state;
    expect("", "name\nLê\n\nLe\xCC\x82", "list:4: the name \"Lê\" is already used on line 2");
    expect("", "name,elo,note\nA,1,\"x\ny\"\nB,high", "list:4: \"high\" is no rating");
    expect("", "name,elo\nA,1,850", "list:2: this row has 3 cells");
    expect("", "name,elo\n,1850", "list:2: this row has no name");
    expect("", "name,club\nA,\"North\nB,South", "list:2: a quote opens here");
    expect("", "name,club\n\"A\" B,North", "list:2: text follows a closing quote");
    expect("", "\nname,Elo,Rating\n", "list:2: the columns \"Elo\" and \"Rating\" mean the same");
    expect("", "Name,Blitz rating,Rapid rating\n", "list:1: the columns \"Blitz rating\" and");
    expect("", "Pupil,Rating\nA,1850", "list:1: this header has no column of names");
    expect("", "Spring,,\nA,1850,North", "list:1: this line may be a title");
    expect("", "An, Le\nBa, To", "list:1: \"Le\" is no rating");
}

static void too_much_is_refused(void **state) {
    (void)state;
    Buffer text = {0};
    for (int i = 0; i <= DRAFT_MAX_PLAYERS; i++)
        buffer_format(&text, "%d\n", i);
    expect("", text.data, "list:5001: too many players");
    buffer_clear(&text);
    for (int i = 0; i < 257; i++)
        buffer_add(&text, "x,");
    expect("", text.data, "list:1: too many columns");
    buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layout_gives_the_same_people),
        cmocka_unit_test(nobody_is_lost_to_a_later_header),
        cmocka_unit_test(names_that_look_like_layout_stay),
        cmocka_unit_test(a_name_that_spells_a_word_of_the_layout_is_a_person),
        cmocka_unit_test(each_title_is_noted),
        cmocka_unit_test(nothing_is_passed_over_in_silence),
        cmocka_unit_test(ratings_read_in_any_locale),
        cmocka_unit_test(a_section_adds_to_its_row),
        cmocka_unit_test(mistakes_name_their_line),
        cmocka_unit_test(too_much_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
